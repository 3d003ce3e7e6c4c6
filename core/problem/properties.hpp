#pragma once

#include <span>
#include <vector>

#include "problem/query.hpp"

// Each function takes what must hold and returns where it fails. All throw InputError.

namespace polycert {

/// The classes other than `label`, ascending.
std::vector<Index> other_classes(Index classes, Index label);

/// `label` stays strictly above each of `rivals`: a tie is unsafe.
/// There is one constraint per distinct rival, in ascending order, whose violation is `label` - rival.
UnsafeSet unsafe_unless_above(Index classes, Index label, std::span<const Index> rivals);

/// coefficients · outputs + constant.
struct OutputForm {
  std::vector<double> coefficients;
  double constant = 0;
};

/// Each of `forms` stays strictly positive. There is one constraint per form, whose violation is the form.
UnsafeSet unsafe_unless_positive(Index outputs, std::span<const OutputForm> forms);

}  // namespace polycert
