#pragma once

#include <algorithm>
#include <cmath>

#include "activations/definition.hpp"

namespace polycert::functions {

/// `slope` * x below zero, and x above.
constexpr Polyline bent_at_zero(double slope) {
  return {{{{.slope = slope, .end = Interval::point(0)}, {.slope = 1}}}};
}

/// The error of a runtime's `factor` * x that comes from flushing: of x, of the product or of the factor.
inline double flush_error(double factor, double magnitude, Precision runtime) {
  const double size = std::abs(factor);
  return add_up(multiply_up(2 + size, runtime.tiny), size < runtime.tiny ? multiply_up(size, magnitude) : 0);
}

inline constexpr Definition relu{
    .kind = Activation::Kind::relu,
    .name = "relu",
    .value = [](const Activation&, double x) { return std::max(0.0, x); },
    .polyline = [](const Activation&) { return bent_at_zero(0); },
};

inline constexpr Definition abs{
    .kind = Activation::Kind::abs,
    .name = "abs",
    .value = [](const Activation&, double x) { return std::abs(x); },
    .polyline = [](const Activation&) { return bent_at_zero(-1); },
};

/// Only the negative side rounds: once for the product, and once if the slope is stored more finely.
inline Allowance leaky_relu_allowance(const Activation& f, Interval input, Precision runtime) {
  if (input.lower >= 0 || f.a == 0) return {};
  const double product = multiply_up(std::abs(f.a), -input.lower);
  return {.absolute = add_up(multiply_up(runtime.gamma(2), product), flush_error(f.a, -input.lower, runtime))};
}

inline constexpr Definition leaky_relu{
    .kind = Activation::Kind::leaky_relu,
    .name = "leaky_relu",
    .value = [](const Activation& f, double x) { return x < 0 ? f.a * x : x; },
    .polyline = [](const Activation& f) { return bent_at_zero(f.a); },
    .allowance = leaky_relu_allowance,
};

}  // namespace polycert::functions
