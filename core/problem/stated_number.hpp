#pragma once

#include <cmath>

#include "numeric/interval.hpp"

namespace polycert {

/// Encloses the decimal or fraction that was rounded to `x`. A whole number, or a binary fraction that
/// 15 decimal digits spell exactly, stands for itself.
inline Interval stated(double x) {
  const double scaled = std::abs(x) < 1e5 ? x * 1024 : x;
  return scaled == std::floor(scaled) && std::abs(x) < 1e15 ? Interval::point(x) : Interval::around(x);
}

/// Encloses a range whose ends were stated.
inline Interval stated(Interval range) { return {stated(range.lower).lower, stated(range.upper).upper}; }

}  // namespace polycert
