#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/vnnlib/vnnlib_error.hpp"
#include "formats/vnnlib/vnnlib_tensor.hpp"
#include "network/network.hpp"
#include "problem/query.hpp"

namespace polycert {

struct VnnlibProperty {
  Query query;
  unsigned version = 1;              ///< 1 or 2.
  std::string network_name;          ///< Empty in 1.0.
  std::vector<VnnlibTensor> inputs;  ///< In the order of their declarations.
  std::vector<VnnlibTensor> outputs;
  std::string words;                     ///< The property in a few lines of plain text, however large it is.
  std::vector<std::string> constraints;  ///< The first case's, in words.
};

/// Reads VNN-LIB 1.0 or 2.0 about `network`, which need not outlive the result. Throws VnnlibError.
VnnlibProperty read_vnnlib_property(std::string_view text, const Network& network);

/// The query of `read_vnnlib_property` alone.
Query read_vnnlib(std::string_view text, const Network& network);

}  // namespace polycert
