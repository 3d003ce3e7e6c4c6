#pragma once

#include <span>
#include <vector>

#include "domains/substitution.hpp"
#include "search/feasibility.hpp"

namespace polycert {

/// What `rows`, taken down to the input, has found in one lane.
template <class T>
void read_linear_bound(const Substitution<T>& rows, std::size_t lane, Index inputs, LinearBound& bound) {
  const Panel<T>& panel = rows.panel(0);
  bound.constant = rows.offset()[lane];
  bound.slopes.assign(inputs, 0);
  for (Index k = 0; k < panel.size; ++k) bound.slopes[panel.neurons[k]] = panel.values[k][lane];
}

/// What clipping removes is farther than this from being unsafe, which is then the proof's margin.
inline constexpr double clipping_margin = 0x1p-40;

/// At most the least value of `bound` on `box`.
double lowest_on(const LinearBound& bound, const Box& box);

/// Shrinks `box` around its points at which all of `bounds` may be at most `clipping_margin`.
/// False if it has none. Several bounds are also tried in combination, found in up to `steps` steps.
bool clip(Box& box, std::span<const LinearBound* const> bounds, int steps);

}  // namespace polycert
