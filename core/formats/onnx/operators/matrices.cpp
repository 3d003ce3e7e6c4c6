#include <array>

#include "formats/onnx/algebra.hpp"
#include "formats/onnx/groups.hpp"
#include "formats/onnx/operator_table.hpp"
#include "formats/onnx/stencils.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

/// A stack of matrices, whose transposition is put off so that weights are moved only once.
struct Matrices {
  Tensor stored;
  bool transposed = false;

  [[nodiscard]] Index rows() const { return stored.shape()[stored.rank() - (transposed ? 1 : 2)]; }
  [[nodiscard]] Index columns() const { return stored.shape()[stored.rank() - (transposed ? 2 : 1)]; }
  [[nodiscard]] Shape stack() const { return {stored.shape().begin(), stored.shape().end() - 2}; }
  [[nodiscard]] Matrices flipped() const { return {.stored = stored, .transposed = !transposed}; }
  [[nodiscard]] Tensor tensor() const { return transposed ? with_axes_last(stored, {stored.rank() - 2}) : stored; }
};

Shape extended(const Shape& stack, std::initializer_list<Index> more) {
  Integers dimensions(stack.begin(), stack.end());
  dimensions.insert(dimensions.end(), more.begin(), more.end());
  return checked_shape(dimensions);
}

/// For each matrix of the broadcast stack, which of `own` it is.
Tensor stack_members(const Shape& own, const Shape& stack) {
  const auto number = [](Index i) { return Element::constant({static_cast<double>(i)}); };
  return Tensor::generate(own, Type::int64, number).broadcast(stack);
}

/// x times constant weights: each row of x is a position, and each matrix of weights a tap.
Tensor times_weights(Builder& builder, const Matrices& x, const Matrices& weights, const Tensor& bias) {
  const Shape stack = broadcast_shape(x.stack(), weights.stack());
  const Shape shape = extended(stack, {x.rows(), weights.columns()});
  Mixing mixing;
  Stencil& stencil = mixing.stencil;
  stencil.taps = product(weights.stack());
  if (stencil.taps == 1) {
    mixing.set_weights(weights.stored, weights.columns(), weights.transposed);
  } else {
    mixing.set_weights(with_axis_moved(weights.tensor(), weights.stored.rank() - 2, 0), 1, false);
  }
  stencil.input = {.positions = product(x.stack()) * x.rows(), .channels = x.columns(), .channels_last = true};
  stencil.output = {.positions = product(stack) * x.rows(), .channels = weights.columns(), .channels_last = true};
  stencil.link_starts = first_indices(stencil.output.positions + 1);
  stencil.links.clear();
  const Tensor x_members = stack_members(x.stack(), stack);
  const Tensor taps = stack_members(weights.stack(), stack);
  for (Index i = 0; i < taps.size(); ++i) {
    for (Index row = 0; row < x.rows(); ++row) {
      stencil.links.push_back({.position = (static_cast<Index>(x_members.values()[i]) * x.rows()) + row,
                               .tap = static_cast<Index>(taps.values()[i])});
    }
  }
  return mix(builder, x.tensor(), std::move(mixing), bias, shape, common_type(x.stored, weights.stored));
}

/// Every product on its own, and then their sums.
Tensor times_elementwise(Builder& builder, const Matrices& a, const Matrices& b) {
  const Tensor left = a.tensor().reshaped(extended(a.stack(), {a.rows(), 1, a.columns()}));
  const Tensor right = b.flipped().tensor().reshaped(extended(b.stack(), {1, b.columns(), b.rows()}));
  const Tensor products = multiply(builder, left, right);
  builder.spend(products.size());
  const Shape shape(products.shape().begin(), products.shape().end() - 1);
  return sum_over(builder, products, Groups::runs(shape, products.size()));
}

/// a b + addend.
Tensor matrix_product(Builder& builder, const Matrices& a, const Matrices& b, const Tensor& addend) {
  if (a.columns() != b.rows()) refuse("cannot multiply ", a.tensor().shape(), " by ", b.tensor().shape());
  if (a.stored.is_constant() == b.stored.is_constant()) return add(builder, times_elementwise(builder, a, b), addend);
  if (b.stored.is_constant() && addend.is_constant()) return times_weights(builder, a, b, addend);
  const Tensor zero = Tensor::scalar(0, addend.type());
  if (b.stored.is_constant()) return add(builder, times_weights(builder, a, b, zero), addend);
  const Matrices flipped{.stored = times_weights(builder, b.flipped(), a.flipped(), zero), .transposed = true};
  return add(builder, flipped.tensor(), addend);
}

Tensor matmul(const Node& node) {
  const Tensor& a = node.input(0);
  const Tensor& b = node.input(1);
  if (a.rank() == 0 || b.rank() == 0) refuse("cannot multiply ", a.shape(), " by ", b.shape());
  const Tensor result =
      matrix_product(node.builder(), {a.rank() == 1 ? a.reshaped({1, a.size()}) : a},
                     {b.rank() == 1 ? b.reshaped({b.size(), 1}) : b}, Tensor::scalar(0, common_type(a, b)));
  Shape shape = result.shape();
  if (a.rank() == 1) shape.erase(shape.end() - 2);
  if (b.rank() == 1) shape.pop_back();
  return result.reshaped(shape);
}

Tensor gemm(const Node& node) {
  Builder& builder = node.builder();
  const Matrices a{.stored = node.input(0), .transposed = node.flag("transA")};
  const Matrices b{.stored = node.input(1), .transposed = node.flag("transB")};
  if (a.stored.rank() != 2 || b.stored.rank() != 2) {
    refuse("needs two matrices, not ", a.stored.shape(), " and ", b.stored.shape());
  }
  const Type type = common_type(a.stored, b.stored);
  const Tensor zero = Tensor::scalar(0, type);
  const double alpha = node.real("alpha", 1);
  const double beta = node.real("beta", 1);
  if (!is_floating(type)) refuse("needs floating-point input");
  Tensor addend = node.has_input(2) ? node.input(2) : zero;
  if (beta != 1) addend = multiply(builder, addend, Tensor::scalar(beta, type));
  addend = addend.broadcast({a.rows(), b.columns()});
  if (alpha == 1) return matrix_product(builder, a, b, addend);
  // A layer of its own, so that overflow and underflow before the scaling are seen.
  return add(builder, multiply(builder, matrix_product(builder, a, b, zero), Tensor::scalar(alpha, type)), addend);
}

constexpr auto operators = std::to_array<Operator>({
    {"Gemm", 3, "alpha beta transA transB", gemm, "Any operand may be the constant."},
    {"MatMul", 2, "", matmul, "Batched and broadcast. Either operand may be the constant, or neither."},
});

}  // namespace

Family matrix_operators() { return {.title = "Matrix products", .operators = operators}; }

}  // namespace polycert::onnx
