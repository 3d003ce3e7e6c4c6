#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "activations/definition.hpp"

namespace polycert::functions {

/// Whether a runtime that flushes subnormal operands may read some of `input` as zero.
inline bool may_flush(Interval input, Precision runtime) {
  return input.lower < runtime.tiny && input.upper > -runtime.tiny;
}

inline Jet reciprocal_jet(const Activation& /*f*/, double x) {
  const double value = 1 / x;
  return {.value = value, .derivative = -value * value};
}

inline Piece reciprocal_piece(const Activation& /*f*/, double x) {
  if (x < 0) return {.end = 0, .curvature = Curvature::concave, .jet = reciprocal_jet};
  return {.curvature = Curvature::convex, .jet = reciprocal_jet};
}

/// A quotient x / y is this reciprocal times x. One division is the exact reciprocal and the product's one
/// rounding; x * (1 / y) rounds here too, or a few times if the reciprocal is a refined estimate.
inline Allowance reciprocal_allowance(const Activation& /*f*/, Interval input, Precision runtime) {
  return {.absolute = may_flush(input, runtime) ? infinity : 2 * runtime.tiny, .relative = runtime.gamma(8)};
}

inline constexpr Definition reciprocal{
    .kind = Activation::Kind::reciprocal,
    .name = "reciprocal",
    .piece_after = reciprocal_piece,
    .allowance = reciprocal_allowance,
};

inline Jet power_jet(const Activation& f, double x) {
  if (f.a == 0) return {.value = 1};
  if (f.a == 2) return {.value = x * x, .derivative = 2 * x};
  // The exponent magnifies an underflow in the derivative's power.
  const double scale = std::abs(f.a) * std::numeric_limits<double>::min();
  return {.value = std::pow(x, f.a), .derivative = f.a * std::pow(x == 0 ? 0 : x, f.a - 1), .scale = scale};
}

/// The second derivative is a (a - 1) x^(a - 2). Below zero the exponent is whole, or the value is NaN.
inline Piece power_piece(const Activation& f, double x) {
  if (f.a == 0 || f.a == 1) return {.jet = power_jet};
  if (x >= 0) return {.curvature = f.a > 0 && f.a < 1 ? Curvature::concave : Curvature::convex, .jet = power_jet};
  const bool is_even = f.a == 2 * std::floor(f.a / 2);
  return {.end = 0, .curvature = is_even ? Curvature::convex : Curvature::concave, .jet = power_jet};
}

/// A library's pow, or |a| repeated products and a reciprocal. Flushing a subnormal input to zero moves a
/// root by more than a subnormal, and makes a negative power infinite.
inline Allowance power_allowance(const Activation& f, Interval input, Precision runtime) {
  const double relative = approximation_error + runtime.gamma(std::ceil(std::abs(f.a)) + 1);
  if (f.a == 0 || f.a >= 1 || !may_flush(input, runtime)) return {2 * runtime.tiny, relative};
  return {f.a < 0 ? infinity : 2 * std::pow(runtime.tiny, f.a), relative};
}

inline constexpr Definition power{
    .kind = Activation::Kind::power,
    .name = "power",
    .piece_after = power_piece,
    .allowance = power_allowance,
};

}  // namespace polycert::functions
