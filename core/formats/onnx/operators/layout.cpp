#include <algorithm>
#include <array>
#include <numeric>

#include "formats/onnx/limits.hpp"
#include "formats/onnx/operator_table.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

Tensor identity(const Node& node) { return node.input(0); }

Tensor dropout(const Node& node) {
  if (node.has_input(2) && node.scalar(2, "training_mode") != 0)
    refuse("is in training mode; export after model.eval()");
  return node.input(0);
}

Tensor flatten(const Node& node) {
  const Tensor& x = node.input(0);
  const std::int64_t given = node.integer("axis", 1);
  const Index axis = given == x.rank() ? x.rank() : wrapped(given, x.rank());
  const std::span shape = x.shape();
  return x.reshaped({product(shape.first(axis)), product(shape.subspan(axis))});
}

Tensor reshape(const Node& node) {
  const Tensor& x = node.input(0);
  const Integers wanted = node.integer_input(1, "shape");
  Integers dimensions = wanted;
  if (!node.flag("allowzero")) {
    for (Index i = 0; i < std::min<std::size_t>(x.rank(), wanted.size()); ++i) {
      if (wanted[i] == 0) dimensions[i] = x.shape()[i];
    }
  }
  if (const auto open = std::ranges::find(dimensions, -1); open != dimensions.end()) {
    *open = 1;
    const Index rest = product(checked_shape(dimensions, x.size()));
    if (rest == 0 || x.size() % rest != 0) refuse("cannot reshape ", x.shape(), " to ", wanted);
    *open = x.size() / rest;
  }
  return x.reshaped(checked_shape(dimensions, x.size()));
}

Tensor squeeze(const Node& node) {
  const Tensor& x = node.input(0);
  const auto axes = wrapped_axes(node.listed("axes", 1).value_or(Integers{}), x.rank());
  Shape shape;
  for (Index axis = 0; axis < x.rank(); ++axis) {
    const Index size = x.shape()[axis];
    const bool removed = axes.empty() ? size == 1 : std::ranges::contains(axes, axis);
    if (removed && size != 1) refuse("cannot remove axis ", axis, " of ", x.shape());
    if (!removed) shape.push_back(size);
  }
  return x.reshaped(shape);
}

Tensor unsqueeze(const Node& node) {
  const Tensor& x = node.input(0);
  const auto given = node.listed("axes", 1);
  if (!given || given->size() > limits::rank) refuse("needs up to ", limits::rank, " axes");
  auto axes = wrapped_axes(*given, x.rank() + static_cast<Index>(given->size()));
  std::ranges::sort(axes);
  Shape shape = x.shape();
  for (const Index axis : axes) shape.insert(shape.begin() + axis, 1);
  return x.reshaped(shape);
}

Tensor transpose(const Node& node) {
  const Tensor& x = node.input(0);
  std::vector<Index> order = first_indices(x.rank());
  std::ranges::reverse(order);
  if (node.has("perm")) order = wrapped_axes(node.integers("perm"), x.rank());
  if (order.size() != x.rank()) refuse("has perm ", order, " for shape ", x.shape());
  return x.transposed(order);
}

Tensor expand(const Node& node) {
  const Tensor& x = node.input(0);
  return x.broadcast(broadcast_shape(x.shape(), checked_shape(node.integer_input(1, "shape"), x.size())));
}

Tensor concat(const Node& node) {
  const std::vector<Tensor> parts = node.inputs();
  const Type type = parts.front().type();
  if (!std::ranges::all_of(parts, [&](const Tensor& part) { return part.type() == type; })) {
    refuse("mixes tensors of different element types");
  }
  return concatenate(parts, wrapped(node.integer("axis"), parts.front().rank()));
}

std::vector<Tensor> split(const Node& node) {
  const Tensor& x = node.input(0);
  const Index axis = wrapped(node.integer("axis", 0), x.rank());
  const std::int64_t length = x.shape()[axis];
  const std::int64_t count = node.output_count();
  if (node.integer("num_outputs", count) != count) refuse("has a num_outputs unlike its ", count, " outputs");
  Integers sizes = node.listed("split", 1).value_or(Integers{});
  if (sizes.empty()) {
    sizes.assign(count, (length + count - 1) / count);
    sizes.back() = length - (sizes.front() * (count - 1));
  }
  const bool fits = std::ranges::all_of(sizes, [&](std::int64_t size) { return size >= 0 && size <= length; });
  if (!fits || std::ssize(sizes) != count || std::reduce(sizes.begin(), sizes.end()) != length) {
    refuse("cannot cut axis ", axis, " of ", x.shape(), " into ", count, " parts of sizes ", sizes);
  }
  std::vector<Tensor> parts;
  Index start = 0;
  for (const std::int64_t size : sizes) {
    parts.push_back(slice(x, axis, start, static_cast<Index>(size)));
    start += static_cast<Index>(size);
  }
  return parts;
}

Index block_size(const Node& node) {
  const std::int64_t size = node.integer("blocksize");
  if (node.input(0).rank() != 4 || size < 1) refuse("needs four axes and a positive blocksize");
  return checked_shape({size, size}).front();
}

Tensor depth_to_space(const Node& node) {
  const Index block = block_size(node);
  const Tensor& x = node.input(0);
  const Shape& s = x.shape();
  const Index channels = s[1] / (block * block);
  const Tensor blocks = node.choice("mode", {"DCR", "CRD"}) == "DCR"
                            ? x.reshaped({s[0], block, block, channels, s[2], s[3]}).transposed({0, 3, 4, 1, 5, 2})
                            : x.reshaped({s[0], channels, block, block, s[2], s[3]}).transposed({0, 1, 4, 2, 5, 3});
  return blocks.reshaped({s[0], channels, s[2] * block, s[3] * block});
}

Tensor space_to_depth(const Node& node) {
  const Index block = block_size(node);
  const Tensor& x = node.input(0);
  const Shape& s = x.shape();
  const Tensor blocks = x.reshaped({s[0], s[1], s[2] / block, block, s[3] / block, block});
  return blocks.transposed({0, 3, 5, 1, 2, 4}).reshaped({s[0], s[1] * block * block, s[2] / block, s[3] / block});
}

constexpr auto operators = std::to_array<Operator>({
    {"Identity", 1, "", identity},
    {"Dropout", 3, "ratio seed", dropout, "Inference mode. The mask must be unused."},
    {"Flatten", 1, "axis", flatten},
    {"Reshape", 2, "allowzero", reshape},
    {"Squeeze", 2, "axes", squeeze},
    {"Unsqueeze", 2, "axes", unsqueeze},
    {"Transpose", 1, "perm", transpose},
    {"Expand", 2, "", expand},
    {"Concat", Operator::any_number, "axis", concat},
    {"Split", 2, "axis num_outputs split", split},
    {"DepthToSpace", 1, "blocksize mode", depth_to_space},
    {"SpaceToDepth", 1, "blocksize", space_to_depth},
});

}  // namespace

Family layout_operators() { return {.title = "Layout", .operators = operators}; }

}  // namespace polycert::onnx
