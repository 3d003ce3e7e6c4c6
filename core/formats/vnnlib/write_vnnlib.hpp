#pragma once

#include <string>

#include "problem/query.hpp"

namespace polycert {

/// VNN-LIB 1.0 text saying that an input in `box`, with its `outputs` outputs, lies in `unsafe`.
///
/// Each number is the shortest decimal that rounds to the double, or to the middle of the interval.
std::string write_vnnlib(const Box& box, Index outputs, const UnsafeSet& unsafe);

}  // namespace polycert
