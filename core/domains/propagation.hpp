#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "domains/bounds.hpp"
#include "domains/refinement_plan.hpp"
#include "numeric/pool.hpp"

namespace polycert {

/// The bounds of the layers that activations read, flat. They stay true on any part of their region.
template <class T>
using Snapshot = std::vector<T>;

/// How many tasks to run in one step so that it takes milliseconds, given what one task may cost.
inline std::size_t tasks_per_step(double task_ticks) {
  constexpr double step_ticks = 3e7;
  return 2 * static_cast<std::size_t>(std::clamp(step_ticks / (2 * task_ticks), 1.0, 2048.0));
}

/// One pass of a domain over a graph, in short steps: the traversal that all domains share.
///
/// Each layer is first bounded by intervals. Back-substitution then tightens only the neurons for which
/// that can still matter, and a row stops as soon as its neuron is settled.
template <class T>
class Propagation {
 public:
  /// `setting` holds the graph, domain and precisions.
  explicit Propagation(Bounds<T> setting);

  /// Begins a pass over `box`, or over `region` if that is given. `known` must outlive the pass.
  void start(const Box& box, const Region* region = nullptr, const Snapshot<T>* known = nullptr);
  /// Also bounds, at the end of this pass, every neuron of the last layer from below, and any `outputs` both ways.
  void finish_with_rows(std::optional<LayerId> outputs) {
    has_final_rows_ = true;
    outputs_ = outputs;
  }
  void step();
  void run() {
    while (!is_done()) step();
  }

  [[nodiscard]] bool is_done() const { return has_failed_ || (layer_ + 1 == bounds_.graph.size() && is_layer_done()); }
  /// Something may overflow or be undefined, so the bounds prove nothing.
  [[nodiscard]] bool has_failed() const { return has_failed_; }
  /// The layer being worked on. Once it is done, and until the next step, its bounds may be tightened further.
  [[nodiscard]] LayerId layer() const { return layer_; }
  [[nodiscard]] bool is_layer_done() const { return next_row_ == rows_.size() && deferred_.empty(); }
  [[nodiscard]] Demand demand(LayerId id) const;

  [[nodiscard]] const Bounds<T>& bounds() const { return bounds_; }
  [[nodiscard]] Bounds<T>& bounds() { return bounds_; }
  [[nodiscard]] Snapshot<T> snapshot() const;

 private:
  /// Whether one row gives both of a neuron's bounds. It is then queued as its lower row.
  [[nodiscard]] bool goes_both_ways() const { return bounds_.layers[layer_].is_parallel; }
  void enter_next_layer();
  void queue_open_neurons();
  void queue_deferred();
  void queue_final_rows();
  void run_rows();
  void run_panel(std::span<const Row> rows, std::span<Interval> found) const;

  Bounds<T> bounds_;
  std::vector<Demand> demands_;
  bool is_small_ = false;
  const Snapshot<T>* known_ = nullptr;
  std::size_t known_read_ = 0;
  bool has_final_rows_ = false;
  std::optional<LayerId> outputs_;

  LayerId layer_ = 0;
  bool has_failed_ = false;
  std::vector<Row> rows_;
  std::size_t next_row_ = 0;
  std::vector<Interval> found_;  ///< Applied only between steps, so that tasks never write what others read.
  std::vector<Index> open_;
  std::vector<Index> deferred_;  ///< Neurons whose lower row waits on whether the upper one shows them dead.
  double depth_cost_ = 0;
  double panel_cost_ = 0;
};

}  // namespace polycert
