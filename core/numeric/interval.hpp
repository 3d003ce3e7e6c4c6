#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "numeric/rounding.hpp"

namespace polycert {

/// The reals from `lower` to `upper`. Arithmetic on intervals rounds outward.
struct Interval {
  double lower = 0;
  double upper = 0;

  static constexpr Interval point(double x) { return {x, x}; }
  /// Every real that rounds to `x`, such as the decimal that it was parsed from.
  static constexpr Interval around(double x) { return {down(x), up(x)}; }
  static constexpr Interval everything() { return {-infinity, infinity}; }

  [[nodiscard]] constexpr double middle() const { return (lower / 2) + (upper / 2); }
  /// Rounded to nearest: for heuristics only.
  [[nodiscard]] constexpr double width() const { return upper - lower; }
  /// At least the distance from `centre` to either end.
  [[nodiscard]] constexpr double reach_from(double centre) const {
    return std::max(add_up(upper, -centre), add_up(centre, -lower));
  }
  [[nodiscard]] double magnitude() const { return std::max(std::abs(lower), std::abs(upper)); }
  [[nodiscard]] constexpr bool contains(double x) const { return lower <= x && x <= upper; }
  /// False for NaN, an infinite end and crossed ends.
  [[nodiscard]] constexpr bool is_bounded() const { return -infinity < lower && lower <= upper && upper < infinity; }
  [[nodiscard]] constexpr Interval widened(double by) const { return {add_down(lower, -by), add_up(upper, by)}; }

  friend constexpr bool operator==(Interval, Interval) = default;
};

using Box = std::vector<Interval>;

constexpr Interval operator-(Interval a) { return {-a.upper, -a.lower}; }
constexpr Interval operator+(Interval a, Interval b) { return {add_down(a.lower, b.lower), add_up(a.upper, b.upper)}; }
constexpr Interval operator-(Interval a, Interval b) { return a + -b; }

constexpr Interval operator*(Interval a, Interval b) {
  const auto highest = [](Interval x, Interval y) {
    return std::max({multiply_up(x.lower, y.lower), multiply_up(x.lower, y.upper), multiply_up(x.upper, y.lower),
                     multiply_up(x.upper, y.upper)});
  };
  // std::max would drop a NaN.
  if (!(a.lower <= a.upper && b.lower <= b.upper)) return Interval::everything();
  return {-highest(-a, b), highest(a, b)};
}
constexpr Interval operator*(double a, Interval b) { return Interval::point(a) * b; }

constexpr Interval operator/(Interval a, Interval b) {
  if (!(b.lower > 0 || b.upper < 0)) return Interval::everything();
  return a * Interval{down(1 / b.upper), up(1 / b.lower)};
}

constexpr Interval hull(Interval a, Interval b) { return {std::min(a.lower, b.lower), std::max(a.upper, b.upper)}; }
/// Crossed ends mean that the two share nothing.
constexpr Interval intersect(Interval a, Interval b) {
  return {std::max(a.lower, b.lower), std::min(a.upper, b.upper)};
}

}  // namespace polycert
