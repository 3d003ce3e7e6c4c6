#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/vnnlib/declarations.hpp"
#include "problem/query.hpp"

namespace polycert::vnnlib {

/// The cases in a few lines of plain text, with the property's own names and numbers rounded for reading.
std::string describe(std::span<const Case> cases, const Declarations& declarations);

/// The first 2,000 constraints, each as a comparison.
std::vector<std::string> spell_constraints(const UnsafeSet& unsafe, const Declarations& declarations);

}  // namespace polycert::vnnlib
