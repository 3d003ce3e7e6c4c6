#pragma once

#include <span>
#include <vector>

#include "numeric/interval.hpp"

namespace polycert {

/// Some quantity is at least slopes · x + constant, for every x that it was derived for.
struct LinearBound {
  std::vector<double> slopes;
  double constant = 0;
};

/// A guess, to be checked, at whether a box has a point at which all of some bounds are at most zero.
struct Feasibility {
  std::vector<double> point;    ///< Where they come closest to it.
  std::vector<double> weights;  ///< If there is no such point, this combination is positive on the whole box.
};

/// Minimises the sum of the squared excesses over the box, by accelerated projected gradient steps with
/// restarts (O'Donoghue and Candès, 2015). A zero minimum is a feasible point; at any other, the
/// excesses are Farkas multipliers. `depth` asks for a point that far inside, as a share of each bound's span.
Feasibility seek_feasible(const Box& box, std::span<const LinearBound* const> bounds, int steps, double depth = 0);

}  // namespace polycert
