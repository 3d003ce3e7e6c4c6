#pragma once

#include <string_view>

#include "formats/vnnlib/declarations.hpp"
#include "formats/vnnlib/syntax.hpp"

namespace polycert::vnnlib {

/// Reads the assertions of `text`, and its declarations into `declarations`. Throws VnnlibError.
Syntax parse(std::string_view text, Declarations& declarations);

}  // namespace polycert::vnnlib
