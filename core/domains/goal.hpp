#pragma once

#include <memory>

#include "network/graph.hpp"
#include "problem/query.hpp"

namespace polycert {

/// An unsafe set as a last affine layer, whose neurons are the constraints' violations. A difference of
/// outputs is then bounded as one expression, by the same rules as everything else.
template <class T>
class Goal {
 public:
  /// The constraints' outputs are the neurons of layer `outputs` of `network`.
  Goal(Graph<T> network, LayerId outputs, std::shared_ptr<const UnsafeSet> unsafe);
  Goal(const Goal&) = delete;
  Goal(Goal&&) = delete;
  Goal& operator=(const Goal&) = delete;
  Goal& operator=(Goal&&) = delete;
  ~Goal() = default;

  [[nodiscard]] const Graph<T>& graph() const { return graph_; }
  [[nodiscard]] LayerId id() const { return static_cast<LayerId>(graph_.size() - 1); }
  [[nodiscard]] const UnsafeSet& unsafe() const { return *unsafe_; }

 private:
  std::shared_ptr<const UnsafeSet> unsafe_;
  Layer layer_;
  Node<T> node_;
  Graph<T> graph_;
};

/// How far `formula` is from holding, given that of each constraint: an "and" fails as far as its
/// farthest part, an "or" only as far as its nearest. Lower bounds give a lower bound.
double distance_from_holding(const Formula& formula, const auto& violation) {
  if (formula.kind == Formula::Kind::constraint) {
    const double distance = violation(formula.constraint);
    return std::isnan(distance) ? -infinity : distance;
  }
  const bool is_all = formula.kind == Formula::Kind::all;
  double distance = is_all ? -infinity : infinity;
  for (const Formula& child : formula.children) {
    const double part = distance_from_holding(child, violation);
    distance = is_all ? std::max(distance, part) : std::min(distance, part);
  }
  return distance;
}

}  // namespace polycert
