#pragma once

#include <span>

#include "domains/bounds.hpp"
#include "problem/query.hpp"
#include "search/report.hpp"

namespace polycert {

/// Fills in `layers` and `influence` from a pass whose last layer is the goal of `unsafe`.
template <class T>
void describe_pass(const Bounds<T>& bounds, const UnsafeSet& unsafe, std::span<const double> violations,
                   Report& report);

}  // namespace polycert
