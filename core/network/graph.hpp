#pragma once

#include <optional>
#include <vector>

#include "network/network.hpp"
#include "network/packed_map.hpp"

namespace polycert {

/// A layer packed for computing in T, with what can be known of it without any input.
template <class T>
struct Node {
  const Layer* layer = nullptr;
  std::vector<LayerId> sources;
  std::vector<LayerId> readers;
  /// How its neurons lie in space, so that neighbours can be bounded together.
  Grid grid;
  /// Whether it maps every box of inputs onto a box: the input, and normalisation or reordering of it.
  bool keeps_box = false;
  /// Roughly what taking one panel through it costs at most.
  double cost = 0;

  // The rest is for an Affine layer.
  std::vector<PackedMap<T>> maps;  ///< One per source.
  std::vector<T> bias;
  std::vector<T> bias_error;  ///< Against the model's bias, packing included. Empty if there is none.
  double weight_error = 0;    ///< Relative, against the model's weights, packing included.
  double weight_floor = 0;    ///< Absolute, beyond that.
  double gain = 1;            ///< At least 1, and at least every neuron's sum of absolute weights.
  bool only_moves = false;    ///< It copies or negates values, which never rounds.
  /// Whether a runtime must hold its values: they reach an output or a non-affine layer. If not, it may
  /// be fused with its readers, and they are charged for its rounding.
  bool is_materialised = false;
  bool is_executed = true;  ///< False for a layer that only states a property.

  [[nodiscard]] Index size() const { return layer->size; }
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&layer->operation);
  }
};

/// Nodes in order. They belong to a Model, but for a last one that states a property.
template <class T>
using Graph = std::vector<const Node<T>*>;

struct Origin {
  Index input = 0;
  bool is_negated = false;
};

/// The input that a neuron of a layer that `keeps_box` is a function of; none if it is a constant.
template <class T>
std::optional<Origin> origin_of(const Graph<T>& graph, LayerId id, Index neuron);

/// Fills in what depends on `layer` alone. The node points to it.
template <class T>
Node<T> pack_layer(const Layer& layer);

template <class T>
std::vector<Node<T>> pack_network(const Network& network);

}  // namespace polycert
