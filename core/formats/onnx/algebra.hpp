#pragma once

#include "formats/onnx/builder.hpp"

// Arithmetic on tensors, with broadcasting. Constants are folded; anything else makes layers.

namespace polycert::onnx {

/// The type of a result computed from both: the narrower, where a model mixes float and double.
Type common_type(const Tensor& a, const Tensor& b);

Tensor negate(Builder& builder, const Tensor& x);
Tensor add(Builder& builder, const Tensor& a, const Tensor& b);
Tensor subtract(Builder& builder, const Tensor& a, const Tensor& b);
Tensor multiply(Builder& builder, const Tensor& a, const Tensor& b);
Tensor divide(Builder& builder, const Tensor& a, const Tensor& b);
/// x * factor + shift for constants `factor` and `shift`, as one layer. See Affine for `extra_roundings`.
Tensor scale(Builder& builder, const Tensor& x, const Tensor& factor, const Tensor& shift, Index extra_roundings);

Tensor apply(Builder& builder, const Activation& function, const Tensor& x);
/// Element i goes through `function(i)`.
Tensor apply_each(Builder& builder, const std::function<Activation(Index)>& function, const Tensor& x);

/// `function` on each element of a constant.
Tensor map_constant(const Tensor& x, Type type, const std::function<Number(Number)>& function);

/// 1 / x in exact arithmetic, as a weight. A runtime's rounding of it is not included.
Number exact_reciprocal(Number x, Type type);

}  // namespace polycert::onnx
