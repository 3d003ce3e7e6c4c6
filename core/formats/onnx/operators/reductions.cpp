#include <algorithm>
#include <array>

#include "formats/onnx/algebra.hpp"
#include "formats/onnx/groups.hpp"
#include "formats/onnx/operator_table.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

using Kind = Activation::Kind;

using Reduction = Tensor (*)(Builder&, const Tensor&, const Groups&);

Tensor over_axes(const Node& node, const Tensor& x, Reduction reduction) {
  std::vector<Index> axes = wrapped_axes(node.listed("axes", 1).value_or(Integers{}), x.rank());
  if (axes.empty() && !node.flag("noop_with_empty_axes")) axes = first_indices(x.rank());
  const bool keeps_axes = node.flag("keepdims", true);
  Shape shape;
  for (Index axis = 0; axis < x.rank(); ++axis) {
    const bool reduced = std::ranges::contains(axes, axis);
    if (!reduced || keeps_axes) shape.push_back(reduced ? 1 : x.shape()[axis]);
  }
  return reduction(node.builder(), with_axes_last(x, axes), Groups::runs(shape, x.size()));
}

template <Reduction Over>
Tensor reduce(const Node& node) {
  return over_axes(node, node.input(0), Over);
}

/// A third input comes from `mark_variances`: the values of which this mean is the variance.
Tensor mean(const Node& node) {
  Tensor result = reduce<mean_over>(node);
  if (!node.has_input(2)) return result;
  return add(node.builder(), result, over_axes(node, node.input(2).broadcast(node.input(0).shape()), variance_doubt));
}

Tensor absolute_sum(Builder& builder, const Tensor& x, const Groups& groups) {
  return sum_over(builder, apply(builder, {.kind = Kind::abs}, x), groups);
}

Tensor square_sum(Builder& builder, const Tensor& x, const Groups& groups) {
  return sum_over(builder, apply(builder, {.kind = Kind::power, .a = 2}, x), groups);
}

Tensor length(Builder& builder, const Tensor& x, const Groups& groups) {
  return apply(builder, {.kind = Kind::power, .a = 0.5}, square_sum(builder, x, groups));
}

Tensor integer_product(Builder& /*builder*/, const Tensor& x, const Groups& groups) {
  if (is_floating(x.type())) refuse("is supported only for integers, such as shapes");
  return fold_over(x, groups, [&](std::span<const Number> factors, Index) {
    Number result{1};
    for (const Number factor : factors) result = multiply(result, factor, x.type());
    return result;
  });
}

Tensor running_sum(const Node& node) {
  const Tensor& x = node.input(0);
  const Integers axes = node.integer_input(1, "axis");
  if (axes.size() != 1) refuse("needs one axis, not ", axes);
  const AxisSplit split(x.shape(), wrapped(axes.front(), x.rank()));
  const bool exclusive = node.flag("exclusive");
  const bool reverse = node.flag("reverse");
  node.builder().spend(std::uint64_t{x.size()} * split.length);
  Groups groups{.shape = x.shape()};
  for (Index i = 0; i < x.size(); ++i) {
    const Index at = i / split.inner % split.length;
    for (Index k = 0; k < split.length; ++k) {
      if (k == at ? !exclusive : (k > at) == reverse)
        groups.members.push_back(i - (at * split.inner) + (k * split.inner));
    }
    groups.end_group();
  }
  return sum_over(node.builder(), x, groups);
}

constexpr std::string_view attributes = "axes keepdims noop_with_empty_axes";

constexpr auto operators = std::to_array<Operator>({
    {"ReduceSum", 2, attributes, reduce<sum_over>},
    {"ReduceMean", 3, attributes, mean,
     "A variance that is spelt out is allowed what `LayerNormalization`'s is, since runtimes fuse it into one."},
    {"ReduceMax", 2, attributes, reduce<maximum_over>},
    {"ReduceMin", 2, attributes, reduce<minimum_over>},
    {"ReduceL1", 2, attributes, reduce<absolute_sum>},
    {"ReduceL2", 2, attributes, reduce<length>},
    {"ReduceSumSquare", 2, attributes, reduce<square_sum>},
    {"ReduceProd", 2, attributes, reduce<integer_product>, "Integer constants only."},
    {"CumSum", 2, "exclusive reverse", running_sum},
});

}  // namespace

Family reduction_operators() { return {.title = "Reductions", .operators = operators}; }

}  // namespace polycert::onnx
