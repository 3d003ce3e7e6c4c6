#pragma once

#include <cstddef>
#include <vector>

#include "formats/vnnlib/bounds.hpp"
#include "formats/vnnlib/declarations.hpp"
#include "formats/vnnlib/formula_pool.hpp"

namespace polycert::vnnlib {

/// What comes of making a formula's choices in every way.
struct Growth {
  double cases = 1;
  double terms = 0;           ///< About how many those cases would hold in all, without their boxes.
  bool has_formulas = false;  ///< Whether they hold anything but bounds.
};

struct Conjunction;
/// A disjunction that bounds inputs. Each of its two or more options leads to cases of its own.
using Choice = std::vector<Conjunction>;

/// Conditions that hold together, sorted by what becomes of them.
struct Conjunction {
  std::vector<Bound> bounds;    ///< These make the box.
  std::vector<FormulaId> rest;  ///< These stay in the unsafe set.
  std::vector<Choice> choices;
  NodeId source = 0;
  /// A comparison without outputs that no input meets, or zero.
  NodeId contradiction = 0;
  Growth growth;
};

/// The assertions with negations pushed down and comparisons made linear.
///
/// Choices whose cases would be too many or too large stay in the unsafe set, inside the hull of their
/// boxes, so the cases are never much larger than the text.
Conjunction outline(const Syntax& syntax, const Declarations& declarations, FormulaPool& pool);

}  // namespace polycert::vnnlib
