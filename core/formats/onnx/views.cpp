#include "formats/onnx/views.hpp"

#include <algorithm>

#include "formats/onnx/refuse.hpp"

namespace polycert::onnx {

Tensor select(const Tensor& x, Index axis, const std::vector<Index>& picks, Element filler) {
  const AxisSplit split(x.shape(), axis);
  const auto count = static_cast<Index>(picks.size());
  if (count == split.length && picks == first_indices(count)) return x;
  Shape shape = x.shape();
  shape[axis] = count;
  const auto element = [&](Index i) {
    const Index run = i / split.inner;
    const Index pick = picks[run % count];
    return pick == outside ? filler : x[((((run / count) * split.length) + pick) * split.inner) + (i % split.inner)];
  };
  return Tensor::generate(shape, x.type(), element, x.size());
}

Tensor slice(const Tensor& x, Index axis, Index start, Index length) {
  std::vector<Index> picks = first_indices(length);
  for (Index& pick : picks) pick += start;
  return select(x, axis, picks);
}

Tensor concatenate(const std::vector<Tensor>& parts, Index axis) {
  const Tensor& first = parts.front();
  if (parts.size() == 1) return first;
  Integers ends;
  Index largest = 0;
  for (const Tensor& part : parts) {
    Shape expected = first.shape();
    if (part.rank() == first.rank()) expected[axis] = part.shape()[axis];
    if (part.shape() != expected) refuse("cannot join ", first.shape(), " and ", part.shape(), " on axis ", axis);
    ends.push_back((ends.empty() ? 0 : ends.back()) + expected[axis]);
    largest = std::max(largest, part.size());
  }
  Integers dimensions(first.shape().begin(), first.shape().end());
  dimensions[axis] = ends.back();
  const Shape shape = checked_shape(dimensions, largest);
  const AxisSplit split(shape, axis);
  const auto element = [&](Index i) {
    const Index run = i / split.inner;
    const auto end = std::ranges::upper_bound(ends, std::int64_t{run % split.length});
    const Tensor& part = parts[end - ends.begin()];
    const Index length = part.shape()[axis];
    const Index along = (run % split.length) + length - static_cast<Index>(*end);
    return part[((((run / split.length) * length) + along) * split.inner) + (i % split.inner)];
  };
  return Tensor::generate(shape, first.type(), element, largest);
}

Tensor with_axes_last(const Tensor& x, const std::vector<Index>& axes) {
  std::vector<Index> order = first_indices(x.rank());
  std::erase_if(order, [&](Index axis) { return std::ranges::contains(axes, axis); });
  order.insert(order.end(), axes.begin(), axes.end());
  return x.transposed(order);
}

Tensor with_axis_moved(const Tensor& x, Index from, Index to) {
  std::vector<Index> order = first_indices(x.rank());
  std::erase(order, from);
  order.insert(order.begin() + to, from);
  return x.transposed(order);
}

std::vector<Index> first_indices(Index count) {
  std::vector<Index> indices(count);
  for (Index i = 0; i < count; ++i) indices[i] = i;
  return indices;
}

}  // namespace polycert::onnx
