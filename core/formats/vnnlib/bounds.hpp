#pragma once

#include "formats/vnnlib/exact_number.hpp"
#include "formats/vnnlib/syntax.hpp"

namespace polycert::vnnlib {

/// A limit on one input.
struct Bound {
  /// The `source` of a bound that follows from other constraints. Its `value` is a point.
  static constexpr NodeId implied = 0;

  Interval value;  ///< Encloses the limit.
  Index input = 0;
  NodeId source = implied;  ///< The left operand of the comparison that states it.
  bool is_upper = false;
  bool strict = false;
};

/// Whether `a` excludes more than `b`, which is on the same side of the same input. Exact.
bool is_tighter(const Syntax& syntax, const Bound& a, const Bound& b);

/// What a lower and an upper bound leave of an input, decided exactly.
struct Range {
  bool is_empty = false;
  bool holds_float32 = true;
  Interval outer;  ///< As BoxRegion takes them.
  Interval inner;
};

Range range_between(const Syntax& syntax, const Bound& lower, const Bound& upper);

}  // namespace polycert::vnnlib
