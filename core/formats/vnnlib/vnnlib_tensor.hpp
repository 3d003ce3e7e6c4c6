#pragma once

#include <string>

#include "network/network.hpp"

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

}  // namespace polycert
