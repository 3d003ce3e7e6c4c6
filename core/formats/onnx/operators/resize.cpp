#include <algorithm>
#include <array>

#include "formats/onnx/limits.hpp"
#include "formats/onnx/operator_table.hpp"
#include "formats/onnx/views.hpp"

// The specification finds the nearest pixel in exact arithmetic and runtimes in float32. Both are
// computed here, and a model on which they differ is refused.

namespace polycert::onnx {
namespace {

/// One axis: `input` slices become `output`, scaled by numerator / denominator.
struct Scaling {
  Index input;
  Index output;
  double numerator;
  double denominator = 1;
};

struct Sampling {
  std::string_view transformation = "asymmetric";
  std::string_view rounding = "floor";

  template <class T>
  [[nodiscard]] T coordinate(const Scaling& axis, Index at) const {
    const auto x = static_cast<T>(at);
    const auto input = static_cast<T>(axis.input);
    const auto output = static_cast<T>(axis.output);
    const T scale = static_cast<T>(axis.numerator) / static_cast<T>(axis.denominator);
    const auto unscaled = [&](T y) -> T {
      return std::is_same_v<T, float> ? y / scale : static_cast<T>(y * axis.denominator / axis.numerator);
    };
    constexpr T half = 0.5;
    if (transformation == "asymmetric") return unscaled(x);
    if (transformation == "tf_half_pixel_for_nn") return unscaled(x + half);
    if (axis.output == 1 && (transformation == "align_corners" || transformation == "pytorch_half_pixel")) return 0;
    if (transformation == "align_corners") return x * (input - 1) / (output - 1);
    return unscaled(x + half) - half;
  }

  [[nodiscard]] Index nearest(const Scaling& axis, double x) const {
    double whole = std::floor(x);
    if (rounding == "ceil") whole = std::ceil(x);
    if (rounding == "round_prefer_floor") whole = std::ceil(x - 0.5);
    if (rounding == "round_prefer_ceil") whole = std::floor(x + 0.5);
    return static_cast<Index>(std::clamp(whole, 0.0, axis.input - 1.0));
  }

  [[nodiscard]] std::vector<Index> picks(const Scaling& axis) const {
    std::vector<Index> result = first_indices(axis.output);
    if (axis.numerator == axis.denominator) return result;
    for (Index at = 0; at < axis.output; ++at) {
      result[at] = nearest(axis, coordinate<double>(axis, at));
      if (result[at] != nearest(axis, coordinate<float>(axis, at))) {
        refuse("from ", axis.input, " to ", axis.output,
               " lands between two pixels, where runtimes differ; use a whole factor");
      }
    }
    return result;
  }
};

/// Linear interpolation along one axis. Only with a power of two are the weights the same in every runtime.
Tensor interpolated(Builder& builder, const Tensor& x, Index axis, const Sampling& sampling, const Scaling& scaling) {
  const double factor = scaling.numerator / scaling.denominator;
  if (factor == 1) return x;
  constexpr double most_factor = 64;
  const bool is_exact = factor > 1 && factor <= most_factor && factor == std::exp2(std::ilogb(factor));
  if (!is_exact || sampling.transformation == "align_corners") {
    refuse(
        "in mode \"linear\" can only enlarge by 2, 4, 8, up to 64, without align_corners; or export with \"nearest\"");
  }
  const AxisSplit split(x.shape(), axis);
  const Tensor source = builder.without_constants(x.is_constant() ? builder.copy(x) : x);
  Shape shape = x.shape();
  shape[axis] = scaling.output;
  const Index size = product(checked_shape({shape.begin(), shape.end()}));
  Rows rows(builder);
  for (Index i = 0; i < size; ++i) {
    const Index run = i / split.inner;
    const double at = std::clamp(sampling.coordinate<double>(scaling, run % scaling.output), 0.0, split.length - 1.0);
    const double share = at - std::floor(at);
    const Index from =
        (((run / scaling.output * split.length) + static_cast<Index>(at)) * split.inner) + (i % split.inner);
    rows.add(source[from], {1 - share});
    if (share > 0) rows.add(source[from + split.inner], {share});
    rows.end_row();
  }
  // As a + t (b - a), a's roundings count in full, though its weight may be as small as 1 / (2 factor).
  return rows.finish(shape, x.type(), static_cast<Index>(6 * factor));
}

Scaling by_factor(Index input, double factor) {
  const double output = std::floor(input * factor);
  if (!(output >= 1 && output <= limits::computed_elements)) {
    refuse("has a scale that leaves no elements, or more than the limit of ", limits::computed_elements);
  }
  // Runtimes skip an axis whose size stays the same, where the specification would shift it.
  const bool skipped = output == input && factor != 1;
  if (skipped || output != std::floor(static_cast<float>(input) * static_cast<float>(factor))) {
    refuse("scales ", input, " by a factor on which runtimes differ; export with sizes");
  }
  return {.input = input, .output = static_cast<Index>(output), .numerator = factor};
}

Scaling to_size(Index input, std::int64_t size) {
  const Index output = checked_shape({size}).front();
  if (input == 0 || output == 0) refuse("has an empty input or output");
  return {.input = input,
          .output = output,
          .numerator = static_cast<double>(output),
          .denominator = static_cast<double>(input)};
}

Tensor resampled(const Node& node, const Sampling& sampling, const std::vector<Index>& axes, std::size_t given,
                 const std::function<Scaling(Index length, std::size_t i)>& scaling) {
  if (given != axes.size()) refuse("has ", given, " scales or sizes for ", axes.size(), " axes");
  Tensor x = node.input(0);
  const bool is_linear = node.choice("mode", {"nearest", "linear"}) == "linear";
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const Scaling along = scaling(x.shape()[axes[i]], i);
    x = is_linear ? interpolated(node.builder(), x, axes[i], sampling, along)
                  : select(x, axes[i], sampling.picks(along));
    node.builder().spend(x.size());
  }
  return x;
}

Tensor upsample(const Node& node) {
  const Tensor scales = node.has("scales") ? node.reals("scales") : node.exact(1, "scales");
  return resampled(node, {}, first_indices(node.input(0).rank()), scales.size(), [&](Index length, std::size_t i) {
    if (scales.values()[i] < 1)
      refuse("shrinks, which runtimes do differently before opset 11; export with a later one");
    return by_factor(length, scales.values()[i]);
  });
}

Tensor resize(const Node& node) {
  if (node.opset() < 11) return upsample(node);
  const Sampling sampling{
      .transformation =
          node.choice("coordinate_transformation_mode",
                      {"half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric", "tf_half_pixel_for_nn"}),
      .rounding = node.choice("nearest_mode", {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"})};
  const Index rank = node.input(0).rank();
  const auto axes = node.has("axes") ? wrapped_axes(node.integers("axes"), rank) : first_indices(rank);
  if (node.has_input(2) && node.input(2).size() > 0) {
    if (node.has_input(3) && node.input(3).size() > 0) refuse("has both scales and sizes");
    const auto scales = node.exact(2, "scales").values();
    return resampled(node, sampling, axes, scales.size(),
                     [&](Index length, std::size_t i) { return by_factor(length, scales[i]); });
  }
  std::ignore = node.choice("keep_aspect_ratio_policy", {"stretch"});
  const Integers sizes = node.integer_input(3, "sizes");
  return resampled(node, sampling, axes, sizes.size(),
                   [&](Index length, std::size_t i) { return to_size(length, sizes[i]); });
}

void require_known_mode(const Node& node) {
  std::ignore = node.opset() < 11 ? node.choice("mode", {"nearest"}) : node.choice("mode", {"nearest", "linear"});
  if (node.flag("antialias")) refuse("with antialias is not supported");
}

constexpr auto operators = std::to_array<Operator>({
    {"Resize", 4,
     "antialias axes coordinate_transformation_mode cubic_coeff_a exclude_outside extrapolation_value "
     "keep_aspect_ratio_policy mode nearest_mode",
     resize,
     "Without cropping. Mode `nearest`, unless float32 and exact arithmetic pick different pixels. From opset 11, also "
     "`linear`, enlarging by a power of two without `align_corners`.",
     require_known_mode},
    {"Upsample", 2, "mode scales", upsample, "Mode `nearest`.", require_known_mode},
});

}  // namespace

Family resize_operators() { return {.title = "Resizing", .operators = operators}; }

}  // namespace polycert::onnx
