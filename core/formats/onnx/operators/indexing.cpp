#include <algorithm>
#include <array>

#include "formats/onnx/algebra.hpp"
#include "formats/onnx/operator_table.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

std::vector<Index> axes_or_first(const std::optional<Integers>& axes, std::size_t count, Index rank) {
  return axes ? wrapped_axes(*axes, rank) : first_indices(static_cast<Index>(std::min<std::size_t>(count, rank)));
}

std::vector<Index> slice_picks(std::int64_t start, std::int64_t end, std::int64_t step, std::int64_t length) {
  if (step == 0) refuse("has a step of 0");
  // onnxruntime reads the greatest int32 or int64 as "to the end" even backwards; the specification takes nothing.
  if (step < 0 && end >= std::numeric_limits<std::int32_t>::max()) {
    refuse("steps backwards to the greatest integer, where runtimes differ; end at the least one");
  }
  if (length == 0) return {};
  const std::int64_t last = step > 0 ? length : length - 1;
  start = std::clamp<std::int64_t>(start < 0 ? start + length : start, 0, last);
  end = std::clamp<std::int64_t>(end < 0 ? end + length : end, step > 0 ? 0 : -1, last);
  std::vector<Index> picks;
  for (std::int64_t i = start; step > 0 ? i < end : i > end; i += step) picks.push_back(static_cast<Index>(i));
  return picks;
}

Tensor strided_slice(const Node& node) {
  Tensor x = node.input(0);
  const Integers starts = node.listed("starts", 1).value_or(Integers{});
  const Integers ends = node.listed("ends", 2).value_or(Integers{});
  const auto axes = axes_or_first(node.listed("axes", 3), starts.size(), x.rank());
  const Integers steps = node.listed("steps", 4).value_or(Integers(starts.size(), 1));
  if (starts.size() != axes.size() || ends.size() != axes.size() || steps.size() != axes.size()) {
    refuse("needs as many starts, ends and steps as axes");
  }
  for (std::size_t i = 0; i < axes.size(); ++i) {
    x = select(x, axes[i], slice_picks(starts[i], ends[i], steps[i], x.shape()[axes[i]]));
  }
  return x;
}

Tensor gather(const Node& node) {
  const Tensor& x = node.input(0);
  const Index axis = wrapped(node.integer("axis", 0), x.rank());
  std::vector<Index> picks;
  for (const std::int64_t i : node.integer_input(1, "indices")) picks.push_back(wrapped(i, x.shape()[axis], "index"));
  Shape shape = x.shape();
  const Shape& inserted = node.input(1).shape();
  shape.insert(shape.erase(shape.begin() + axis), inserted.begin(), inserted.end());
  return select(x, axis, picks).reshaped(shape);
}

Tensor gather_elements(const Node& node) {
  const Tensor& x = node.input(0);
  const Index axis = wrapped(node.integer("axis", 0), x.rank());
  const Integers indices = node.integer_input(1, "indices");
  const Shape& shape = node.input(1).shape();
  if (shape.size() != x.rank()) refuse("has indices of shape ", shape, " for shape ", x.shape());
  return Tensor::generate(shape, x.type(), [&](Index i) {
    Index from = 0;
    for (Index k = x.rank(), rest = i, stride = 1; k-- > 0; rest /= shape[k], stride *= x.shape()[k]) {
      from += stride * wrapped(k == axis ? indices[i] : rest % shape[k], x.shape()[k], "index");
    }
    return x[from];
  });
}

/// The sub-tensors of the first input that the second input's tuples of indices name.
struct Blocks {
  std::vector<Index> numbers;  ///< In row-major order over the indexed axes.
  Index size;                  ///< Of each block.
  Shape shape;                 ///< Of all the named blocks together.

  explicit Blocks(const Node& node) : shape(node.input(1).shape()) {
    const std::span whole = node.input(0).shape();
    const Integers indices = node.integer_input(1, "indices");
    if (shape.empty() || shape.back() == 0 || shape.back() > whole.size()) refuse("has indices of shape ", shape);
    const Index depth = shape.back();
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (i % depth == 0) numbers.push_back(0);
      numbers.back() = (numbers.back() * whole[i % depth]) + wrapped(indices[i], whole[i % depth], "index");
    }
    size = product(whole.subspan(depth));
    shape.pop_back();
    shape.insert(shape.end(), whole.begin() + depth, whole.end());
  }
};

Tensor gather_nd(const Node& node) {
  const Tensor& x = node.input(0);
  const Blocks blocks(node);
  return Tensor::generate(blocks.shape, x.type(), [&](Index i) {
    return x[(blocks.numbers[i / blocks.size] * blocks.size) + (i % blocks.size)];
  });
}

Tensor scatter_nd(const Node& node) {
  const Tensor& x = node.input(0);
  const Tensor& updates = node.input(2);
  const Blocks blocks(node);
  if (updates.shape() != blocks.shape) refuse("has updates of shape ", updates.shape(), ", not ", blocks.shape);
  if (x.size() == 0) return x;
  std::vector<Index> update_of(x.size() / blocks.size, outside);
  for (Index i = 0; i < blocks.numbers.size(); ++i) {
    if (update_of[blocks.numbers[i]] != outside) refuse("writes one element twice, which has no defined result");
    update_of[blocks.numbers[i]] = i;
  }
  return Tensor::generate(x.shape(), common_type(x, updates), [&](Index i) {
    const Index update = update_of[i / blocks.size];
    return update == outside ? x[i] : updates[(update * blocks.size) + (i % blocks.size)];
  });
}

Tensor where(const Node& node) {
  const Shape shape = broadcast_shape(node.exact(0, "conditions").shape(),
                                      broadcast_shape(node.input(1).shape(), node.input(2).shape()));
  const Tensor conditions = node.input(0).broadcast(shape);
  const Tensor chosen = node.input(1).broadcast(shape);
  const Tensor other = node.input(2).broadcast(shape);
  return Tensor::generate(shape, common_type(chosen, other),
                          [&](Index i) { return conditions[i].is_zero() ? other[i] : chosen[i]; });
}

/// Which of `length` slices lies at `at`, which may be off either end.
Index padded_pick(std::int64_t at, std::int64_t length, std::string_view mode) {
  if (at >= 0 && at < length) return static_cast<Index>(at);
  if (mode == "constant") return outside;
  if (length == 0) refuse("has nothing to pad with");
  if (mode == "edge") return static_cast<Index>(at < 0 ? 0 : length - 1);
  const std::int64_t reflected = at < 0 ? -at : (2 * (length - 1)) - at;
  const std::int64_t pick = mode == "wrap" ? at + (at < 0 ? length : -length) : reflected;
  if (pick < 0 || pick >= length)
    refuse("in mode ", quote(mode), " pads by more than its input, where runtimes differ");
  return static_cast<Index>(pick);
}

Tensor pad(const Node& node) {
  Tensor x = node.input(0);
  const std::string_view mode = node.choice("mode", {"constant", "reflect", "edge", "wrap"});
  const Integers pads = node.listed("pads", 1).value_or(Integers{});
  const auto axes = axes_or_first(node.listed("axes", 3), x.rank(), x.rank());
  if (pads.size() != 2 * axes.size()) refuse("has pads ", pads, " for ", axes.size(), " axes");
  const bool has_filler = node.has_input(2) && node.input(2).size() > 0;
  const Tensor filler = has_filler ? node.input(2).reshaped({}) : Tensor::scalar(node.real("value", 0), x.type());
  const Type type = common_type(x, filler);
  for (std::size_t i = 0; i < axes.size(); ++i) {
    // A negative pad crops, and the other end is then padded from what is left.
    const std::int64_t before = pads[i];
    const std::int64_t after = pads[i + axes.size()];
    const std::int64_t cropped = std::max<std::int64_t>(-before, 0);
    const std::int64_t length = x.shape()[axes[i]] - cropped + std::min<std::int64_t>(after, 0);
    if (length < 0) refuse("has pads ", pads, " that crop more than all of ", x.shape());
    std::vector<Index> picks(checked_shape({x.shape()[axes[i]] + before + after}, x.size()).front());
    for (Index at = 0; at < picks.size(); ++at) {
      const Index pick = padded_pick(at - std::max<std::int64_t>(before, 0), length, mode);
      picks[at] = pick == outside ? outside : pick + static_cast<Index>(cropped);
    }
    x = select(x, axes[i], picks, filler[0]);
    node.builder().spend(x.size());
  }
  if (!is_floating(type) && node.has("value")) refuse("needs floating-point input");
  return x.retyped(type);
}

Tensor tile(const Node& node) {
  Tensor x = node.input(0);
  const Integers repeats = node.integer_input(1, "repeats");
  if (repeats.size() != x.rank()) refuse("has repeats ", repeats, " for shape ", x.shape());
  for (Index axis = 0; axis < x.rank(); ++axis) {
    const Index length = x.shape()[axis];
    std::vector<Index> picks = first_indices(product(checked_shape({repeats[axis], length})));
    for (Index& pick : picks) pick %= length;
    x = select(x, axis, picks);
    node.builder().spend(x.size());
  }
  return x;
}

void require_unbatched(const Node& node) {
  if (node.integer("batch_dims", 0) != 0) refuse("with batch_dims is not supported");
}

void require_no_reduction(const Node& node) { std::ignore = node.choice("reduction", {"none"}); }

constexpr auto operators = std::to_array<Operator>({
    {"Slice", 5, "axes ends starts", strided_slice},
    {"Gather", 2, "axis", gather, "Constant indices."},
    {"GatherElements", 2, "axis", gather_elements, "Constant indices."},
    {"GatherND", 2, "batch_dims", gather_nd, "Constant indices, without batch axes.", require_unbatched},
    {"ScatterND", 3, "reduction", scatter_nd, "Constant, distinct indices, without a reduction.", require_no_reduction},
    {"Where", 3, "", where, "Constant conditions."},
    {"Pad", 4, "mode pads value", pad, "Every mode, reflecting or wrapping at most once. Negative pads crop."},
    {"Tile", 2, "", tile},
});

}  // namespace

Family indexing_operators() { return {.title = "Indexing and padding", .operators = operators}; }

}  // namespace polycert::onnx
