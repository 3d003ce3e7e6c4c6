#pragma once

#include <algorithm>

#include "activations/activation.hpp"

namespace polycert {

/// Whether more of `input` lies above `kink` than below. Within 2^-15, relatively, is a tie, and a tie is
/// not more: bounds that are symmetric but for rounding then choose as the exact ones would.
constexpr bool leans_above(Interval input, double kink) {
  return input.upper - kink > (kink - input.lower) * (1 + 0x1p-15);
}

/// Lines with lower(x) <= max(0, x) <= upper(x) on all of `input`, which is bounded.
/// Any lower slope in [0, 1] is valid; 0 or 1, whichever leaves the smaller triangle, is DeepPoly's.
constexpr Relaxation relax_relu(Interval input) {
  constexpr Line zero{};
  constexpr Line identity{.slope = 1};
  if (input.upper <= 0) return {zero, zero};
  if (input.lower >= 0) return {identity, identity};

  // A line that clears both ends of a convex function clears all of it.
  const double slope = float_slope(input.upper / input.width());
  const double at_lower = multiply_up(slope, -input.lower);
  const double at_upper = add_up(input.upper, multiply_up(-slope, input.upper));
  return {.lower = leans_above(input, 0) ? identity : zero, .upper = {slope, std::max(at_lower, at_upper)}};
}

}  // namespace polycert
