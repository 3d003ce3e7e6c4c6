#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "activations/activation.hpp"
#include "network/linear_map.hpp"

// Every ONNX operator is lowered to one of these six operations on flat vectors.

namespace polycert {

using LayerId = Index;
using Shape = std::vector<Index>;

/// All of the model's inputs, flat and in order.
struct Input {};

/// The room that the bounds leave for overflow and underflow around a factor that the reader folded into
/// the weights, but that a runtime applies before or after the sum.
inline constexpr double folded_factor_room = 0x1p32;

/// The sum of each term's map applied to its source, plus a bias.
///
/// One Affine is one sum in the model, in any order. Never multiply two of them out: the rounding bound
/// needs the magnitudes from before terms cancel.
struct Affine {
  struct Term {
    LayerId source = 0;
    LinearMap map;
  };

  std::vector<Term> terms;
  std::vector<double> bias;  ///< One per neuron.
  /// Roundings that a runtime may spend on a term beyond its one product and the additions: a
  /// reciprocal, a square root, a second factor. A factor that was folded into the weights in this way
  /// must be within `folded_factor_room` of 1, either way.
  Index extra_roundings = 0;
  /// How far, relatively, the model's weights may lie from the stored ones, as 1/3 does from its double.
  double weight_error = 0;
  /// How far the model's bias may lie from the stored one: one per neuron, or empty if it is exact.
  std::vector<double> bias_error{};
};

struct Elementwise {
  LayerId source = 0;
  std::vector<Activation> functions;  ///< One for all neurons, or one each.

  [[nodiscard]] const Activation& function(Index neuron) const { return functions[functions.size() > 1 ? neuron : 0]; }
  /// The common case, which has fast paths.
  [[nodiscard]] bool is_relu() const { return functions.size() == 1 && functions[0].kind == Activation::Kind::relu; }
};

/// Neuron by neuron, of two layers of this layer's size.
struct Product {
  LayerId left = 0;
  LayerId right = 0;
};

/// Each neuron is the greatest of a non-empty group of the source's neurons.
struct Maximum {
  LayerId source = 0;
  std::vector<Index> group_starts{0};  ///< One per neuron, and the end.
  std::vector<Index> members;

  [[nodiscard]] std::span<const Index> group(Index neuron) const {
    return {members.data() + group_starts[neuron], members.data() + group_starts[neuron + 1]};
  }
};

/// Over each run of `classes` consecutive neurons.
struct Softmax {
  LayerId source = 0;
  Index classes = 0;
  bool logarithm = false;
};

using Operation = std::variant<Input, Affine, Elementwise, Product, Maximum, Softmax>;

struct Layer {
  std::string name;  ///< The model's name for the node.
  std::string type;  ///< The model's operator, such as "Conv".
  Shape shape;
  Index size = 0;
  Operation operation;
};

/// A named input or output of the model: a run of the flat input or output.
struct Port {
  std::string name;
  Shape shape;
  bool is_double = false;
};

struct Network {
  /// Layer 0 is the only Input, and every layer reads earlier ones only.
  std::vector<Layer> layers;
  /// All of the model's outputs, flat and in order.
  LayerId output = 0;
  /// The layer that decides the top class: what a final Softmax, LogSoftmax or Sigmoid reads, else `output`.
  LayerId scores = 0;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  /// Whether every floating-point tensor is a double, so that a runtime computes in float64.
  bool runs_in_double = false;
  /// Whether the model also outputs a class label, which `outputs` leaves out.
  bool omits_labels = false;

  [[nodiscard]] Index input_size() const { return layers.front().size; }
  [[nodiscard]] Index output_size() const { return layers[output].size; }
};

/// The layers that `operation` reads, once for each use.
std::vector<LayerId> sources_of(const Operation& operation);

/// `network` behind (x - mean) / deviation, given per input and computed as a runtime would.
Network with_normalisation(Network network, const std::vector<double>& mean, const std::vector<double>& deviation);

}  // namespace polycert
