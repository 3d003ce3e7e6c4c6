#pragma once

#include <bit>
#include <cstdint>

#include "numeric/interval.hpp"

namespace polycert::vnnlib {

/// A running hash, for finding things that may be equal.
struct Fingerprint {
  std::uint64_t value = 0;

  void add(std::uint64_t word) { value = (std::rotl(value, 29) ^ word ^ (word >> 32U)) * 0x9E3779B97F4A7C15U; }
  void add(Interval range) {
    // Adding zero turns -0 into +0.
    add(std::bit_cast<std::uint64_t>(range.lower + 0.0));
    add(std::bit_cast<std::uint64_t>(range.upper + 0.0));
  }
};

}  // namespace polycert::vnnlib
