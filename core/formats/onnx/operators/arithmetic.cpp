#include <algorithm>
#include <array>

#include "formats/onnx/algebra.hpp"
#include "formats/onnx/groups.hpp"
#include "formats/onnx/operator_table.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

template <Tensor (*Function)(Builder&, const Tensor&, const Tensor&)>
Tensor binary(const Node& node) {
  return Function(node.builder(), node.input(0), node.input(1));
}

Tensor negation(const Node& node) { return negate(node.builder(), node.input(0)); }

/// Operands broadcast together, with the elements that meet in one result side by side.
struct Stack {
  Tensor elements;
  Groups groups;
};

Stack stacked(Builder& builder, std::vector<Tensor> operands) {
  Shape shape;
  Type type = operands.front().type();
  for (const Tensor& operand : operands) {
    shape = broadcast_shape(shape, operand.shape());
    type = common_type(operand, operands.front().retyped(type));
  }
  for (Tensor& operand : operands) {
    operand = operand.broadcast(shape).retyped(type);
    builder.spend(operand.size());
    operand = operand.reshaped({operand.size(), 1});
  }
  const Tensor elements = concatenate(operands, 1);
  return {.elements = elements, .groups = Groups::runs(shape, elements.size())};
}

Tensor sum_all(const Node& node) {
  const Stack stack = stacked(node.builder(), node.inputs());
  return sum_over(node.builder(), stack.elements, stack.groups);
}

Tensor mean_all(const Node& node) {
  const auto [elements, groups] = stacked(node.builder(), node.inputs());
  return mean_over(node.builder(), elements, groups);
}

bool is_exact_number(const Tensor& x) {
  return x.is_exact() && std::ranges::none_of(x.values(), [](double value) { return std::isnan(value); });
}

/// min(max(x, lower), upper) for exact bounds.
Tensor clipped(Builder& builder, const Tensor& x, const Tensor& lower, const Tensor& upper) {
  const Shape shape = broadcast_shape(x.shape(), broadcast_shape(lower.shape(), upper.shape()));
  const Tensor lows = lower.broadcast(shape);
  const Tensor highs = upper.broadcast(shape);
  const auto function = [&](Index i) -> Activation {
    const double high = highs.values()[i];
    const double low = std::min(lows.values()[i], high);
    if (low == infinity || high == -infinity) refuse("gives an infinite result");
    if (low == 0 && high == infinity) return {.kind = Activation::Kind::relu};
    return {.kind = Activation::Kind::clip, .a = low, .b = high};
  };
  return apply_each(builder, function, x.broadcast(shape));
}

template <bool Greatest>
Tensor extreme(Builder& builder, std::vector<Tensor> operands) {
  if (operands.size() == 2) {
    if (operands[0].is_constant()) std::swap(operands[0], operands[1]);
    const Tensor& x = operands[0];
    const Tensor& bound = operands[1];
    if (!x.is_constant() && is_exact_number(bound)) {
      const Tensor none = Tensor::scalar(Greatest ? infinity : -infinity, common_type(x, bound));
      return Greatest ? clipped(builder, x, bound, none) : clipped(builder, x, none, bound);
    }
  }
  const Stack stack = stacked(builder, std::move(operands));
  return (Greatest ? maximum_over : minimum_over)(builder, stack.elements, stack.groups);
}

template <bool Greatest>
Tensor extreme_of_inputs(const Node& node) {
  return extreme<Greatest>(node.builder(), node.inputs());
}

Tensor clip(const Node& node) {
  Builder& builder = node.builder();
  Tensor x = node.input(0);
  const auto bound = [&](Index i, std::string_view name, float none) {
    return node.has_input(i) ? node.input(i).reshaped({}) : Tensor::scalar(node.real(name, none), x.type());
  };
  const Tensor lower = bound(1, "min", -std::numeric_limits<float>::infinity());
  const Tensor upper = bound(2, "max", std::numeric_limits<float>::infinity());
  if (!x.is_constant() && is_exact_number(lower) && is_exact_number(upper)) return clipped(builder, x, lower, upper);
  if (!lower.is_all(-infinity)) x = extreme<true>(builder, {x, lower});
  return upper.is_all(infinity) ? x : extreme<false>(builder, {x, upper});
}

Tensor converted(const Node& node, Type type) {
  const Tensor& x = node.input(0);
  if (x.type() == type) return x;
  if (x.is_constant() && type == Type::float64 && x.type() == Type::float32) return x.retyped(type);
  if (x.is_constant()) return map_constant(x, type, [&](Number number) { return cast(number, type); });
  if (!is_floating(type)) refuse("to integers is supported only for constants, not for values computed from the input");
  if (type == Type::float64) return x.retyped(type);
  return scale(node.builder(), x, Tensor::scalar(1, type), Tensor::scalar(0, type), 1);
}

Tensor cast_to(const Node& node) { return converted(node, type_numbered(node.integer("to"))); }
Tensor cast_like(const Node& node) { return converted(node, node.input(1).type()); }

constexpr auto operators = std::to_array<Operator>({
    {"Add", 2, "", binary<add>},
    {"Sub", 2, "", binary<subtract>},
    {"Mul", 2, "", binary<multiply>, "Either operand may be the constant, or neither."},
    {"Div", 2, "", binary<divide>, "Either operand may be the constant, or neither."},
    {"Neg", 1, "", negation},
    {"Sum", Operator::any_number, "", sum_all},
    {"Mean", Operator::any_number, "", mean_all},
    {"Max", Operator::any_number, "", extreme_of_inputs<true>},
    {"Min", Operator::any_number, "", extreme_of_inputs<false>},
    {"Clip", 3, "max min", clip},
    {"Cast", 1, "round_mode saturate to", cast_to, "Between float32 and float64. Constants also to and from integers."},
    {"CastLike", 2, "round_mode saturate", cast_like, "As `Cast`."},
});

}  // namespace

Family arithmetic_operators() { return {.title = "Arithmetic", .operators = operators}; }

}  // namespace polycert::onnx
