#pragma once

#include "formats/vnnlib/syntax.hpp"
#include "problem/query.hpp"

namespace polycert::vnnlib {

/// Interval products and quotients that stay points when they are exact, so that terms can cancel.
Interval times(Interval a, Interval b);
Interval over(Interval a, Interval b);

/// Sums the terms of each variable, orders them by variable, and drops those that come to exactly zero.
void collect_terms(std::vector<Constraint::Term>& terms);

/// With each term and the constant negated.
Constraint negated(Constraint constraint);

/// `left` minus the operand after it, as a constraint's violation. Throws VnnlibError if it is not linear.
/// It also covers the reading in which literals, and any arithmetic beside an output, are rounded to `typed`.
Constraint linear_difference(const Syntax& syntax, NodeId left, Precision typed = Precision::exact());

}  // namespace polycert::vnnlib
