#include "activations/elementary.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace polycert {
namespace {

constexpr Interval non_negative{0, infinity};
constexpr Interval unit_range{-1, 1};

/// Encloses the exact value for which the library returned `computed`.
Interval enclose(double computed) {
  constexpr double largest = std::numeric_limits<double>::max();
  const double finite = std::clamp(computed, -largest, largest);
  // The slack is so much greater than the library's error that it also covers the rounding here.
  const double slack = (std::abs(finite) * library_error) + std::numeric_limits<double>::min();
  return {finite - slack, finite + slack};
}

bool is_ordered(Interval x) { return x.lower <= x.upper; }

template <class Function>
Interval monotone(Interval x, Function function) {
  if (!is_ordered(x)) return Interval::everything();
  const Interval first = enclose(function(x.lower));
  return x.lower == x.upper ? first : hull(first, enclose(function(x.upper)));
}

/// For a function of period 2π that is 1 at `peak` * π, -1 half a period later, and monotone between.
template <class Function>
Interval wave(Interval radians, double peak, Function function) {
  if (!is_ordered(radians)) return Interval::everything();
  if (!radians.is_bounded()) return unit_range;
  Interval range = monotone(radians, function);
  if (radians.lower < radians.upper) {
    const auto may_pass = [half_turns = radians / pi](double phase) {
      const Interval turns = 0.5 * (half_turns - Interval::point(phase));
      return std::ceil(turns.lower) <= turns.upper;
    };
    if (may_pass(peak)) range.upper = 1;
    if (may_pass(peak + 1)) range.lower = -1;
  }
  return intersect(range, unit_range);
}

}  // namespace

Interval exp(Interval x) {
  if (!is_ordered(x)) return Interval::everything();
  return intersect(monotone(x, [](double t) { return std::exp(t); }), non_negative);
}

Interval log(Interval x) {
  if (!(x.lower >= 0)) return Interval::everything();
  return monotone(x, [](double t) { return std::log(t); });
}

Interval sin(Interval radians) {
  if (radians == Interval::point(0)) return Interval::point(0);
  return wave(radians, 0.5, [](double t) { return std::sin(t); });
}

Interval cos(Interval radians) {
  if (radians == Interval::point(0)) return Interval::point(1);
  return wave(radians, 0, [](double t) { return std::cos(t); });
}

Interval square(Interval x) {
  if (!is_ordered(x)) return Interval::everything();
  const double least = std::max({x.lower, -x.upper, 0.0});
  return {std::max(0.0, multiply_down(least, least)), multiply_up(x.magnitude(), x.magnitude())};
}

}  // namespace polycert
