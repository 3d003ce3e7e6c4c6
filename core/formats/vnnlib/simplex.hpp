#pragma once

#include <cstddef>
#include <vector>

#include "problem/query.hpp"

namespace polycert::vnnlib {

/// A guess, to be checked, at an input that meets some linear constraints.
struct Vertex {
  enum class Fit : std::uint8_t {
    loose,        ///< The point is well inside the constraint.
    tight,        ///< The others leave it no room, as each half of an equality does to the other.
    conflicting,  ///< It is one of several that cannot all be met, so the point means nothing.
  };

  std::vector<double> point;
  std::vector<Fit> fits;  ///< One for each constraint.
};

/// Moves from the middle of `box` until each of `rows`, which have no outputs, holds with `depth` to spare or is
/// tight. The box only sets the scale of each input, to which `depth` is relative. Stops when `effort` is used up.
Vertex seek_vertex(const Box& box, const std::vector<Constraint>& rows, double depth, double& effort);

}  // namespace polycert::vnnlib
