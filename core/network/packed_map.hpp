#pragma once

#include <variant>
#include <vector>

#include "network/linear_map.hpp"

namespace polycert {

/// A SparseMap in one direction: each target neuron's terms.
template <class T>
struct SparseDirection {
  std::vector<Index> starts;
  std::vector<Index> neurons;
  std::vector<T> weights;
  Index longest = 0;  ///< The most terms that a target has.
};

/// A Stencil in one direction: each target position's links.
template <class T>
struct StencilDirection {
  Grid from;
  Grid to;
  Index taps = 0;
  std::vector<Index> starts;
  std::vector<Stencil::Link> links;
  std::vector<T> weights;  ///< [target channel][tap][source channel], padded for a whole last vector.
  Index longest = 0;       ///< The most terms that a target has.
};

template <class Direction>
struct BothWays {
  Direction forward;
  Direction backward;  ///< The transpose.
};

template <class T>
using PackedMap = std::variant<BothWays<SparseDirection<T>>, BothWays<StencilDirection<T>>>;

template <class T>
PackedMap<T> pack(const LinearMap& map);

}  // namespace polycert
