#pragma once

#include <numbers>

#include "numeric/interval.hpp"

// Each function encloses the exact image of its argument, and is unbounded where that is undefined.
//
// The values come from the C library compiled into the module, so their bits are the same everywhere.
// Its functions are documented to err by a few units in the last place at most; `library_error` allows 64.

namespace polycert {

inline constexpr double library_error = 0x1p-46;
inline constexpr Interval pi = Interval::around(std::numbers::pi);

Interval exp(Interval x);
Interval log(Interval x);
Interval sin(Interval radians);
Interval cos(Interval radians);
Interval square(Interval x);

}  // namespace polycert
