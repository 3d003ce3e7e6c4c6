#pragma once

#include <vector>

#include "formats/vnnlib/declarations.hpp"
#include "formats/vnnlib/syntax.hpp"
#include "formats/vnnlib/witness_check.hpp"
#include "problem/query.hpp"

namespace polycert::vnnlib {

struct Cases {
  std::vector<Case> cases;
  std::vector<PinnedRegion> pinned;  ///< Those of their regions in which some range holds no float32.
};

/// One case for each distinct box, in the order of the text. Empty boxes are dropped.
/// Throws VnnlibError if an input is unbounded, and unless the region is known to have a member.
Cases make_cases(const Syntax& syntax, const Declarations& declarations);

}  // namespace polycert::vnnlib
