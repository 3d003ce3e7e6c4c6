#pragma once

#include <cstddef>
#include <vector>

#include "problem/query.hpp"

namespace polycert::vnnlib {

/// Shrinks `box`, whose ends may be infinite, around the inputs that meet all of `rows`, which have no
/// outputs. Returns false if it proves that there are none.
///
/// It is sound but not complete: it combines rows only while they are few and `effort`, which counts
/// terms and is shared by all of a property's cases, lasts.
bool narrow_box(Box& box, std::vector<Constraint> rows, std::size_t& effort);

}  // namespace polycert::vnnlib
