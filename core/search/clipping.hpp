#pragma once

#include <span>
#include <vector>

#include "numeric/interval.hpp"

namespace polycert {

/// A violation is at least slopes · x + constant, for every x in the box that it was derived on.
struct LinearBound {
  std::vector<double> slopes;
  double constant = 0;
};

/// What clipping removes is farther than this from being unsafe, which is then the proof's margin.
inline constexpr double clipping_margin = 0x1p-40;

/// At most the least value of `bound` on `box`.
double lowest_on(const LinearBound& bound, const Box& box);

/// Shrinks `box` around its points at which all of `bounds` may be at most `clipping_margin`.
/// False if it has none. Several bounds are also tried in combination, as a linear programme would.
bool clip(Box& box, std::span<const LinearBound* const> bounds);

}  // namespace polycert
