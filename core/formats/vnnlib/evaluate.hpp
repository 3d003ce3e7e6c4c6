#pragma once

#include <map>
#include <span>

#include "formats/vnnlib/exact_number.hpp"
#include "formats/vnnlib/syntax.hpp"

// The meaning of the text, read straight from its syntax. Nothing here uses the normal form that the proof
// works on, so a mistake there cannot vouch for its own witness.

namespace polycert::vnnlib {

struct Assignment {
  std::span<const float> input;
  /// If it is empty, every comparison with an output holds, plain or negated.
  std::span<const double> output;
  /// Real numbers that some of the inputs were rounded from. Comparisons without outputs read these instead.
  std::map<Index, Rational> unrounded{};
};

/// Whether every assertion holds, exactly. A comparison with a NaN holds neither plain nor negated.
bool holds(const Syntax& syntax, const Assignment& assignment);

/// The value of `input` at which `left` equals the operand after it. Their difference depends on it alone.
Rational solve_for(const Syntax& syntax, NodeId left, Index input);

/// `left` minus the operand after it, over the inputs. It is linear, and any outputs in it cancel.
ExactForm exact_form(const Syntax& syntax, NodeId left);

}  // namespace polycert::vnnlib
