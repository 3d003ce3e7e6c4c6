#include "formats/onnx/algebra.hpp"

#include <algorithm>

#include "formats/onnx/refuse.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

/// The order in which an elementwise layer lists a tensor's elements. When the tensor is a layer
/// transposed, following that layer's order saves copying it.
class Arrangement {
 public:
  Arrangement(const Builder& builder, const Tensor& x) : like_(x), shape_(x.shape()) {
    const auto layer = Builder::only_layer(x);
    if (!layer || builder.layer(*layer).size != x.size() || builder.whole_layer(x)) return;
    std::vector<Index> elements(x.size(), outside);
    for (Index i = 0; i < x.size(); ++i) elements[x[i].neuron] = i;
    if (std::ranges::contains(elements, outside)) return;
    elements_ = std::move(elements);
    shape_ = builder.layer(*layer).shape;
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] Index element(Index neuron) const { return elements_.empty() ? neuron : elements_[neuron]; }

  [[nodiscard]] Tensor arranged(const Tensor& x) const {
    return elements_.empty() ? x : Tensor::generate(shape_, x.type(), [&](Index i) { return x[elements_[i]]; });
  }
  [[nodiscard]] Tensor restored(const Tensor& neurons) const {
    if (elements_.empty()) return neurons;
    return Tensor::generate(like_.shape(), neurons.type(), [&](Index i) { return neurons[like_[i].neuron]; });
  }

 private:
  Tensor like_;
  Shape shape_;
  std::vector<Index> elements_;
};

/// One layer with a neuron for each element of `like`, whose terms `write_row` adds.
Tensor elementwise_rows(Builder& builder, const Tensor& like, Type type, Index extra_roundings,
                        const std::function<void(Rows&, Index)>& write_row) {
  const Arrangement order(builder, like);
  Rows rows(builder);
  for (Index neuron = 0; neuron < like.size(); ++neuron) {
    write_row(rows, order.element(neuron));
    rows.end_row();
  }
  return order.restored(rows.finish(order.shape(), type, extra_roundings));
}

Tensor signed_sum(Builder& builder, const Tensor& a, const Tensor& b, double sign) {
  const Shape shape = broadcast_shape(a.shape(), b.shape());
  const Type type = common_type(a, b);
  if (b.is_all(0)) return a.broadcast(shape).retyped(type);
  const auto spread = [&](const Tensor& x) {
    return (x.is_constant() ? x : builder.without_constants(x)).broadcast(shape);
  };
  const Tensor left = spread(a);
  const Tensor right = spread(b);
  return elementwise_rows(builder, left.is_constant() ? right : left, type, 0, [&](Rows& rows, Index i) {
    rows.add(left[i]);
    rows.add(right[i], {sign});
  });
}

bool same_neurons(const Tensor& a, const Tensor& b) {
  for (Index i = 0; i < a.size(); ++i) {
    if (a[i].is_constant() || a[i].layer != b[i].layer || a[i].neuron != b[i].neuron) return false;
  }
  return true;
}

}  // namespace

Type common_type(const Tensor& a, const Tensor& b) {
  if (a.type() == b.type()) return a.type();
  if (!is_floating(a.type()) || !is_floating(b.type())) refuse("mixes tensors of different element types");
  return Type::float32;
}

Tensor negate(Builder& builder, const Tensor& x) {
  if (x.is_constant()) {
    return map_constant(x, x.type(), [&](Number n) { return is_floating(x.type()) ? -n : cast(-n, x.type()); });
  }
  return elementwise_rows(builder, x, x.type(), 0, [&](Rows& rows, Index i) { rows.add(x[i], {-1}); });
}

Tensor add(Builder& builder, const Tensor& a, const Tensor& b) {
  if (a.is_constant() && b.is_constant()) return fold(a, b, common_type(a, b), add);
  return a.is_constant() ? signed_sum(builder, b, a, 1) : signed_sum(builder, a, b, 1);
}

Tensor subtract(Builder& builder, const Tensor& a, const Tensor& b) {
  if (!a.is_constant() || !b.is_constant()) return signed_sum(builder, a, b, -1);
  return fold(a, b, common_type(a, b), [](Number x, Number y, Type type) { return add(x, -y, type); });
}

Tensor scale(Builder& builder, const Tensor& x, const Tensor& factor, const Tensor& shift, Index extra_roundings) {
  const Shape shape = broadcast_shape(x.shape(), factor.shape());
  const Tensor source = builder.without_constants(x).broadcast(shape);
  const Tensor factors = factor.broadcast(shape);
  const Tensor shifts = shift.broadcast(shape);
  return elementwise_rows(builder, source, common_type(x, factor), extra_roundings, [&](Rows& rows, Index i) {
    rows.add(source[i], factors[i].number);
    rows.add(shifts[i]);
  });
}

Tensor multiply(Builder& builder, const Tensor& a, const Tensor& b) {
  const Type type = common_type(a, b);
  if (a.is_constant() && b.is_constant()) return fold(a, b, type, multiply);
  const Shape shape = broadcast_shape(a.shape(), b.shape());
  if (a.is_constant() || b.is_constant()) {
    const Tensor& x = a.is_constant() ? b : a;
    const Tensor& factor = a.is_constant() ? a : b;
    return factor.is_all(1) ? x.broadcast(shape).retyped(type) : scale(builder, x, factor, Tensor::scalar(0, type), 0);
  }
  const Tensor left = a.broadcast(shape);
  const Tensor right = b.broadcast(shape);
  if (same_neurons(left, right)) return apply(builder, {.kind = Activation::Kind::power, .a = 2}, left);
  const Arrangement order(builder, left);
  const Product product{.left = builder.materialise(order.arranged(left)),
                        .right = builder.materialise(order.arranged(right))};
  return order.restored(builder.add(product, order.shape(), type));
}

Tensor divide(Builder& builder, const Tensor& a, const Tensor& b) {
  const Type type = common_type(a, b);
  if (a.is_constant() && b.is_constant()) return fold(a, b, type, divide);
  if (!b.is_constant()) return multiply(builder, a, apply(builder, {.kind = Activation::Kind::reciprocal}, b));
  if (b.is_all(1)) return multiply(builder, a, b);
  const Tensor reciprocals = map_constant(b, type, [&](Number x) { return exact_reciprocal(x, type); });
  return scale(builder, a, reciprocals, Tensor::scalar(0, type), reciprocals.is_exact() ? 0 : 1);
}

Tensor apply(Builder& builder, const Activation& function, const Tensor& x) {
  return apply_each(builder, [&](Index) { return function; }, x);
}

Tensor apply_each(Builder& builder, const std::function<Activation(Index)>& function, const Tensor& x) {
  if (x.is_constant()) {
    const auto element = [&](Index i) { return Element::constant(evaluate(function(i), x[i].number, x.type())); };
    return Tensor::generate(x.shape(), x.type(), element, x.size());
  }
  const Arrangement order(builder, x);
  Elementwise layer{.source = builder.materialise(order.arranged(x)), .functions = {function(0)}};
  bool uniform = true;
  for (Index i = 1; uniform && i < x.size(); ++i) uniform = function(i) == layer.functions.front();
  if (!uniform) {
    builder.spend(x.size());
    layer.functions.resize(x.size());
    for (Index neuron = 0; neuron < x.size(); ++neuron) layer.functions[neuron] = function(order.element(neuron));
  }
  return order.restored(builder.add(std::move(layer), order.shape(), x.type()));
}

Tensor map_constant(const Tensor& x, Type type, const std::function<Number(Number)>& function) {
  return Tensor::generate(x.shape(), type, [&](Index i) { return Element::constant(function(x[i].number)); }, x.size());
}

Number exact_reciprocal(Number x, Type type) {
  const double tiny = precision_of(type).tiny;
  if (x.range().lower < tiny && x.range().upper > -tiny) refuse("divides by zero, or by a number that may flush to it");
  return divide({1}, x, Type::float64);
}

}  // namespace polycert::onnx
