#pragma once

#include <memory>
#include <span>
#include <vector>

#include "network/network.hpp"

namespace polycert {

/// A network with its weights packed for the kernels. It never changes, and threads share it.
class Model {
 public:
  explicit Model(Network network);

  [[nodiscard]] const Network& network() const;

  /// Every layer's values at `input`, computed in T (float or double).
  template <class T>
  [[nodiscard]] std::vector<std::vector<T>> evaluate(std::span<const float> input) const;
};

}  // namespace polycert
