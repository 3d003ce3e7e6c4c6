#include "domains/bounds.hpp"

#include <algorithm>

#include "domains/layer_rules.hpp"
#include "numeric/lanes.hpp"
#include "numeric/overloaded.hpp"
#include "numeric/pool.hpp"

namespace polycert {
namespace {

/// Completes `scale`, `mass` and `live`, and checks that every bound is a sane number.
template <class T>
bool summarise(LayerBounds<T>& layer, bool has_scale) {
  const std::size_t size = layer.lower.size();
  const T* const lower = layer.lower.data();
  const T* const upper = layer.upper.data();
  T* const scale = layer.scale.data();
  if (!has_scale) std::fill_n(scale, size, T{0});
  Index sane = 0;
  Index live = 0;
  for (std::size_t i = 0; i < size; ++i) {
    scale[i] = std::max(scale[i], std::max(-lower[i], upper[i]));
    sane += static_cast<Index>(lower[i] <= upper[i]) & static_cast<Index>(scale[i] < std::numeric_limits<T>::max());
    live += static_cast<Index>(scale[i] != 0);
  }
  Lanes<T> greatest = T{0};
  std::size_t i = 0;
  for (; i + Lanes<T>::count <= size; i += Lanes<T>::count) greatest = max(greatest, Lanes<T>::load(scale + i));
  for (; i < size; ++i) greatest = max(greatest, scale[i]);
  layer.live = live;
  layer.mass = multiply_up(std::ranges::max(greatest.array()), live);
  spend(100 + (6 * size));
  return sane == size;
}

/// A product's two planes are always parallel. A maximum's lines must also be over the same member.
template <class T>
bool has_parallel_lines(const Node<T>& node, const LayerBounds<T>& layer) {
  if (node.template as<Affine>() || node.template as<Product>()) return true;
  const bool has_members = node.template as<Maximum>() != nullptr;
  for (Index i = 0; i < node.size(); ++i) {
    const Lines<T>& lines = layer.lines[i];
    if (lines.slope_lower != lines.slope_upper) return false;
    if (has_members && lines.slope_lower != 0 && layer.members[i][0] != layer.members[i][1]) return false;
  }
  return true;
}

template <class T>
LayerBounds<T>& allocate(Bounds<T>& bounds, LayerId id) {
  bounds.layers.resize(bounds.graph.size());
  LayerBounds<T>& layer = bounds.layers[id];
  for (auto* values : {&layer.lower, &layer.upper, &layer.scale}) values->resize(bounds.graph[id]->size());
  return layer;
}

}  // namespace

template <class T>
bool bound_input(Bounds<T>& bounds, const Box& box) {
  LayerBounds<T>& layer = allocate(bounds, 0);
  for (std::size_t i = 0; i < box.size(); ++i) {
    // Rounding is monotone, so the members' roundings lie between those of the ends.
    const bool rounds = !bounds.input_rounding.is_exact();
    layer.lower[i] = rounds ? round_down_to<float>(box[i].lower) : round_down_to<T>(box[i].lower);
    layer.upper[i] = rounds ? round_up_to<float>(box[i].upper) : round_up_to<T>(box[i].upper);
  }
  return summarise(layer, false);
}

template <class T>
bool bound_layer(Bounds<T>& bounds, LayerId id) {
  LayerBounds<T>& layer = allocate(bounds, id);
  const Node<T>& node = *bounds.graph[id];
  const Overloaded rule{[](const Input&) { return true; },
                        [&](const auto& operation) { return apply_rule(operation, bounds, id); }};
  if (!std::visit(rule, node.layer->operation)) return false;
  layer.is_parallel = bounds.layers[id - 1].is_parallel && has_parallel_lines(node, layer);
  return summarise(layer, node.template as<Affine>() != nullptr);
}

template <class T>
Interval executed_bounds(const Bounds<T>& bounds, LayerId id, Index neuron) {
  const LayerBounds<T>& layer = bounds.layers[id];
  Interval range = layer.at(neuron);
  if (bounds.graph[id]->template as<Affine>() && !bounds.graph[id]->is_materialised) {
    const double relative = bounds.runtime.gamma(layer.chain.roundings + layer.chain.carried);
    range = range.widened(multiply_up(relative, layer.scale[neuron]));
  }
  // A runtime may flush any subnormal to zero, or pick another one as a maximum.
  if (range.lower > 0 && range.lower < bounds.runtime.tiny) range.lower = 0;
  if (range.upper < 0 && range.upper > -bounds.runtime.tiny) range.upper = 0;
  return range;
}

template bool bound_input(Bounds<float>&, const Box&);
template bool bound_input(Bounds<double>&, const Box&);
template bool bound_layer(Bounds<float>&, LayerId);
template bool bound_layer(Bounds<double>&, LayerId);
template Interval executed_bounds(const Bounds<float>&, LayerId, Index);
template Interval executed_bounds(const Bounds<double>&, LayerId, Index);

}  // namespace polycert
