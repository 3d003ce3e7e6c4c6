#include "network/graph.hpp"

#include <algorithm>
#include <cmath>

namespace polycert {
namespace {

const std::vector<double>& weights_of(const LinearMap& map) {
  return std::visit([](const auto& kind) -> const std::vector<double>& { return kind.weights; }, map);
}

double greatest_row_sum(const SparseMap& map) {
  double greatest = 0;
  for (Index row = 0; row < map.outputs(); ++row) {
    double sum = 0;
    for (Index entry = map.row_starts[row]; entry < map.row_starts[row + 1]; ++entry) {
      sum += std::abs(map.weights[entry]);
    }
    greatest = std::max(greatest, sum);
  }
  return greatest;
}

double greatest_row_sum(const Stencil& stencil) {
  double weight = 0;
  for (const double w : stencil.weights) weight = std::max(weight, std::abs(w));
  Index links = 0;
  for (Index p = 0; p < stencil.output.positions; ++p) {
    links = std::max(links, stencil.link_starts[p + 1] - stencil.link_starts[p]);
  }
  return weight * links * stencil.input.channels;
}

bool only_moves(const Affine& affine) {
  const auto is_zero = [](double x) { return x == 0; };
  if (affine.extra_roundings > 0 || affine.weight_error > 0 || !std::ranges::all_of(affine.bias, is_zero) ||
      !std::ranges::all_of(affine.bias_error, is_zero)) {
    return false;
  }
  std::vector<Index> terms(affine.bias.size());
  for (const Affine::Term& term : affine.terms) {
    const auto* map = std::get_if<SparseMap>(&term.map);
    if (map == nullptr || !std::ranges::all_of(map->weights, [](double w) { return std::abs(w) == 1; })) return false;
    for (Index row = 0; row < terms.size(); ++row) terms[row] += map->row_starts[row + 1] - map->row_starts[row];
  }
  return std::ranges::all_of(terms, [](Index count) { return count <= 1; });
}

/// A one-channel, one-cell convolution, as exporters write a normalisation, is better seen as sparse.
std::optional<SparseMap> as_diagonal(const LinearMap& map) {
  const auto* stencil = std::get_if<Stencil>(&map);
  if (stencil == nullptr || stencil->weights.size() != 1) return std::nullopt;
  SparseMap sparse{.inputs = stencil->input.size(), .row_starts = stencil->link_starts};
  for (const Stencil::Link link : stencil->links) sparse.add(link.position, stencil->weights[0]);
  return sparse;
}

template <class T>
void pack_affine(const Affine& affine, Node<T>& node) {
  constexpr Precision own = Precision::of<T>();
  double gain = 0;
  bool packs_exactly = true;
  for (const Affine::Term& term : affine.terms) {
    const auto diagonal = as_diagonal(term.map);
    node.maps.push_back(diagonal ? pack<T>(*diagonal) : pack<T>(term.map));
    gain += std::visit([](const auto& map) { return greatest_row_sum(map); }, term.map);
    packs_exactly &= std::ranges::all_of(weights_of(term.map), [](double w) { return static_cast<T>(w) == w; });
    const auto* stencil = std::get_if<Stencil>(&term.map);
    if (stencil != nullptr) node.grid = stencil->output;
    node.cost += stencil == nullptr
                     ? 10.0 * static_cast<double>(weights_of(term.map).size())
                     : static_cast<double>(stencil->links.size()) * stencil->input.channels * stencil->output.channels;
  }
  // With room for the rounding of its own sum, and for packing.
  node.gain = std::max(1.0, gain * (1 + 0x1p-20) * (1 + affine.weight_error));
  node.weight_error = inflate(affine.weight_error + (packs_exactly ? 0 : own.gamma(1) * (1 + affine.weight_error)));
  node.weight_floor = packs_exactly && affine.weight_error == 0 ? 0 : own.tiny * (1 + affine.weight_error);
  node.only_moves = only_moves(affine);

  node.bias.assign(affine.bias.begin(), affine.bias.end());
  node.bias_error.resize(node.bias.size());
  for (std::size_t i = 0; i < node.bias.size(); ++i) {
    const double stated = affine.bias_error.empty() ? 0 : affine.bias_error[i];
    node.bias_error[i] = round_up_to<T>(add_up(stated, std::abs(affine.bias[i] - node.bias[i])));
  }
  if (std::ranges::all_of(node.bias_error, [](T error) { return error == 0; })) node.bias_error.clear();
}

template <class T>
bool is_one_to_one(const Node<T>& node) {
  const auto* map = node.maps.size() == 1 ? std::get_if<BothWays<SparseDirection<T>>>(node.maps.data()) : nullptr;
  return map != nullptr && map->forward.longest <= 1 && map->backward.longest <= 1;
}

}  // namespace

template <class T>
Node<T> pack_layer(const Layer& layer) {
  Node<T> node;
  node.layer = &layer;
  node.sources = sources_of(layer.operation);
  node.grid = {.channels = layer.size};
  node.cost = 20.0 * layer.size;
  if (const auto* affine = node.template as<Affine>()) pack_affine(*affine, node);
  return node;
}

template <class T>
std::vector<Node<T>> pack_network(const Network& network) {
  std::vector<Node<T>> nodes;
  for (const Layer& layer : network.layers) {
    Node<T> node = pack_layer<T>(layer);
    for (const LayerId source : node.sources) {
      nodes[source].readers.push_back(static_cast<LayerId>(nodes.size()));
      if (node.grid.positions == 1 && nodes[source].size() == layer.size) node.grid = nodes[source].grid;
    }
    node.keeps_box = nodes.empty() || (is_one_to_one(node) && nodes[node.sources[0]].keeps_box);
    nodes.push_back(std::move(node));
  }
  for (std::size_t id = nodes.size(); id-- > 0;) {
    nodes[id].is_materialised =
        id == network.output || id == network.scores || std::ranges::any_of(nodes[id].readers, [&](LayerId reader) {
          const Node<T>& next = nodes[reader];
          return !next.template as<Affine>() || (next.only_moves && next.is_materialised);
        });
  }
  return nodes;
}

template <class T>
std::optional<Origin> origin_of(const Graph<T>& graph, LayerId id, Index neuron) {
  Origin origin{.input = neuron};
  for (; id > 0; id = graph[id]->sources[0]) {
    const auto& rows = std::get<BothWays<SparseDirection<T>>>(graph[id]->maps[0]).forward;
    const Index entry = rows.starts[origin.input];
    if (entry == rows.starts[origin.input + 1]) return std::nullopt;
    origin = {.input = rows.neurons[entry], .is_negated = origin.is_negated != (rows.weights[entry] < 0)};
  }
  return origin;
}

template std::optional<Origin> origin_of(const Graph<float>&, LayerId, Index);
template std::optional<Origin> origin_of(const Graph<double>&, LayerId, Index);
template Node<float> pack_layer(const Layer&);
template Node<double> pack_layer(const Layer&);
template std::vector<Node<float>> pack_network(const Network&);
template std::vector<Node<double>> pack_network(const Network&);

}  // namespace polycert
