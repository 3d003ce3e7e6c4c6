#pragma once

#include <algorithm>
#include <cmath>

#include "activations/definition.hpp"

namespace polycert::functions {

inline Jet exp_jet(const Activation& /*f*/, double x) {
  const double value = std::exp(x);
  return {.value = value, .derivative = value};
}

/// Computed as 2^(x log2(e)), the exponent's rounding grows with x until the result underflows or overflows.
/// Some runtimes stop falling a little above the least normal number.
inline Allowance exp_allowance(const Activation& /*f*/, Interval input, Precision runtime) {
  const double exponent = std::min(input.magnitude(), std::log(runtime.largest));
  return {.absolute = 4 * runtime.tiny, .relative = approximation_error + (2 * runtime.unit * exponent)};
}

inline constexpr Definition exp{
    .kind = Activation::Kind::exp,
    .name = "exp",
    .piece_after = [](const Activation&, double) { return Piece{.curvature = Curvature::convex, .jet = exp_jet}; },
    .range = {0, infinity},
    .allowance = exp_allowance,
};

inline Jet log_jet(const Activation& /*f*/, double x) { return {.value = std::log(x), .derivative = 1 / x}; }

/// A subnormal input may be read as zero.
inline Allowance log_allowance(const Activation& /*f*/, Interval input, Precision runtime) {
  return {.absolute = input.lower < runtime.tiny ? infinity : approximation_error, .relative = approximation_error};
}

inline constexpr Definition log{
    .kind = Activation::Kind::log,
    .name = "log",
    .piece_after = [](const Activation&, double) { return Piece{.curvature = Curvature::concave, .jet = log_jet}; },
    .allowance = log_allowance,
};

}  // namespace polycert::functions
