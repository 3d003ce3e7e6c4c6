#include "domains/goal.hpp"

#include <algorithm>
#include <utility>

namespace polycert {

template <class T>
Goal<T>::Goal(Graph<T> network, LayerId outputs, std::shared_ptr<const UnsafeSet> unsafe)
    : unsafe_(std::move(unsafe)), graph_(std::move(network)) {
  Affine affine;
  double absolute_error = 0;
  for (const auto& [source, terms] : {std::pair{outputs, &Constraint::outputs}, {0, &Constraint::inputs}}) {
    SparseMap map{.inputs = graph_[source]->size()};
    for (const Constraint& constraint : unsafe_->constraints) {
      for (const auto& [variable, coefficient] : constraint.*terms) {
        const double weight = coefficient.middle();
        const double error = coefficient.reach_from(weight);
        map.add(variable, weight);
        // A decimal is known to a few ulps; only where terms cancelled is the error not relative.
        constexpr double decimal_error = 0x1p-48;
        if (error > 0) affine.weight_error = decimal_error;
        if (!(error <= std::abs(weight) * decimal_error)) absolute_error = std::max(absolute_error, error);
      }
      map.end_row();
    }
    if (!map.columns.empty()) affine.terms.push_back({.source = source, .map = std::move(map)});
  }
  for (const Constraint& constraint : unsafe_->constraints) {
    affine.bias.push_back(constraint.constant.middle());
    double error = constraint.constant.reach_from(affine.bias.back());
    // Constraints are on the region's real members, but the input layer holds them rounded to float32.
    constexpr Precision rounding = Precision::of<float>();
    for (const auto& term : constraint.inputs)
      error = add_up(error, multiply_up(term.coefficient.magnitude(), rounding.tiny));
    if (!constraint.inputs.empty()) affine.weight_error = 2 * rounding.unit;
    affine.bias_error.push_back(error);
  }
  const auto size = static_cast<Index>(affine.bias.size());
  layer_ = {.name = "property", .type = "Property", .shape = {size}, .size = size, .operation = std::move(affine)};
  node_ = pack_layer<T>(layer_);
  node_.weight_floor = add_up(node_.weight_floor, absolute_error);
  node_.is_executed = false;
  node_.only_moves = false;  // so that a flushed output is allowed for
  graph_.push_back(&node_);
}

template class Goal<float>;
template class Goal<double>;

}  // namespace polycert
