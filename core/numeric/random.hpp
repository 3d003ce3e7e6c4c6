#pragma once

#include <cstdint>
#include <random>

namespace polycert {

/// Seeded numbers with the same bits everywhere, which the standard's distributions do not promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// In [0, 1).
  double uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }
  double uniform(double lower, double upper) { return lower + (uniform() * (upper - lower)); }
  /// In [0, count).
  std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(uniform() * count); }

 private:
  std::mt19937_64 engine_;
};

}  // namespace polycert
