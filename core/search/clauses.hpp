#pragma once

#include <span>
#include <vector>

#include "problem/query.hpp"

namespace polycert {

/// Constraints that must all hold for the property to break in one way.
using Clause = std::vector<Index>;

/// What is left to rule out of an unsafe set. Every unsafe point satisfies one of the clauses.
struct Clauses {
  std::vector<Clause> open;         ///< The nearest to holding first.
  double closed_margin = infinity;  ///< How far everything that was left out is from holding.
};

/// Multiplies out the parts of `formula` that `violations`, lower bounds, do not yet refute. Where that
/// would give too many clauses, a disjunction is left out of them, which only makes them easier to satisfy.
Clauses open_clauses(const Formula& formula, std::span<const double> violations);

/// The constraint that decides how far `formula` is from holding, if it has any.
std::optional<Index> deciding_constraint(const Formula& formula, std::span<const double> violations);

}  // namespace polycert
