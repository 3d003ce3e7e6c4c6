#include "formats/onnx/stencils.hpp"

#include <algorithm>

#include "formats/onnx/algebra.hpp"
#include "formats/onnx/refuse.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

/// The one layer that `x` is made of, apart from zeros.
std::optional<LayerId> layer_behind(const Tensor& x) {
  std::optional<LayerId> layer;
  for (Index i = 0; i < x.size(); ++i) {
    const Element element = x[i];
    if (element.is_zero()) continue;
    if (element.is_constant() || element.layer != layer.value_or(element.layer)) return std::nullopt;
    layer = element.layer;
  }
  return layer;
}

/// For each position of `x`, the position of `real` that has the same channels, or `outside` for zeros.
std::optional<std::vector<Index>> match_positions(const Tensor& x, Grid view, Grid real) {
  std::vector<Index> positions(view.positions, outside);
  for (Index position = 0; position < view.positions; ++position) {
    const auto at = [&](Index channel) {
      return x[(position * view.position_stride()) + (channel * view.channel_stride())];
    };
    const bool padding = at(0).is_zero();
    const Index match = at(0).neuron / real.position_stride();
    for (Index channel = 0; channel < view.channels; ++channel) {
      const Element element = at(channel);
      const Index expected = (match * real.position_stride()) + (channel * real.channel_stride());
      if (element.is_zero() != padding || (!padding && element.neuron != expected)) return std::nullopt;
    }
    if (!padding) positions[position] = match;
  }
  return positions;
}

/// Absorbs zero padding, a channels-last transposition and any other moving of whole positions.
bool rewire_links(Stencil& stencil, const Tensor& x, Index layer_size) {
  const Grid view = stencil.input;
  if (layer_size % view.channels != 0) return false;
  for (const bool channels_last : {view.channels_last, !view.channels_last}) {
    const Grid real{.positions = layer_size / view.channels, .channels = view.channels, .channels_last = channels_last};
    const auto positions = match_positions(x, view, real);
    if (!positions) continue;
    Index kept = 0;
    Index next = 0;
    for (Index& end : std::span(stencil.link_starts).subspan(1)) {
      for (; next < end; ++next) {
        const Stencil::Link link = stencil.links[next];
        const Index position = (*positions)[link.position];
        if (position != outside) stencil.links[kept++] = {.position = position, .tap = link.tap};
      }
      end = kept;
    }
    stencil.links.resize(kept);
    stencil.input = real;
    return true;
  }
  return false;
}

/// Absorbs any reordering into a dense layer, by moving its rows of weights.
bool rewire_weights(Stencil& stencil, const Tensor& x, Index layer_size) {
  // Rows of zeros for most of the layer would cost more than a copy.
  if (stencil.input.positions != 1 || layer_size > 2 * x.size()) return false;
  std::vector<Index> channels(layer_size, outside);
  for (Index i = 0; i < x.size(); ++i) {
    if (x[i].is_zero()) continue;
    // Adding two rows together would round them, and hide their magnitudes.
    if (channels[x[i].neuron] != outside) return false;
    channels[x[i].neuron] = i;
  }
  const std::size_t width = stencil.weights.size() / x.size();
  std::vector<double> weights(width * layer_size);
  for (Index neuron = 0; neuron < layer_size; ++neuron) {
    if (channels[neuron] == outside) continue;
    std::copy_n(&stencil.weights[channels[neuron] * width], width, &weights[neuron * width]);
  }
  stencil.weights = std::move(weights);
  stencil.input.channels = layer_size;
  return true;
}

LayerId attach(Builder& builder, Stencil& stencil, const Tensor& x) {
  if (const auto whole = builder.whole_layer(x)) return *whole;
  if (const auto layer = layer_behind(x)) {
    const Index size = builder.layer(*layer).size;
    if (rewire_weights(stencil, x, size) || rewire_links(stencil, x, size)) return *layer;
  }
  return builder.materialise(x);
}

}  // namespace

void Mixing::set_weights(const Tensor& constant, Index rows, bool transpose) {
  if (constant.size() == 0) refuse("has no weights");
  const auto adjust = [&](Number weight) { return Number{stored_weight(weight, weight_error)}; };
  const Tensor exact = constant.is_exact() ? constant : map_constant(constant, constant.type(), adjust);
  stencil.weights.resize(exact.size());
  exact.write_transposed(transpose ? rows : 1, stencil.weights);
  if (!std::ranges::all_of(stencil.weights, [](double weight) { return std::isfinite(weight); })) {
    refuse("has a weight that is infinite or NaN");
  }
}

Tensor mix(Builder& builder, const Tensor& x, Mixing mixing, const Tensor& bias, const Shape& shape, Type type) {
  if (x.size() == 0) refuse("reads a tensor of shape ", x.shape(), ", which is empty");
  const Tensor biases = bias.broadcast(shape);
  Affine affine;
  affine.weight_error = mixing.weight_error;
  affine.bias.reserve(biases.size());
  for (Index i = 0; i < biases.size(); ++i) push_bias(affine, biases[i].number);
  const LayerId source = attach(builder, mixing.stencil, x);
  affine.terms.push_back({.source = source, .map = std::move(mixing.stencil)});
  return builder.add(std::move(affine), shape, type);
}

}  // namespace polycert::onnx
