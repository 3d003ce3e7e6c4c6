#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/vnnlib/vnnlib_error.hpp"
#include "network/network.hpp"
#include "problem/query.hpp"

namespace polycert {

/// A declared input or output: a run of the network's flat input or output.
///
/// In VNN-LIB 1.0 there is one of each, X and Y, whose elements are spelled X_0, X_1 and so on.
/// In 2.0 they are spelled with the declared name and an index per dimension, as in X[0,1].
struct VnnlibTensor {
  std::string name;
  std::string element_type;  ///< As declared, such as "float32"; "Real" in 1.0.
  Shape shape;
  Index offset = 0;  ///< Where it starts in the flat input or output.
  Index size = 0;
};

struct VnnlibProperty {
  Query query;
  unsigned version = 1;              ///< 1 or 2.
  std::string network_name;          ///< Empty in 1.0.
  std::vector<VnnlibTensor> inputs;  ///< In the order of their declarations.
  std::vector<VnnlibTensor> outputs;
  std::string words;  ///< The property in a few lines of plain text, however large it is.
};

/// Reads VNN-LIB 1.0 or 2.0 about `network`, which need not outlive the result. Throws VnnlibError.
VnnlibProperty read_vnnlib_property(std::string_view text, const Network& network);

/// The query of `read_vnnlib_property` alone.
Query read_vnnlib(std::string_view text, const Network& network);

}  // namespace polycert
