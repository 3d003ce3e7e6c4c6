#include "formats/onnx/number.hpp"

#include <algorithm>
#include <cmath>

#include "formats/onnx/refuse.hpp"

namespace polycert::onnx {
namespace {

constexpr double exact_integers = 0x1p53;

template <class T>
constexpr Interval limits_of() {
  return {static_cast<double>(std::numeric_limits<T>::lowest()), static_cast<double>(std::numeric_limits<T>::max())};
}

Interval range_of(Type type) {
  switch (type) {
    case Type::float32:
      return limits_of<float>();
    case Type::float64:
      return limits_of<double>();
    case Type::boolean:
      return limits_of<bool>();
    case Type::uint8:
      return limits_of<std::uint8_t>();
    case Type::int8:
      return limits_of<std::int8_t>();
    case Type::uint16:
      return limits_of<std::uint16_t>();
    case Type::int16:
      return limits_of<std::int16_t>();
    case Type::uint32:
      return limits_of<std::uint32_t>();
    case Type::int32:
      return limits_of<std::int32_t>();
    case Type::uint64:
      return {0, exact_integers - 1};
    case Type::int64:
      break;
  }
  return {1 - exact_integers, exact_integers - 1};
}

void require_in_range(Interval values, Type type) {
  const Interval range = range_of(type);
  if (!range.contains(values.lower) || !range.contains(values.upper)) {
    refuse("gives a constant that overflows or is undefined");
  }
}

/// What an operation may see of `x`: flush-to-zero reads a subnormal operand as zero.
Interval operand(Number x, Type type) {
  const Interval range = x.range();
  const double tiny = precision_of(type).tiny;
  return range.lower < tiny && range.upper > -tiny ? hull(range, Interval::point(0)) : range;
}

bool is_point(Interval x) { return x.lower == x.upper; }

double nearest_in(Type type, double x) { return type == Type::float32 ? static_cast<float>(x) : x; }

/// The result whose exact value lies in `exact`, after a runtime has rounded it `roundings` times.
Number rounded(double nominal, Interval exact, Type type, double roundings = 1) {
  require_in_range(exact, type);
  if (!is_floating(type)) return {nominal};
  const Precision precision = precision_of(type);
  const double value = nearest_in(type, nominal);
  if (exact == Interval::point(value) && (value == 0 || std::abs(value) >= precision.tiny)) return {value};
  const double error = add_up(multiply_up(precision.gamma(roundings), exact.magnitude()), precision.tiny);
  return {value, add_up(exact.reach_from(value), error)};
}

/// Whether a * b is exactly `product`. Near underflow the remainder could itself round to zero.
bool is_product(double a, double b, double product) {
  if (a == 0 || b == 0) return product == 0;
  return std::abs(product) > 0x1p-900 && std::fma(a, b, -product) == 0;
}

Number power(Number x, double exponent, Type type) {
  Number result = x;
  for (int factors = 1; factors < exponent; ++factors) result = multiply(result, x, type);
  return result;
}

}  // namespace

Type type_numbered(std::int64_t number) {
  constexpr std::int64_t string = 8;
  constexpr std::int64_t float16 = 10;
  constexpr std::int64_t bfloat16 = 16;
  if (number == float16 || number == bfloat16) {
    refuse("uses 16-bit floats, which round more than a certificate allows for; export in float32");
  }
  if (number < 1 || number == string || number > static_cast<std::int64_t>(Type::uint64)) {
    refuse("uses element type ", number, ", which is not supported; export in float32");
  }
  return static_cast<Type>(number);
}

Precision precision_of(Type type) {
  if (type == Type::float32) return Precision::of<float>();
  return type == Type::float64 ? Precision::of<double>() : Precision::exact();
}

Number whole_number(double nearest) {
  return {nearest, std::abs(nearest) < exact_integers ? 0 : std::abs(nearest) * 0x1p-52};
}

Number add(Number a, Number b, Type type) {
  return rounded(a.value + b.value, operand(a, type) + operand(b, type), type);
}

Number multiply(Number a, Number b, Type type) {
  const Interval x = operand(a, type);
  const Interval y = operand(b, type);
  const double product = a.value * b.value;
  const bool exact = is_point(x) && is_point(y) && is_product(a.value, b.value, product);
  return rounded(product, exact ? Interval::point(product) : x * y, type);
}

Number divide(Number a, Number b, Type type) {
  const Interval x = operand(a, type);
  const Interval y = operand(b, type);
  if (y.contains(0)) refuse("divides by zero");
  if (!is_floating(type)) {
    require_in_range(hull(x, y), type);
    return {(a.value - std::fmod(a.value, b.value)) / b.value};
  }
  const double quotient = a.value / b.value;
  const bool exact = is_point(x) && is_point(y) && is_product(quotient, b.value, a.value);
  // The second rounding is that of a reciprocal.
  return rounded(quotient, exact ? Interval::point(quotient) : x / y, type, 2);
}

Number maximum(Number a, Number b) {
  if (std::isnan(a.value) || std::isnan(b.value)) refuse("reads a constant that is NaN");
  if (a.range().lower >= b.range().upper) return a;
  if (b.range().lower >= a.range().upper) return b;
  return {std::max(a.value, b.value), std::max(a.radius, b.radius)};
}

Number sum(std::span<const Number> terms, Type type) {
  Interval exact;
  double magnitude = 0;
  double nominal = 0;
  double nonzero = 0;
  bool whole = true;
  for (const Number term : terms) {
    const Interval range = operand(term, type);
    exact = exact + range;
    magnitude = add_up(magnitude, range.magnitude());
    nominal += term.value;
    nonzero += term.is_exactly(0) ? 0 : 1;
    whole = whole && term.is_exactly(std::trunc(term.value));
  }
  require_in_range(Interval::point(magnitude), type);
  const Precision precision = precision_of(type);
  if (nonzero <= 1 || (whole && magnitude * precision.unit <= 1)) return rounded(nominal, exact, type);
  const double error = add_up(multiply_up(precision.gamma(nonzero), magnitude), nonzero * precision.tiny);
  return rounded(nominal, exact.widened(error), type);
}

Number evaluate(const Activation& function, Number x, Type type) {
  using Kind = Activation::Kind;
  constexpr double most_factors = 64;
  if (function.kind == Kind::abs) return {std::abs(x.value), x.radius};
  if (function.kind == Kind::relu) return maximum(x, {});
  if (function.kind == Kind::reciprocal) return divide({1}, x, type);
  if (function.kind == Kind::power) {
    const bool whole = function.a >= 1 && function.a <= most_factors && function.a == std::trunc(function.a);
    if (whole) {
      const Number result = power(x, function.a, type);
      if (result.radius == 0) return result;
    }
    const double root = std::sqrt(x.value);
    if (function.a == 0.5 && is_point(operand(x, type)) && is_product(root, root, x.value)) {
      return rounded(root, Interval::point(root), type);
    }
  }
  if (!is_floating(type)) refuse("needs floating-point input");
  require_in_range(x.range(), type);
  return rounded(function.value(x.value), function.image(operand(x, type), precision_of(type)), type);
}

Number cast(Number x, Type type) {
  if (type == Type::boolean) return {compare(x, {}) == 0 ? 0.0 : 1.0};
  if (is_floating(type)) return std::isinf(x.value) ? x : rounded(x.value, x.range(), type);
  // Exporters cast the largest int64, meaning "to the end", to its own type.
  if (type == Type::int64 && std::abs(x.value) >= exact_integers && std::abs(x.value) <= 0x1p63) return x;
  const Number whole = step_of([](double value) { return std::trunc(value); }, x);
  require_in_range(whole.range(), type);
  return whole;
}

Number step_of(double (*step)(double), Number x) {
  const Interval range = x.range();
  if (step(range.lower) != step(range.upper)) refuse("depends on how a runtime rounds a computed constant");
  return {step(x.value)};
}

int compare(Number a, Number b) {
  if (a.range().upper < b.range().lower) return -1;
  if (a.range().lower > b.range().upper) return 1;
  if (!a.is_exactly(b.value) || b.radius != 0) refuse("depends on how a runtime rounds a computed constant");
  return 0;
}

}  // namespace polycert::onnx
