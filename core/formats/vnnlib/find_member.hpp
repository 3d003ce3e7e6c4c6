#pragma once

#include "formats/vnnlib/syntax.hpp"

namespace polycert::vnnlib {

/// Whether it finds real inputs that meet the assertions, whatever those say of outputs. It looks first at the
/// middle of `box`. True is exact. False may also mean that its effort ran out.
bool find_member(const Syntax& syntax, const Box& box);

}  // namespace polycert::vnnlib
