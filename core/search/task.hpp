#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "domains/goal.hpp"
#include "domains/propagation.hpp"
#include "search/report.hpp"
#include "search/top_class.hpp"
#include "search/witness.hpp"

namespace polycert {

/// What is fixed for a whole analysis.
template <class T>
struct Request {
  const Model* model = nullptr;
  const Query* query = nullptr;
  Options options;
  Graph<T> graph;
  std::vector<float> reference;
  Outputs prediction;  ///< At the reference point.
  std::optional<TopClass> top_class;

  /// What the techniques rule out in order to rule out `unsafe`.
  [[nodiscard]] std::shared_ptr<const Goal<T>> goal_for(const std::shared_ptr<const UnsafeSet>& unsafe) const {
    return top_class ? std::make_shared<Goal<T>>(graph, model->network().scores, top_class->on_scores(*unsafe))
                     : std::make_shared<Goal<T>>(graph, outputs(), unsafe);
  }
  /// The layer that the query's outputs are.
  [[nodiscard]] LayerId outputs() const { return query->on_scores ? model->network().scores : model->network().output; }
};

/// Bounds with no layers yet: the graph, and the domain and precisions that `options` ask for.
template <class T>
Bounds<T> setting_for(Graph<T> graph, const Network& network, const Options& options) {
  const bool is_exact = options.arithmetic == Arithmetic::exact;
  const Precision runtime = network.runs_in_double ? Precision::of<double>() : Precision::of<float>();
  Bounds<T> setting{.graph = std::move(graph),
                    .runtime = is_exact ? Precision::exact() : runtime,
                    .input_rounding = is_exact ? Precision::exact() : Precision::of<float>()};
  if (options.method == Method::interval) setting.domain = Domain::interval;
  if (options.method == Method::zonotope) setting.domain = Domain::zonotope;
  return setting;
}

/// Whether the engine itself computes in float64 rather than float32.
inline bool needs_double(const Network& network, const Options& options) {
  return network.runs_in_double || options.arithmetic == Arithmetic::exact;
}

/// One region to clear of one unsafe set.
template <class T>
struct Task {
  const Request<T>* request = nullptr;
  RegionPtr region;
  std::shared_ptr<const UnsafeSet> unsafe;  ///< As it was asked.
  std::shared_ptr<const Goal<T>> goal;      ///< Null until work on it begins.

  [[nodiscard]] Bounds<T> setting() const {
    return setting_for(goal->graph(), request->model->network(), request->options);
  }
  [[nodiscard]] Judge judge() const { return {*request->model, *request->query, *unsafe}; }
};

/// What has been proved of a task, and is passed from each technique to the next.
template <class T>
struct Knowledge {
  std::vector<double> violations;     ///< A lower bound for each constraint.
  std::optional<Snapshot<T>> bounds;  ///< None if the pass failed.
};

/// Where a technique stands.
struct Standing {
  double margin = -infinity;  ///< Proved for the whole task. Positive means that it is certified.
  double settled = 0;
  std::uint64_t subproblems = 0;
  std::optional<Witness> witness;
  Reason gave_up = Reason::none;

  [[nodiscard]] bool is_final() const { return margin > 0 || witness || gave_up != Reason::none; }
  /// Keeps the deeper witness.
  void offer(std::optional<Witness> other) {
    if (other && (!witness || other->depth > witness->depth)) witness = std::move(other);
  }
};

}  // namespace polycert
