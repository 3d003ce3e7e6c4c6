#pragma once

#include <algorithm>

#include "activations/activation.hpp"

namespace polycert {

/// The two sides of a kink tie if their lengths are this close, relatively. Bounds that are symmetric but
/// for rounding then choose the line that the exact ones would.
inline constexpr double kink_tie = 0x1p-15;

/// Lines with lower(x) <= max(0, x) <= upper(x) on all of `input`, which is bounded.
/// Any lower slope in [0, 1] is valid; where the sign is open, `is_steep` chooses 1 rather than 0.
constexpr Relaxation relax_relu(Interval input, bool is_steep) {
  constexpr Line zero{};
  constexpr Line identity{.slope = 1};
  if (input.upper <= 0) return {zero, zero};
  if (input.lower >= 0) return {identity, identity};

  // A line that clears both ends of a convex function clears all of it.
  const double slope = float_slope(input.upper / input.width());
  const double at_lower = multiply_up(slope, -input.lower);
  const double at_upper = add_up(input.upper, multiply_up(-slope, input.upper));
  return {.lower = is_steep ? identity : zero, .upper = {slope, std::max(at_lower, at_upper)}};
}

/// DeepPoly's lines: the lower one leaves the smaller triangle.
constexpr Relaxation relax_relu(Interval input) {
  return relax_relu(input, input.upper > -input.lower * (1 + kink_tie));
}

}  // namespace polycert
