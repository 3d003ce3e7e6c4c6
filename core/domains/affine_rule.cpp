#include <algorithm>

#include "domains/layer_rules.hpp"
#include "network/vector_product.hpp"
#include "numeric/pool.hpp"

// The verified object is z = W x + b + e, with |e| <= noise. With s = |W| scale + |b|, any float
// execution of the whole affine chain, fused or not, is within γ(its roundings) s of exact.

namespace polycert {
namespace {

/// The most non-zero products in any neuron's sum. Zeros add exactly, so they do not count.
template <class T>
double count_terms(const Bounds<T>& bounds, const Node<T>& node) {
  double terms = 0;
  for (std::size_t term = 0; term < node.maps.size(); ++term) {
    const Index longest = std::visit([](const auto& map) { return map.forward.longest; }, node.maps[term]);
    const auto* stencil = std::get_if<BothWays<StencilDirection<T>>>(&node.maps[term]);
    const bool reads_each_once = stencil != nullptr && stencil->forward.links.size() == 1;
    terms += reads_each_once ? std::min(longest, bounds.layers[node.sources[term]].live) : longest;
  }
  return terms;
}

template <class T>
Chain extend_chain(const Bounds<T>& bounds, const Node<T>& node, double own_roundings) {
  Chain chain;
  for (const LayerId source : node.sources) {
    const LayerBounds<T>& from = bounds.layers[source];
    chain.mass += from.mass;
    if (!node.is_executed || !bounds.graph[source]->template as<Affine>()) continue;
    const bool is_materialised = bounds.graph[source]->is_materialised;
    chain.roundings = std::max(chain.roundings, from.chain.roundings);
    chain.carried = std::max(chain.carried, is_materialised ? from.chain.roundings : from.chain.carried);
    chain.gain = std::max(chain.gain, from.chain.gain);
    chain.mass = std::max(chain.mass, from.chain.mass) + from.mass;
  }
  chain.roundings += own_roundings;
  chain.gain = multiply_up(chain.gain, node.gain);
  return chain;
}

template <class T>
void move_values(Bounds<T>& bounds, LayerId id) {
  const Node<T>& node = *bounds.graph[id];
  LayerBounds<T>& layer = bounds.layers[id];
  layer.noise.assign(node.size(), std::numeric_limits<T>::min());
  for (std::size_t term = 0; term < node.maps.size(); ++term) {
    const auto& rows = std::get<BothWays<SparseDirection<T>>>(node.maps[term]).forward;
    const LayerBounds<T>& from = bounds.layers[node.sources[term]];
    for (Index i = 0; i < node.size(); ++i) {
      if (rows.starts[i] == rows.starts[i + 1]) continue;
      const Index j = rows.neurons[rows.starts[i]];
      const bool negates = rows.weights[rows.starts[i]] < 0;
      layer.lower[i] = negates ? -from.upper[j] : from.lower[j];
      layer.upper[i] = negates ? -from.lower[j] : from.upper[j];
      layer.scale[i] = from.scale[j];
    }
  }
}

template <class T>
struct CentredBox {
  std::vector<T> centre;
  std::vector<T> radius;  ///< Up to one rounding.
};

/// Leaves W centre in `lower`, |W| radius in `upper` and |W| scale in `scale`.
template <class T>
void multiply_sources(Bounds<T>& bounds, LayerId id) {
  const Node<T>& node = *bounds.graph[id];
  LayerBounds<T>& layer = bounds.layers[id];
  auto& box = scratch<CentredBox<T>>();
  for (std::size_t term = 0; term < node.maps.size(); ++term) {
    const LayerBounds<T>& from = bounds.layers[node.sources[term]];
    const std::size_t size = from.lower.size();
    box.centre.resize(std::max(size, box.centre.size()));
    box.radius.resize(box.centre.size());
    for (std::size_t j = 0; j < size; ++j) {
      const T lower = from.lower[j];
      const T upper = from.upper[j];
      const T centre = (lower / 2) + (upper / 2);
      box.centre[j] = centre;
      box.radius[j] = std::max(upper - centre, centre - lower);
    }
    add_product<T, 3>(node.maps[term], {box.centre.data(), box.radius.data(), from.scale.data()},
                      {layer.lower.data(), layer.upper.data(), layer.scale.data()});
  }
}

}  // namespace

template <class T>
bool apply_rule(const Affine& affine, Bounds<T>& bounds, LayerId id) {
  constexpr Precision own = Precision::of<T>();
  const Precision runtime = bounds.runtime;
  const Node<T>& node = *bounds.graph[id];
  LayerBounds<T>& layer = bounds.layers[id];
  for (auto* values : {&layer.lower, &layer.upper, &layer.scale}) std::ranges::fill(*values, T{0});
  const double terms = count_terms(bounds, node);
  layer.chain = extend_chain(bounds, node, node.only_moves ? 0 : terms + 1 + affine.extra_roundings);
  layer.live_inputs.resize(node.maps.size());
  for (std::size_t term = 0; term < node.maps.size(); ++term) {
    layer.live_inputs[term].collect(node.maps[term], bounds.layers[node.sources[term]].scale.data());
  }
  if (node.only_moves) {
    move_values(bounds, id);
    return true;
  }
  multiply_sources(bounds, id);

  const Chain& chain = layer.chain;
  const double room = affine.extra_roundings > 0 ? folded_factor_room : 1;
  const double execution = node.is_executed ? runtime.gamma(chain.roundings + chain.carried) : 0;
  // Flushing hits operands as well as results: a subnormal input loses tiny |w|, a subnormal weight
  // tiny |x|, and each operation tiny. Later layers of the chain magnify each by at most the gain.
  const double flushed = 8 * (chain.roundings + 2) * room * chain.gain * (1 + chain.mass);
  const T floor = round_up_to<T>(inflate((flushed * (runtime.tiny + own.tiny)) + (node.weight_floor * chain.mass)));
  // This rule's own rounding: the products above, and at most eight operations below.
  const double slack = own.gamma(terms + static_cast<double>(node.maps.size()) + 8);
  const T relative_slack = round_up_to<T>(slack);
  const T growth = round_up_to<T>(add_up(1, inflate(slack + (node.weight_error * (1 + slack)))));
  const T relative_noise = round_up_to<T>(inflate((node.is_materialised ? execution : 0) + node.weight_error));
  const T inflation = round_up_to<T>(add_up(1, own.gamma(10)));  // its own rounding, and a row's when it is used

  const Index size = node.size();
  layer.noise.resize(size);
  if (node.bias_error.empty()) {
    std::ranges::fill(layer.noise, floor);
  } else {
    std::ranges::transform(node.bias_error, layer.noise.begin(), [floor](T error) { return error + floor; });
  }
  // Partial sums overflow where the total does not, so it is the scale that must fit.
  const T limit = round_down_to<T>(node.is_executed ? runtime.largest / inflate(room * (1 + execution)) : infinity);
  Index fitting = 0;
  T* __restrict const lower = layer.lower.data();
  T* __restrict const upper = layer.upper.data();
  T* __restrict const scale = layer.scale.data();
  T* __restrict const noise = layer.noise.data();
  const T* const bias = node.bias.data();
  for (Index i = 0; i < size; ++i) {
    scale[i] = (scale[i] + std::abs(bias[i]) + noise[i]) * growth;
    noise[i] = (noise[i] + (relative_noise * scale[i])) * inflation;
    const T centre = lower[i] + bias[i];
    const T reach = (upper[i] + noise[i] + (relative_slack * scale[i])) * growth;
    lower[i] = centre - reach;
    upper[i] = centre + reach;
    fitting += static_cast<Index>(scale[i] < limit);
  }
  return fitting == size && std::max(chain.gain, room > 1 ? chain.mass : 0) * room <= runtime.largest;
}

template bool apply_rule(const Affine&, Bounds<float>&, LayerId);
template bool apply_rule(const Affine&, Bounds<double>&, LayerId);

}  // namespace polycert
