#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "network/network.hpp"

namespace polycert::testing {

/// One of the ways in which a float32 runtime may execute a model. It shares no code with the engine's kernels.
struct Runtime {
  enum class Order : std::uint8_t { forward, backward, ascending };

  Order order = Order::forward;  ///< Of each sum's terms; ascending makes the partial sums as large as can be.
  bool fuses_multiply_add = false;
  bool flushes_to_zero = false;

  /// Every layer's values.
  [[nodiscard]] std::vector<std::vector<float>> run(const Network& network, std::span<const float> input) const;
};

inline constexpr std::array<Runtime, 4> runtimes{{{Runtime::Order::forward, false, false},
                                                  {Runtime::Order::backward, true, false},
                                                  {Runtime::Order::ascending, false, true},
                                                  {Runtime::Order::forward, true, true}}};

}  // namespace polycert::testing
