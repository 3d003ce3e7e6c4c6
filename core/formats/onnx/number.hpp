#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "activations/activation.hpp"

// Constant folding. A runtime folds in its own precision and order, so each result carries a radius.

namespace polycert::onnx {

/// Numbered as in TensorProto.DataType.
enum class Type : std::uint8_t {
  float32 = 1,
  uint8 = 2,
  int8 = 3,
  uint16 = 4,
  int16 = 5,
  int32 = 6,
  int64 = 7,
  boolean = 9,
  float64 = 11,
  uint32 = 12,
  uint64 = 13,
};

/// Refuses the types that are not listed above.
Type type_numbered(std::int64_t number);
constexpr bool is_floating(Type type) { return type == Type::float32 || type == Type::float64; }
Precision precision_of(Type type);

/// The exact value and every runtime's value lie within `radius` of `value`.
struct Number {
  double value = 0;
  double radius = 0;

  [[nodiscard]] bool is_exactly(double x) const { return value == x && radius == 0; }
  [[nodiscard]] Interval range() const { return Interval::point(value).widened(radius); }
  Number operator-() const { return {-value, radius}; }
};

/// An integer, which beyond 2^53 a double may not hold.
Number whole_number(double nearest);

Number add(Number a, Number b, Type type);
Number multiply(Number a, Number b, Type type);
Number divide(Number a, Number b, Type type);
Number maximum(Number a, Number b);
/// In any order.
Number sum(std::span<const Number> terms, Type type);
Number evaluate(const Activation& function, Number x, Type type);
Number cast(Number x, Type type);

/// A monotone step function of `x`, such as the floor. Refuses if rounding could change the step.
Number step_of(double (*step)(double), Number x);
/// -1, 0 or 1 as `a` is below, at or above `b`. Refuses if rounding could change the answer.
int compare(Number a, Number b);

}  // namespace polycert::onnx
