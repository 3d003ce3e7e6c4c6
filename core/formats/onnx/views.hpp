#pragma once

#include "formats/onnx/tensor.hpp"

// Rearrangements that several operators share.

namespace polycert::onnx {

/// A shape seen from one axis: `outer` blocks, each of `length` runs of `inner` elements.
struct AxisSplit {
  Index outer;
  Index length;
  Index inner;

  AxisSplit(std::span<const Index> shape, Index axis)
      : outer(product(shape.first(axis))), length(shape[axis]), inner(product(shape.subspan(axis + 1))) {}
};

/// In a list of picks: take the filler.
inline constexpr Index outside = ~Index{0};

/// Slice i of the result along `axis` is slice `picks[i]` of `x`.
Tensor select(const Tensor& x, Index axis, const std::vector<Index>& picks, Element filler = {});
Tensor slice(const Tensor& x, Index axis, Index start, Index length);
Tensor concatenate(const std::vector<Tensor>& parts, Index axis);
/// `x` with the given axes, in that order, after the others.
Tensor with_axes_last(const Tensor& x, const std::vector<Index>& axes);
/// `x` with axis `from` taken out and put back so that it is axis `to`.
Tensor with_axis_moved(const Tensor& x, Index from, Index to);

/// 0, 1, ... count - 1.
std::vector<Index> first_indices(Index count);

}  // namespace polycert::onnx
