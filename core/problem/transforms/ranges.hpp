#pragma once

#include <vector>

#include "problem/region_spec.hpp"
#include "problem/stated_number.hpp"

namespace polycert {

using Settings = PerKnob<double>;
/// A parameter that is not used has its neutral value alone.
using Ranges = PerKnob<Interval>;

/// A parameter as `middle + reach * t`, for a t from -1 to 1. A fixed one has no reach.
struct Sweep {
  Interval middle;
  double reach = 0;

  static Sweep over(Interval range) {
    const Interval outer = stated(range);
    if (range.lower == range.upper) return {.middle = outer};
    return {.middle = Interval::point(range.middle()), .reach = outer.reach_from(range.middle())};
  }
};

/// The parameters that vary, geometry first. Bounds have one slope for each, in this order.
inline std::vector<Knob> varying(const Ranges& ranges) {
  std::vector<Knob> found;
  for (const KnobInfo& info : knobs) {
    if (ranges[info.knob].lower < ranges[info.knob].upper) found.push_back(info.knob);
  }
  return found;
}

inline const KnobInfo& info_of(Knob knob) { return knobs[static_cast<std::size_t>(knob)]; }
inline bool is_geometric(Knob knob) { return info_of(knob).is_geometric; }

/// Whether any parameter of geometry, or else of lighting, changes the picture.
inline bool is_used(const Ranges& ranges, bool geometry) {
  return std::ranges::any_of(knobs, [&](const KnobInfo& info) {
    return info.is_geometric == geometry && ranges[info.knob] != Interval::point(info.neutral);
  });
}

}  // namespace polycert
