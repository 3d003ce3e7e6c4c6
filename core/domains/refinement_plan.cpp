#include "domains/refinement_plan.hpp"

#include <algorithm>
#include <utility>

#include "numeric/pool.hpp"

namespace polycert {
namespace {

/// As a broadcast does. Its bounds are copies too, so rows are better spent once on the originals.
template <class T>
bool repeats_values(const Graph<T>& graph, const Node<T>& node) {
  return node.only_moves && node.sources.size() == 1 && graph[node.sources[0]]->size() < node.size();
}

}  // namespace

template <class T>
std::vector<Demand> plan_demands(const Graph<T>& graph) {
  std::vector<Demand> demands(graph.size(), Demand::none);
  for (std::size_t id = graph.size(); id-- > 0;) {
    const Node<T>& node = *graph[id];
    Demand passed_on = node.template as<Affine>() ? Demand::none : Demand::all;
    if (const auto* elementwise = node.template as<Elementwise>()) {
      // An activation's image of tight bounds is tight, so its readers' demand falls on its source.
      const Demand for_readers = elementwise->is_relu() ? Demand::live : Demand::all;
      passed_on = demands[id] == Demand::none ? Demand::open : for_readers;
      demands[id] = Demand::none;
    } else if (demands[id] == Demand::all && repeats_values(graph, node)) {
      passed_on = std::exchange(demands[id], Demand::none);
    }
    for (const LayerId source : node.sources) demands[source] = std::max(demands[source], passed_on);
  }
  demands[0] = Demand::none;
  return demands;
}

template <class T>
OpenTest<T>::OpenTest(const Bounds<T>& bounds, LayerId id, Demand demand)
    : layer_(&bounds.layers[id]),
      bounds_(&bounds),
      node_(bounds.graph[id]),
      demand_(demand),
      feeds_only_relus_(demand != Demand::all && std::ranges::all_of(node_->readers, [&](LayerId reader) {
                          const auto* elementwise = bounds.graph[reader]->template as<Elementwise>();
                          return elementwise == nullptr || elementwise->is_relu();
                        })) {}

template <class T>
bool OpenTest<T>::is_bent(Index neuron, Interval range) const {
  return std::ranges::any_of(node_->readers, [&](LayerId reader) {
    const auto* elementwise = bounds_->graph[reader]->template as<Elementwise>();
    if (elementwise == nullptr) return false;
    const Activation& function = elementwise->function(neuron);
    return !function.is_linear_on(range) &&
           (function.is_piecewise_linear() || !is_flat(function, range, function.image(range, bounds_->runtime)));
  });
}

template <class T>
bool OpenTest<T>::is_lost_cause(Index neuron, Interval range) const {
  constexpr double flat_end = 0.02;
  if (feeds_only_relus_ || demand_ != Demand::open) return false;
  return std::ranges::all_of(node_->readers, [&](LayerId reader) {
    const auto* elementwise = bounds_->graph[reader]->template as<Elementwise>();
    if (elementwise == nullptr || elementwise->function(neuron).is_piecewise_linear()) return false;
    const Activation& function = elementwise->function(neuron);
    const double rise = std::abs(function.value(range.upper) - function.value(range.lower));
    return std::abs(function.derivative(range.lower)) + std::abs(function.derivative(range.upper)) < rise * flat_end;
  });
}

template <class T>
void list_open(const Bounds<T>& bounds, LayerId id, const OpenTest<T>& is_open, std::vector<Index>& neurons) {
  const Grid grid = bounds.graph[id]->grid;
  neurons.clear();
  grid.for_each_neuron([&](Index neuron) {
    if (is_open(neuron)) neurons.push_back(neuron);
  });
  spend(Ticks{5} * grid.size());
  if (grid.positions > 1) return;
  const LayerBounds<T>& layer = bounds.layers[id];
  auto& keyed = scratch<std::vector<std::pair<T, Index>>>();
  keyed.clear();
  for (const Index i : neurons) keyed.emplace_back(layer.upper[i] / (layer.upper[i] - layer.lower[i] + T{1e-30F}), i);
  std::ranges::sort(keyed);
  std::ranges::transform(keyed, neurons.begin(), &std::pair<T, Index>::second);
  spend(30 * neurons.size());
}

template std::vector<Demand> plan_demands(const Graph<float>&);
template std::vector<Demand> plan_demands(const Graph<double>&);
template class OpenTest<float>;
template class OpenTest<double>;
template void list_open(const Bounds<float>&, LayerId, const OpenTest<float>&, std::vector<Index>&);
template void list_open(const Bounds<double>&, LayerId, const OpenTest<double>&, std::vector<Index>&);

}  // namespace polycert
