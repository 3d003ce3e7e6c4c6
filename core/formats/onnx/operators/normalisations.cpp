#include <array>

#include "formats/onnx/algebra.hpp"
#include "formats/onnx/groups.hpp"
#include "formats/onnx/operator_table.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

using Kind = Activation::Kind;

/// The shape in which one number for each channel broadcasts against `x`.
Shape channel_shape(const Tensor& x) {
  if (x.rank() < 2) refuse("needs a batch and channels, not shape ", x.shape());
  Shape shape(x.rank() - 1, 1);
  shape.front() = x.shape()[1];
  return shape;
}

/// A runtime may multiply by the scale and divide by the deviation in separate steps. Neither may be more
/// extreme than this, which is the room that the engine leaves below overflow.
constexpr double headroom = folded_factor_room;

/// scale / sqrt(variance + epsilon) in exact arithmetic.
Number normalising_factor(Number scale, Number variance, double epsilon, Type type) {
  const Interval square = (variance.range() + Interval::point(epsilon)).widened(2 * precision_of(type).tiny);
  const bool ordinary = variance.value >= 0 && epsilon >= 0 && square.lower >= 1 / (headroom * headroom) &&
                        square.upper <= headroom * headroom && scale.range().magnitude() <= headroom;
  if (!ordinary) refuse("has a variance or a scale that is negative, zero or extreme");
  const Interval factor = scale.range() / Interval{down(std::sqrt(square.lower)), up(std::sqrt(square.upper))};
  const double nominal = scale.value / std::sqrt(variance.value + epsilon);
  return scale.is_exactly(0) ? Number{} : Number{nominal, factor.reach_from(nominal)};
}

/// Subtracts the mean, then scales and shifts. One layer would let the mean and the shift cancel unseen.
Tensor batch_normalization(const Node& node) {
  const Tensor& x = node.input(0);
  const Shape shape = channel_shape(x);
  const auto per_channel = [&](Index i) { return node.constant(i, "statistics").reshaped(shape); };
  const Tensor scales = per_channel(1);
  const Tensor variances = per_channel(4);
  const Type type = common_type(x, scales);
  // What the first step loses to underflow, the second may magnify.
  const Tensor shifts = map_constant(per_channel(2), type, [&](Number shift) {
    return Number{shift.value, add_up(shift.radius, 2 * headroom * precision_of(type).tiny)};
  });
  const double epsilon = node.real("epsilon", 1e-5F);
  const Tensor factors = Tensor::generate(shape, type, [&](Index i) {
    return Element::constant(normalising_factor(scales[i].number, variances[i].number, epsilon, type));
  });
  // The sum under the root, the root, its reciprocal, the second factor, and two for regrouping the mean.
  constexpr Index extra_roundings = 6;
  return scale(node.builder(), subtract(node.builder(), x, per_channel(3)), factors, shifts, extra_roundings);
}

void require_inference(const Node& node) {
  if (node.flag("training_mode") || node.output_count() > 1) refuse("is in training mode; export after model.eval()");
  if (!node.flag("spatial", true)) refuse("with spatial 0 is not supported");
}

/// The mean of each row of a matrix, as a column.
Tensor row_means(Builder& builder, const Tensor& rows) {
  return mean_over(builder, rows, Groups::runs({rows.shape()[0], 1}, rows.size()));
}

Tensor mean_squares(Builder& builder, const Tensor& rows) {
  return row_means(builder, apply(builder, {.kind = Kind::power, .a = 2}, rows));
}

/// A runtime may scale a value and the mean apart and subtract last, which costs a few roundings of each.
Tensor deviations_of(Builder& builder, const Tensor& rows) {
  constexpr Index extra_roundings = 6;
  const Tensor means = row_means(builder, rows).broadcast(rows.shape());
  Rows differences(builder);
  for (Index i = 0; i < rows.size(); ++i) {
    differences.add(rows[i]);
    differences.add(means[i], {-1});
    differences.end_row();
  }
  return differences.finish(rows.shape(), rows.type(), extra_roundings);
}

/// The first input in `count` equal runs, each less its mean if `centres`, and over its deviation from that.
Tensor standardised(const Node& node, Index count, bool centres) {
  Builder& builder = node.builder();
  const Tensor& x = node.input(0);
  if (x.size() == 0) refuse("reads a tensor of shape ", x.shape(), ", which is empty");
  const Tensor rows = Tensor::neurons_of(builder.materialise(x), {count, x.size() / count}, x.type());
  const Tensor deviations = centres ? deviations_of(builder, rows) : rows;
  const double epsilon = node.real("epsilon", 1e-5F);
  if (epsilon < 0) refuse("has a negative epsilon");
  Tensor variances = add(builder, mean_squares(builder, deviations), Tensor::scalar(epsilon, x.type()));
  if (centres)
    variances = add(builder, variances, variance_doubt(builder, rows, Groups::runs({count, 1}, rows.size())));
  const Tensor factors = apply(builder, {.kind = Kind::power, .a = -0.5}, variances);
  return multiply(builder, deviations, factors).reshaped(x.shape());
}

/// `x` times the second input, plus any third. Those are first given the shape `shape`, if there is one.
Tensor scaled_and_shifted(const Node& node, const Tensor& x, const std::optional<Shape>& shape = {}) {
  const auto operand = [&](Index i, std::string_view role) {
    return shape ? node.constant(i, role).reshaped(*shape) : node.constant(i, role);
  };
  const Tensor scales = map_constant(operand(1, "scale"), x.type(), [](Number factor) {
    if (!(factor.range().magnitude() <= headroom)) refuse("has a scale that is extreme");
    return factor;
  });
  // A runtime may divide the scale by the deviation first. What that loses to underflow, a value magnifies.
  const double loss = headroom * headroom * precision_of(x.type()).tiny;
  const Tensor shifts = map_constant(node.has_input(2) ? operand(2, "bias") : Tensor::scalar(0, x.type()), x.type(),
                                     [&](Number shift) { return Number{shift.value, add_up(shift.radius, loss)}; });
  constexpr Index extra_roundings = 2;
  return scale(node.builder(), x, scales.broadcast(x.shape()), shifts, extra_roundings);
}

void require_own_type(const Node& node) {
  if (type_numbered(node.integer("stash_type", 1)) == node.input(0).type()) return;
  refuse("with a stash_type unlike its input's type is not supported");
}

template <bool Centres>
Tensor layer_normalization(const Node& node) {
  require_own_type(node);
  const Tensor& x = node.input(0);
  const AxisSplit split(x.shape(), wrapped(node.integer("axis", -1), x.rank()));
  return scaled_and_shifted(node, standardised(node, split.outer, Centres));
}

Tensor instance_normalization(const Node& node) {
  const Tensor& x = node.input(0);
  const Shape shape = channel_shape(x);
  return scaled_and_shifted(node, standardised(node, x.shape()[0] * x.shape()[1], true), shape);
}

Tensor group_normalization(const Node& node) {
  if (node.opset() < 21) refuse("was defined wrongly before opset 21; export with that or a later one");
  require_own_type(node);
  const Tensor& x = node.input(0);
  const Shape shape = channel_shape(x);
  const std::int64_t groups = node.integer("num_groups");
  if (groups < 1 || shape.front() % groups != 0) refuse("has ", groups, " groups for ", shape.front(), " channels");
  return scaled_and_shifted(node, standardised(node, x.shape()[0] * static_cast<Index>(groups), true), shape);
}

constexpr auto operators = std::to_array<Operator>({
    {"BatchNormalization", 5, "epsilon momentum spatial training_mode", batch_normalization, "Inference mode.",
     require_inference},
    {"LayerNormalization", 3, "axis epsilon stash_type", layer_normalization<true>,
     "The statistics must be unused. A proof covers a variance that is taken in two passes, by Welford's method, or as "
     "a difference of squares."},
    {"InstanceNormalization", 3, "epsilon", instance_normalization, "As `LayerNormalization`, for each channel."},
    {"GroupNormalization", 3, "epsilon num_groups stash_type", group_normalization,
     "As `LayerNormalization`, for each group. From opset 21."},
    {"RMSNormalization", 2, "axis epsilon stash_type", layer_normalization<false>},
});

}  // namespace

Family normalisation_operators() { return {.title = "Normalisation", .operators = operators}; }

}  // namespace polycert::onnx
