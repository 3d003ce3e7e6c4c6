#include <array>

#include "formats/onnx/algebra.hpp"
#include "formats/onnx/operator_table.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

using Kind = Activation::Kind;

Tensor applied(const Node& node, const Activation& function) { return apply(node.builder(), function, node.input(0)); }

template <Kind Function>
Tensor plain(const Node& node) {
  return applied(node, {.kind = Function});
}

/// A float attribute as a constant of the input's type.
Tensor parameter(const Node& node, std::string_view name, float otherwise) {
  if (!is_floating(node.input(0).type())) refuse("needs floating-point input");
  return Tensor::scalar(node.real(name, otherwise), node.input(0).type());
}

Tensor leaky_relu(const Node& node) {
  return applied(node, {.kind = Kind::leaky_relu, .a = node.real("alpha", 0.01F)});
}
Tensor elu(const Node& node) { return applied(node, {.kind = Kind::elu, .a = node.real("alpha", 1)}); }
Tensor square_root(const Node& node) { return applied(node, {.kind = Kind::power, .a = 0.5}); }

Tensor hard_sigmoid(const Node& node) {
  return applied(node, {.kind = Kind::hard_sigmoid, .a = node.real("alpha", 0.2F), .b = node.real("beta", 0.5F)});
}

Tensor gelu(const Node& node) {
  return applied(node, {.kind = node.choice("approximate", {"none", "tanh"}) == "tanh" ? Kind::gelu_tanh : Kind::gelu});
}

/// A function whose parameter is the second input, broadcast against the first.
Tensor parameterised(const Node& node, Kind kind, std::string_view role) {
  const Shape shape = broadcast_shape(node.input(0).shape(), node.exact(1, role).shape());
  const Tensor parameters = node.input(1).broadcast(shape, node.input(0).size());
  const auto function = [&](Index i) {
    const double parameter = parameters.values()[i];
    if (std::isinf(parameter)) refuse("has an infinite ", role);
    return Activation{.kind = kind, .a = parameter};
  };
  return apply_each(node.builder(), function, node.input(0).broadcast(shape));
}

Tensor prelu(const Node& node) { return parameterised(node, Kind::leaky_relu, "slope"); }
Tensor power(const Node& node) { return parameterised(node, Kind::power, "exponent"); }

/// Above a threshold, PyTorch's Softplus returns x, which is less than exp(-x) from the function.
Tensor softplus(const Node& node) {
  Tensor smooth = plain<Kind::softplus>(node);
  if (!node.has_input(1)) return smooth;
  constexpr double least_threshold = 15;
  const double threshold = node.scalar(1, "threshold");
  if (threshold < least_threshold) refuse("with a threshold below 15 is not supported; keep the default");
  const Number gap{.radius = evaluate({.kind = Kind::exp}, {-threshold}, Type::float64).range().upper};
  const Shape& shape = node.input(1).shape();
  return add(node.builder(), smooth,
             Tensor::generate(shape, smooth.type(), [&](Index) { return Element::constant(gap); }));
}

Tensor selu(const Node& node) {
  const Tensor unscaled = applied(node, {.kind = Kind::elu, .a = node.real("alpha", 1.67326319217681884765625F)});
  return multiply(node.builder(), unscaled, parameter(node, "gamma", 1.05070102214813232421875F));
}

Tensor celu(const Node& node) {
  Builder& builder = node.builder();
  const Tensor alpha = parameter(node, "alpha", 1);
  if (alpha.values().front() <= 0) refuse("needs a positive alpha");
  return multiply(builder, apply(builder, {.kind = Kind::elu, .a = 1}, divide(builder, node.input(0), alpha)), alpha);
}

Tensor softsign(const Node& node) {
  const Tensor& x = node.input(0);
  return divide(node.builder(), x, add(node.builder(), plain<Kind::abs>(node), Tensor::scalar(1, x.type())));
}

Tensor mish(const Node& node) {
  Builder& builder = node.builder();
  return multiply(builder, node.input(0), apply(builder, {.kind = Kind::tanh}, plain<Kind::softplus>(node)));
}

Tensor swish(const Node& node) {
  Builder& builder = node.builder();
  const Tensor& x = node.input(0);
  return multiply(builder, x,
                  apply(builder, {.kind = Kind::sigmoid}, multiply(builder, x, parameter(node, "alpha", 1))));
}

template <bool Logarithm>
Tensor softmax(const Node& node) {
  Builder& builder = node.builder();
  const Tensor& x = node.input(0);
  // Before opset 13 the classes are all the axes from `axis` on; since then, that axis alone.
  const bool flattens = node.opset() < 13;
  const Index axis = wrapped(node.integer("axis", flattens ? 1 : -1), x.rank());
  const AxisSplit split(x.shape(), axis);
  const bool in_runs = flattens || split.inner == 1;
  const Tensor runs = in_runs ? x : with_axes_last(x, {axis});
  const Softmax layer{.source = builder.materialise(runs),
                      .classes = flattens ? split.length * split.inner : split.length,
                      .logarithm = Logarithm};
  const Tensor result = builder.add(layer, runs.shape(), x.type());
  return in_runs ? result : with_axis_moved(result, x.rank() - 1, axis);
}

constexpr auto operators = std::to_array<Operator>({
    {"Relu", 1, "", plain<Kind::relu>},
    {"LeakyRelu", 1, "alpha", leaky_relu, "Any slope."},
    {"PRelu", 2, "", prelu, "Constant slopes."},
    {"Abs", 1, "", plain<Kind::abs>},
    {"HardSigmoid", 1, "alpha beta", hard_sigmoid},
    {"HardSwish", 1, "", plain<Kind::hard_swish>},
    {"Sigmoid", 1, "", plain<Kind::sigmoid>, "At the end of a model, the top class is decided before it."},
    {"Tanh", 1, "", plain<Kind::tanh>},
    {"Elu", 1, "alpha", elu},
    {"Selu", 1, "alpha gamma", selu, "As `Elu` and `Mul`."},
    {"Celu", 1, "alpha", celu, "As `Div`, `Elu` and `Mul`."},
    {"Softplus", 2, "", softplus, "Also inside the `Greater` and `Where` with which PyTorch applies its threshold."},
    {"Softsign", 1, "", softsign, "As `Abs`, `Add` and `Div`."},
    {"Mish", 1, "", mish, "As `Softplus`, `Tanh` and `Mul`."},
    {"Swish", 1, "alpha", swish, "As `Sigmoid` and `Mul`."},
    {"Gelu", 1, "approximate", gelu},
    {"Erf", 1, "", plain<Kind::erf>},
    {"Exp", 1, "", plain<Kind::exp>},
    {"Log", 1, "", plain<Kind::log>},
    {"Sin", 1, "", plain<Kind::sin>},
    {"Cos", 1, "", plain<Kind::cos>},
    {"Reciprocal", 1, "", plain<Kind::reciprocal>},
    {"Sqrt", 1, "", square_root},
    {"Pow", 2, "", power, "Constant exponents."},
    {"Softmax", 1, "axis", softmax<false>, "At the end of a model, the top class is decided before it."},
    {"LogSoftmax", 1, "axis", softmax<true>, "At the end of a model, the top class is decided before it."},
});

}  // namespace

Family activation_operators() { return {.title = "Activations and elementary functions", .operators = operators}; }

}  // namespace polycert::onnx
