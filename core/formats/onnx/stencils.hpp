#pragma once

#include "formats/onnx/builder.hpp"

namespace polycert::onnx {

/// A Stencil over a tensor that may not be a layer yet.
struct Mixing {
  Stencil stencil;
  double weight_error = 0;

  /// Takes the weights from a constant, read as a matrix of `rows` rows and transposed if asked.
  void set_weights(const Tensor& constant, Index rows, bool transpose);
};

/// The layer that applies `mixing` to `x` and adds `bias`, a constant that broadcasts to `shape`.
/// Where that is exact, the stencil is rewired to read the layer behind `x`, and `x` is never copied.
Tensor mix(Builder& builder, const Tensor& x, Mixing mixing, const Tensor& bias, const Shape& shape, Type type);

}  // namespace polycert::onnx
