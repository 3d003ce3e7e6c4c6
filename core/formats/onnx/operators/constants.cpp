#include <algorithm>
#include <array>

#include "formats/onnx/algebra.hpp"
#include "formats/onnx/limits.hpp"
#include "formats/onnx/operator_table.hpp"

namespace polycert::onnx {
namespace {

Tensor constant(const Node& node) {
  if (node.has("value_float")) {
    return Tensor::scalar(node.real("value_float", std::numeric_limits<float>::infinity()), Type::float32);
  }
  if (node.has("value_floats")) return node.reals("value_floats");
  if (node.has("value_int")) return Tensor::list({node.integer("value_int")}).reshaped({});
  if (node.has("value_ints")) return Tensor::list(node.integers("value_ints"));
  return node.tensor("value");
}

Tensor constant_of_shape(const Node& node) {
  const Tensor value = node.has("value") ? node.tensor("value").reshaped({}) : Tensor::scalar(0, Type::float32);
  return value.broadcast(checked_shape(node.integer_input(0, "shape")));
}

Tensor shape_of(const Node& node) {
  const Shape& shape = node.input(0).shape();
  const std::int64_t rank = std::ssize(shape);
  const auto place = [&](std::int64_t i) { return std::clamp<std::int64_t>(i < 0 ? i + rank : i, 0, rank); };
  const std::int64_t start = place(node.integer("start", 0));
  const std::int64_t end = std::max(start, place(node.integer("end", rank)));
  return Tensor::list(
      {std::next(shape.begin(), static_cast<int>(start)), std::next(shape.begin(), static_cast<int>(end))});
}

Tensor size_of(const Node& node) { return Tensor::scalar(node.input(0).size(), Type::int64); }

Tensor range(const Node& node) {
  const Type type = node.input(0).type();
  const Number start{node.scalar(0, "start")};
  const Number step{node.scalar(2, "delta")};
  const Type counting = is_floating(type) ? type : Type::float64;
  const Number steps = divide(add({node.scalar(1, "limit")}, -start, counting), step, counting);
  const double count = step_of([](double x) { return std::ceil(x); }, steps).value;
  const auto size = static_cast<Index>(std::clamp<double>(count, 0, limits::computed_elements + 1));
  // Runtimes either add the step again and again, or multiply it.
  Number running = start;
  return Tensor::generate({size}, type, [&](Index i) {
    if (i > 0) running = add(running, step, type);
    const Number direct = add(start, multiply({static_cast<double>(i)}, step, type), type);
    return Element::constant({direct.value, hull(direct.range(), running.range()).reach_from(direct.value)});
  });
}

Number truth(bool holds) { return {holds ? 1.0 : 0.0}; }

template <class Relation>
Tensor comparison(const Node& node) {
  return fold(node.constant(0, "operands"), node.constant(1, "operands"), Type::boolean,
              [](Number a, Number b, Type) { return truth(Relation{}(compare(a, b), 0)); });
}

template <class Connective>
Tensor logic(const Node& node) {
  return fold(node.exact(0, "operands"), node.exact(1, "operands"), Type::boolean,
              [](Number a, Number b, Type) { return truth(Connective{}(a.value != 0, b.value != 0)); });
}

Tensor negation(const Node& node) {
  return map_constant(node.exact(0, "operands"), Type::boolean, [](Number x) { return truth(x.value == 0); });
}

Tensor stepped(const Node& node, double (*step)(double)) {
  const Tensor& x = node.constant(0, "operands");
  return map_constant(x, x.type(), [&](Number number) { return step_of(step, number); });
}

Tensor floor(const Node& node) {
  return stepped(node, [](double x) { return std::floor(x); });
}
Tensor ceiling(const Node& node) {
  return stepped(node, [](double x) { return std::ceil(x); });
}
Tensor round(const Node& node) {
  return stepped(node, [](double x) { return std::nearbyint(x); });
}

/// With the sign of the dividend, or else of the divisor.
template <bool LikeDividend>
Number remainder(Number a, Number b, Type type) {
  const Number rest = add(a, -multiply(divide(a, b, type), b, type), type);
  return LikeDividend || rest.value * b.value >= 0 ? rest : add(rest, b, type);
}

Tensor modulo(const Node& node) {
  const Type type = common_type(node.exact(0, "operands"), node.exact(1, "operands"));
  if (is_floating(type)) refuse("is supported only for integers, such as shapes");
  return fold(node.input(0), node.input(1), type, node.flag("fmod") ? remainder<true> : remainder<false>);
}

/// See `parse_model` for the inputs.
std::vector<Tensor> branch(const Node& node) {
  const Index first = node.scalar(0, "condition") != 0 ? 1 : 1 + node.output_count();
  std::vector<Tensor> outputs;
  for (Index i = first; i < first + node.output_count(); ++i) {
    if (!node.has_input(i)) refuse("takes a branch that cannot be read");
    outputs.push_back(node.input(i));
  }
  return outputs;
}

constexpr std::string_view constants_only = "Constants only.";

constexpr auto operators = std::to_array<Operator>({
    {"Constant", 0, "value value_float value_floats value_int value_ints", constant},
    {"ConstantOfShape", 1, "value", constant_of_shape},
    {"Shape", 1, "end start", shape_of},
    {"Size", 1, "", size_of},
    {"Range", 3, "stash_type", range, constants_only},
    {"Equal", 2, "", comparison<std::equal_to<>>, constants_only},
    {"Less", 2, "", comparison<std::less<>>, constants_only},
    {"LessOrEqual", 2, "", comparison<std::less_equal<>>, constants_only},
    {"Greater", 2, "", comparison<std::greater<>>, constants_only},
    {"GreaterOrEqual", 2, "", comparison<std::greater_equal<>>, constants_only},
    {"And", 2, "", logic<std::logical_and<>>, constants_only},
    {"Or", 2, "", logic<std::logical_or<>>, constants_only},
    {"Xor", 2, "", logic<std::not_equal_to<>>, constants_only},
    {"Not", 1, "", negation, constants_only},
    {"Floor", 1, "", floor, constants_only},
    {"Ceil", 1, "", ceiling, constants_only},
    {"Round", 1, "", round, constants_only},
    {"If", Operator::any_number, "else_branch then_branch", branch, "Constant conditions."},
    {"Mod", 2, "fmod", modulo, "Integer constants only."},
});

}  // namespace

Family constant_operators() { return {.title = "Constants and shape arithmetic", .operators = operators}; }

}  // namespace polycert::onnx
