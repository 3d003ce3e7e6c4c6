#include "search/detail.hpp"

#include "domains/substitution.hpp"
#include "search/clauses.hpp"

namespace polycert {
namespace {

template <class T>
LayerReport describe_layer(const Bounds<T>& bounds, LayerId id) {
  const Node<T>& node = *bounds.graph[id];
  LayerReport report;
  report.bounds.reserve(node.size());
  for (Index i = 0; i < node.size(); ++i) report.bounds.push_back(executed_bounds(bounds, id, i));
  const auto* elementwise = node.template as<Elementwise>();
  for (Index i = 0; elementwise != nullptr && i < node.size(); ++i) {
    const bool is_linear = elementwise->function(i).is_linear_on(bounds.layers[elementwise->source].at(i));
    if (!is_linear) report.unstable.push_back(i);
    const Lines<T>& lines = bounds.layers[id].lines[i];
    report.relaxations.push_back(
        {.lower = {lines.slope_lower, lines.offset_lower}, .upper = {lines.slope_upper, lines.offset_upper}});
  }
  return report;
}

template <class T>
std::vector<double> influence_on(const Bounds<T>& bounds, Index constraint) {
  Substitution<T> substitution;
  substitution.start(bounds);
  substitution.seed(static_cast<LayerId>(bounds.graph.size() - 1), constraint, T{1});
  while (substitution.front() > 0) substitution.step();
  const Panel<T>& panel = substitution.panel(0);
  std::vector<double> influence(bounds.graph[0]->size());
  for (Index k = 0; k < panel.size; ++k) {
    influence[panel.neurons[k]] = std::abs(panel.values[k][0]) * bounds.layers[0].at(panel.neurons[k]).width() / 2;
  }
  return influence;
}

}  // namespace

template <class T>
void describe_pass(const Bounds<T>& bounds, const UnsafeSet& unsafe, std::span<const double> violations,
                   Report& report) {
  for (LayerId id = 0; id + 1 < bounds.graph.size(); ++id) report.layers.push_back(describe_layer(bounds, id));
  const std::optional<Index> weakest = deciding_constraint(unsafe.formula, violations);
  report.influence = weakest ? influence_on(bounds, *weakest) : std::vector<double>(bounds.graph[0]->size());
}

template void describe_pass(const Bounds<float>&, const UnsafeSet&, std::span<const double>, Report&);
template void describe_pass(const Bounds<double>&, const UnsafeSet&, std::span<const double>, Report&);

}  // namespace polycert
