#pragma once

#include "problem/transforms/planes.hpp"
#include "problem/transforms/ranges.hpp"

namespace polycert {

/// Bounds on every picture of `box` after lighting and geometry, with a slope for each of `varying(ranges)`.
Planes transformed_planes(const Box& box, const Picture& picture, const Ranges& ranges);

}  // namespace polycert
