#pragma once

#include "problem/transforms/planes.hpp"
#include "problem/transforms/ranges.hpp"

namespace polycert {

/// contrast * value + brightness, before it is clipped.
inline double lit(double value, const Settings& settings) {
  return (settings[Knob::contrast] * value) + settings[Knob::brightness];
}

/// Bounds on every picture of `box` after lighting, with a slope for each of `varying(ranges)`.
Planes lighting_planes(const Box& box, const Picture& picture, const Ranges& ranges);

}  // namespace polycert
