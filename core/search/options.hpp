#pragma once

#include <cstdint>

namespace polycert {

enum class Method : std::uint8_t { interval, zonotope, deeppoly, optimized, complete };
enum class Arithmetic : std::uint8_t { float32, exact };

/// Counted, never timed, so that it is the same everywhere. One unit is about a million multiply-adds.
using Work = double;

struct Options {
  Method method = Method::complete;
  Arithmetic arithmetic = Arithmetic::float32;
  std::uint64_t seed = 0;
  /// Whether the report holds `layers`, `influence` and `partition`. It changes nothing else.
  bool detail = false;
  /// Whether, after a witness, `complete` still sorts the rest of the parameter ranges coarsely.
  bool maps_parameters = true;
};

}  // namespace polycert
