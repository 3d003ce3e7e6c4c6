#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

// WebAssembly only rounds to nearest, so every bound is rounded to nearest and then stepped outward.

namespace polycert {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// The next number above `x`: at least any real that rounds to `x`. NaN and +infinity stay.
template <std::floating_point T>
constexpr T up(T x) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
  if (!(x < std::numeric_limits<T>::infinity())) return x;
  const auto bits = std::bit_cast<Bits>(x + T{0});  // adding zero turns -0 into +0
  return std::bit_cast<T>(bits + (bits < 0 ? -1 : 1));
}

/// The next number below `x`: at most any real that rounds to `x`.
template <std::floating_point T>
constexpr T down(T x) {
  return -up(-x);
}

/// The least T that is not below `x`.
template <std::floating_point T>
constexpr T round_up_to(double x) {
  const auto nearest = static_cast<T>(x);
  const T next = up(nearest);  // computed first, so that the unpredictable choice needs no branch
  return nearest < x ? next : nearest;
}

/// The greatest T that is not above `x`.
template <std::floating_point T>
constexpr T round_down_to(double x) {
  return -round_up_to<T>(-x);
}

/// `a + b` rounded toward +infinity. Knuth's two-sum recovers the error, so an exact sum stays exact.
constexpr double add_up(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  const double error = (a - (sum - from_b)) + (b - from_b);
  return error <= 0 ? sum : up(sum);
}
constexpr double add_down(double a, double b) { return -add_up(-a, -b); }

/// At least `a * b`. Zero times anything, an infinite bound included, is exactly zero.
constexpr double multiply_up(double a, double b) { return a == 0 || b == 0 ? 0 : up(a * b); }
constexpr double multiply_down(double a, double b) { return -multiply_up(-a, b); }

/// At least the exact value of a non-negative expression that came to `computed` in float64, after at
/// most 30 sums and products of non-negative numbers, none of which underflowed.
constexpr double inflate(double computed) { return computed * (1 + 0x1p-48); }

/// How a number format rounds.
struct Precision {
  double unit = 0;            ///< Relative error of one operation.
  double tiny = 0;            ///< Absolute error of one operation that underflows or flushes to zero.
  double largest = infinity;  ///< Anything greater overflows.

  static constexpr Precision exact() { return {}; }
  template <std::floating_point T>
  static constexpr Precision of() {
    using Limits = std::numeric_limits<T>;
    return {.unit = Limits::epsilon() / 2, .tiny = Limits::min(), .largest = Limits::max()};
  }

  [[nodiscard]] constexpr bool is_exact() const { return unit == 0; }

  /// At least Higham's γ(n) = nu / (1 - nu), the relative error left by n roundings in a row.
  [[nodiscard]] constexpr double gamma(double roundings) const {
    const double first_order = roundings * unit;  // exact: the unit is a power of two
    return first_order <= 0.5 ? inflate(first_order * (1 + (2 * first_order))) : infinity;
  }
};

}  // namespace polycert
