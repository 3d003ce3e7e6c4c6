#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "activations/definition.hpp"
#include "activations/functions/s_curves.hpp"

namespace polycert::functions {

/// Beyond this, either gate is 0 or 1 to the last bit of a double.
inline constexpr double gelu_tail = 40;

/// x times a gate that rises from 0 to 1, given the gate and its derivative at x.
inline Jet gated(double x, double gate, double gate_derivative) {
  if (std::abs(x) >= gelu_tail) return x < 0 ? Jet{} : Jet{.value = x, .derivative = 1};
  return {.value = x * gate, .derivative = gate + (x * gate_derivative), .scale = 1};
}

/// Convex between its two inflections, and concave outside them.
inline Piece gelu_piece(double x, double inflection, Jet (*jet)(const Activation&, double)) {
  if (x < -inflection) return {.end = -inflection, .curvature = Curvature::concave, .jet = jet};
  if (x < inflection) return {.end = inflection, .curvature = Curvature::convex, .jet = jet};
  return {.curvature = Curvature::concave, .jet = jet};
}

/// The gate's error is multiplied by x. The cube inside the tanh form must not overflow.
inline Allowance gelu_allowance(const Activation& /*f*/, Interval input, Precision runtime) {
  const double x = input.magnitude();
  if (x * x * x > runtime.largest / 8) return {.absolute = infinity};
  return {.absolute = add_up(2 * approximation_error * x, 2 * runtime.tiny)};
}

inline Jet gelu_jet(const Activation& /*f*/, double x) {
  const double z = x / std::numbers::sqrt2;
  return gated(x, std::erfc(-z) / 2, std::exp(-z * z) * (std::numbers::inv_sqrtpi / std::numbers::sqrt2));
}

inline constexpr Definition gelu{
    .kind = Activation::Kind::gelu,
    .name = "gelu",
    .piece_after = [](const Activation&, double x) { return gelu_piece(x, std::numbers::sqrt2, gelu_jet); },
    .allowance = gelu_allowance,
};

/// The gate (1 + tanh(z)) / 2, with z = sqrt(2 / π) (x + 0.044715 x³), is sigmoid(2 z).
inline Jet gelu_tanh_jet(const Activation& f, double x) {
  constexpr double factor = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
  const double bend = 0.044715 * x * x;
  const Jet gate = sigmoid_jet(f, factor * x * (1 + bend));
  return gated(x, gate.value, gate.derivative * factor * (1 + (3 * bend)));
}

/// The positive root of the second derivative.
inline constexpr double gelu_tanh_inflection = 1.4185040087908284;

inline constexpr Definition gelu_tanh{
    .kind = Activation::Kind::gelu_tanh,
    .name = "gelu_tanh",
    .piece_after = [](const Activation&, double x) { return gelu_piece(x, gelu_tanh_inflection, gelu_tanh_jet); },
    .allowance = gelu_allowance,
};

}  // namespace polycert::functions
