#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "activations/definition.hpp"
#include "activations/functions/s_curves.hpp"

namespace polycert::functions {

inline Jet zero_jet(const Activation& /*f*/, double /*x*/) { return {}; }
inline Jet identity_jet(const Activation& /*f*/, double x) { return {.value = x, .derivative = 1}; }

inline Jet elu_jet(const Activation& f, double x) {
  // Alpha magnifies an underflow in the exponential.
  const double scale = std::abs(f.a) * std::numeric_limits<double>::min();
  return {.value = f.a * std::expm1(x), .derivative = f.a * std::exp(x), .scale = scale};
}

inline Piece elu_piece(const Activation& f, double x) {
  if (x >= 0) return {.jet = identity_jet};
  return {.end = 0, .curvature = f.a < 0 ? Curvature::concave : Curvature::convex, .jet = elu_jet};
}

/// Runtimes compute exp(x) - 1, whose error does not shrink with x.
inline Allowance elu_allowance(const Activation& f, Interval input, Precision runtime) {
  if (input.lower >= runtime.tiny) return {};
  return {.absolute = add_up(std::abs(f.a) * approximation_error, 2 * runtime.tiny)};
}

inline constexpr Definition elu{
    .kind = Activation::Kind::elu,
    .name = "elu",
    .piece_after = elu_piece,
    .allowance = elu_allowance,
};

inline Jet softplus_jet(const Activation& f, double x) {
  return {.value = std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))), .derivative = sigmoid_jet(f, x).value};
}

inline constexpr Definition softplus{
    .kind = Activation::Kind::softplus,
    .name = "softplus",
    .piece_after = [](const Activation&, double) { return Piece{.curvature = Curvature::convex, .jet = softplus_jet}; },
    .range = {0, infinity},
    .allowance = [](const Activation&, Interval,
                    Precision) { return Allowance{approximation_error, approximation_error}; },
};

inline Jet hard_swish_jet(const Activation& /*f*/, double x) {
  return {.value = x * (x + 3) / 6, .derivative = ((2 * x) + 3) / 6};
}

inline Piece hard_swish_piece(const Activation& /*f*/, double x) {
  if (x < -3) return {.end = -3, .jet = zero_jet};
  if (x < 3) return {.end = 3, .curvature = Curvature::convex, .jet = hard_swish_jet};
  return {.jet = identity_jet};
}

/// x times a hard sigmoid that is off by a few roundings of 1, which matters only where |x| is about 3 or less.
inline Allowance hard_swish_allowance(const Activation& /*f*/, Interval /*input*/, Precision runtime) {
  return {.absolute = runtime.gamma(16), .relative = runtime.gamma(4)};
}

inline constexpr Definition hard_swish{
    .kind = Activation::Kind::hard_swish,
    .name = "hard_swish",
    .piece_after = hard_swish_piece,
    .allowance = hard_swish_allowance,
};

}  // namespace polycert::functions
