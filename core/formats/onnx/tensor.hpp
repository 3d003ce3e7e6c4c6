#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "formats/onnx/number.hpp"
#include "network/network.hpp"

namespace polycert::onnx {

using Integers = std::vector<std::int64_t>;

/// One entry of a tensor: a layer's neuron, or a constant.
struct Element {
  static constexpr LayerId no_layer = ~LayerId{0};

  LayerId layer = no_layer;
  Index neuron = 0;
  Number number{};

  static Element constant(Number number) { return {.number = number}; }
  [[nodiscard]] bool is_constant() const { return layer == no_layer; }
  [[nodiscard]] bool is_zero() const { return is_constant() && number.is_exactly(0); }
};

/// A value in the graph. It only says where its elements are, so rearranging one makes no layer.
/// Copies share their storage.
class Tensor {
 public:
  /// Element i, in row-major order, is `element(i)`, called in that order.
  /// `made_from` is the size of a tensor that this one may match beyond the limit on computed tensors.
  static Tensor generate(Shape shape, Type type, const std::function<Element(Index)>& element, Index made_from = 0);
  /// A constant from a file, whose values `fill` writes.
  static Tensor stored(Shape shape, Type type, const std::function<void(std::span<double>)>& fill);
  /// A constant that reads its float32 values where they lie, so that large weights are converted only once.
  static Tensor borrowed(Shape shape, std::span<const std::byte> floats);
  /// A layer's neurons, in order.
  static Tensor neurons_of(LayerId layer, Shape shape, Type type);
  static Tensor scalar(double value, Type type);
  static Tensor list(const Integers& values);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] Index rank() const { return static_cast<Index>(shape_.size()); }
  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] bool is_constant() const;
  /// Whether this is a constant without a radius.
  [[nodiscard]] bool is_exact() const;
  /// Whether this is a constant that is exactly `value` everywhere.
  [[nodiscard]] bool is_all(double value) const;
  [[nodiscard]] Element operator[](Index i) const;
  /// Of a constant.
  [[nodiscard]] std::span<const double> values() const;
  /// Writes a constant's values, read as a matrix of `rows` rows, column by column.
  void write_transposed(Index rows, std::span<double> result) const;
  /// The layer whose first neurons are this tensor's elements, in order, if there is one.
  [[nodiscard]] std::optional<LayerId> layer_in_order() const;

  [[nodiscard]] Tensor reshaped(Shape shape) const;
  [[nodiscard]] Tensor retyped(Type type) const;
  [[nodiscard]] Tensor broadcast(const Shape& shape, Index made_from = 0) const;
  /// Axis i of the result is axis `order[i]` of this.
  [[nodiscard]] Tensor transposed(const std::vector<Index>& order) const;

  /// `operation` on each pair of elements of two constants, broadcast together.
  friend Tensor fold(const Tensor& a, const Tensor& b, Type type, Number (*operation)(Number, Number, Type));

 private:
  struct Storage;
  Tensor(Shape shape, Type type, std::shared_ptr<const Storage> storage);

  Shape shape_;
  Index size_;
  Type type_;
  std::shared_ptr<const Storage> storage_;
};

/// The number of elements, for dimensions that are known to be within the limits.
Index product(std::span<const Index> dimensions);
/// Refuses dimensions that are negative or beyond the limits; `made_from` is as in `Tensor::generate`.
Shape checked_shape(const Integers& dimensions, Index made_from = 0);
Shape broadcast_shape(const Shape& a, const Shape& b);

}  // namespace polycert::onnx
