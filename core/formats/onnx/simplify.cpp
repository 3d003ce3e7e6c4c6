#include "formats/onnx/simplify.hpp"

#include <algorithm>

namespace polycert::onnx {
namespace {

void visit_sources(Operation& operation, auto&& visit) {
  std::visit(
      [&]<class Kind>(Kind& layer) {
        if constexpr (std::is_same_v<Kind, Affine>) {
          for (Affine::Term& term : layer.terms) visit(term.source);
        } else if constexpr (std::is_same_v<Kind, Product>) {
          visit(layer.left);
          visit(layer.right);
        } else if constexpr (!std::is_same_v<Kind, Input>) {
          visit(layer.source);
        }
      },
      operation);
}

/// How often each layer is read on the way to the output. Being the output or the scores counts.
std::vector<Index> count_readers(Network& network) {
  std::vector<Index> readers(network.layers.size());
  ++readers[0];
  ++readers[network.output];
  ++readers[network.scores];
  for (LayerId id = network.output; id > 0; --id) {
    if (readers[id] > 0) visit_sources(network.layers[id].operation, [&](LayerId source) { ++readers[source]; });
  }
  return readers;
}

bool only_adds_a_constant(const Affine& affine) {
  if (affine.terms.size() != 1 || affine.extra_roundings > 0 || affine.weight_error > 0) return false;
  const auto* map = std::get_if<SparseMap>(&affine.terms.front().map);
  if (map == nullptr || map->inputs != map->outputs() || map->columns.size() != map->inputs) return false;
  for (Index i = 0; i < map->inputs; ++i) {
    if (map->row_starts[i] != i || map->columns[i] != i || map->weights[i] != 1) return false;
  }
  return true;
}

bool has_no_bias(const Affine& affine) {
  return affine.bias_error.empty() && std::ranges::all_of(affine.bias, [](double bias) { return bias == 0; });
}

/// (sum) + constant is one of the orders in which an Affine with that bias may be summed.
void merge_biases(Network& network) {
  const std::vector<Index> readers = count_readers(network);
  for (LayerId id = 1; id <= network.output; ++id) {
    Layer& layer = network.layers[id];
    auto* addition = std::get_if<Affine>(&layer.operation);
    if (readers[id] == 0 || addition == nullptr || !only_adds_a_constant(*addition)) continue;
    const LayerId source = addition->terms.front().source;
    Layer& before = network.layers[source];
    auto* sum = std::get_if<Affine>(&before.operation);
    if (readers[source] != 1 || sum == nullptr || !has_no_bias(*sum)) continue;
    sum->bias = std::move(addition->bias);
    sum->bias_error = std::move(addition->bias_error);
    layer = std::move(before);
  }
}

void drop_unread_layers(Network& network) {
  const std::vector<Index> readers = count_readers(network);
  std::vector<LayerId> new_ids(network.layers.size());
  std::vector<Layer> kept;
  for (LayerId id = 0; id <= network.output; ++id) {
    if (readers[id] == 0) continue;
    new_ids[id] = static_cast<LayerId>(kept.size());
    kept.push_back(std::move(network.layers[id]));
    visit_sources(kept.back().operation, [&](LayerId& source) { source = new_ids[source]; });
  }
  network.layers = std::move(kept);
  network.output = new_ids[network.output];
  network.scores = new_ids[network.scores];
}

}  // namespace

void simplify(Network& network) {
  merge_biases(network);
  drop_unread_layers(network);
}

}  // namespace polycert::onnx
