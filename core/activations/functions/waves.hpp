#pragma once

#include <cmath>
#include <numbers>

#include "activations/definition.hpp"

namespace polycert::functions {

/// A wave that is concave for half a period from `phase` * π, then convex, and so on.
inline Piece wave_piece(double x, double phase, Jet (*jet)(const Activation&, double)) {
  // Further out, a multiple of the rounded π is too far from the inflection.
  constexpr double farthest = 0x1p20;
  if (!(std::abs(x) < farthest)) return {.end = x, .jet = jet};
  const auto start_of = [phase](int half_period) { return (half_period + phase) * std::numbers::pi; };
  int next = static_cast<int>(std::floor((x / std::numbers::pi) - phase));
  while (start_of(next) <= x) ++next;
  return {.end = start_of(next), .curvature = next % 2 == 0 ? Curvature::convex : Curvature::concave, .jet = jet};
}

/// Reducing the argument to one period may cost a rounding or two of x.
inline Allowance wave_allowance(const Activation& /*f*/, Interval input, Precision runtime) {
  return {.absolute = approximation_error + (2 * runtime.unit * input.magnitude())};
}

inline Jet sin_jet(const Activation& /*f*/, double x) {
  return {.value = std::sin(x), .derivative = std::cos(x), .scale = 1};
}

inline constexpr Definition sin{
    .kind = Activation::Kind::sin,
    .name = "sin",
    .piece_after = [](const Activation&, double x) { return wave_piece(x, 0, sin_jet); },
    .range = {-1, 1},
    .allowance = wave_allowance,
};

inline Jet cos_jet(const Activation& /*f*/, double x) {
  return {.value = std::cos(x), .derivative = -std::sin(x), .scale = 1};
}

inline constexpr Definition cos{
    .kind = Activation::Kind::cos,
    .name = "cos",
    .piece_after = [](const Activation&, double x) { return wave_piece(x, -0.5, cos_jet); },
    .range = {-1, 1},
    .allowance = wave_allowance,
};

}  // namespace polycert::functions
