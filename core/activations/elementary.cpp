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

Interval expm1(Interval x) {
  return monotone(x, [](double t) { return std::expm1(t); });
}

Interval log(Interval x) {
  if (!(x.lower >= 0)) return Interval::everything();
  return monotone(x, [](double t) { return std::log(t); });
}

Interval log1p(Interval x) {
  if (!(x.lower >= -1)) return Interval::everything();
  return monotone(x, [](double t) { return std::log1p(t); });
}

Interval sin(Interval radians) {
  if (radians == Interval::point(0)) return Interval::point(0);
  return wave(radians, 0.5, [](double t) { return std::sin(t); });
}

Interval cos(Interval radians) {
  if (radians == Interval::point(0)) return Interval::point(1);
  return wave(radians, 0, [](double t) { return std::cos(t); });
}

Interval tanh(Interval x) {
  if (!is_ordered(x)) return Interval::everything();
  return intersect(monotone(x, [](double t) { return std::tanh(t); }), unit_range);
}

Interval erf(Interval x) {
  if (!is_ordered(x)) return Interval::everything();
  return intersect(monotone(x, [](double t) { return std::erf(t); }), unit_range);
}

Interval sqrt(Interval x) {
  if (!(x.lower >= 0 && is_ordered(x))) return Interval::everything();
  return {std::max(0.0, down(std::sqrt(x.lower))), x.upper == 0 ? 0 : up(std::sqrt(x.upper))};
}

Interval square(Interval x) {
  if (!is_ordered(x)) return Interval::everything();
  const double least = std::max({x.lower, -x.upper, 0.0});
  return {std::max(0.0, multiply_down(least, least)), multiply_up(x.magnitude(), x.magnitude())};
}

Interval pow(Interval base, double exponent) {
  const bool undefined = !is_ordered(base) || !std::isfinite(exponent) ||
                         (base.lower < 0 && exponent != std::floor(exponent)) || (exponent < 0 && base.contains(0));
  if (undefined) return Interval::everything();
  if (exponent == 0) return Interval::point(1);
  if (exponent == 1) return base;
  if (exponent == 2) return square(base);

  // It is monotone on either side of zero.
  Interval range = monotone(base, [exponent](double t) { return std::pow(t, exponent); });
  if (base.contains(0)) range = hull(range, Interval::point(0));
  return base.lower >= 0 || std::fmod(exponent, 2) == 0 ? intersect(range, non_negative) : range;
}

}  // namespace polycert
