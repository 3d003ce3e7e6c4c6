#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "activations/definition.hpp"

namespace polycert::functions {

/// The pieces of a curve that is convex below zero and concave above, with an even derivative.
template <Jet (*jet)(const Activation&, double), double (*where_slope)(double)>
Piece s_curve_piece(const Activation& /*f*/, double x) {
  if (x >= 0) return {.curvature = Curvature::concave, .jet = jet, .where_slope = where_slope};
  return {.end = 0, .curvature = Curvature::convex, .jet = jet, .where_slope = [](double slope) {
            return -where_slope(slope);
          }};
}

/// Runtimes use rational approximations, which are neither monotone nor within the exact range.
inline Allowance s_curve_allowance(const Activation& /*f*/, Interval /*input*/, Precision /*runtime*/) {
  return {.absolute = approximation_error};
}

inline Jet sigmoid_jet(const Activation& /*f*/, double x) {
  const double decay = std::exp(-std::abs(x));
  const double greater = 1 / (1 + decay);
  const double lesser = decay * greater;
  return {.value = x < 0 ? lesser : greater, .derivative = lesser * greater};
}

/// Solves σ (1 - σ) = slope for the greater σ; then x = log(σ / (1 - σ)).
inline double sigmoid_where_slope(double slope) {
  const double value = 0.5 + std::sqrt(std::max(0.0, 0.25 - slope));
  return std::log(value * value / slope);
}

inline constexpr Definition sigmoid{
    .kind = Activation::Kind::sigmoid,
    .name = "sigmoid",
    .piece_after = s_curve_piece<sigmoid_jet, sigmoid_where_slope>,
    .range = {0, 1},
    .is_s_shaped = true,
    .allowance = s_curve_allowance,
};

inline Jet tanh_jet(const Activation& f, double x) {
  // Each form is used where it does not cancel.
  if (std::abs(x) < 0.125) {
    const double value = std::tanh(x);
    return {.value = value, .derivative = 1 - (value * value)};
  }
  const Jet tail = sigmoid_jet(f, -2 * std::abs(x));
  return {.value = std::copysign(1 - (2 * tail.value), x), .derivative = 4 * tail.derivative};
}

inline double tanh_where_slope(double slope) { return sigmoid_where_slope(slope / 4) / 2; }

inline constexpr Definition tanh{
    .kind = Activation::Kind::tanh,
    .name = "tanh",
    .piece_after = s_curve_piece<tanh_jet, tanh_where_slope>,
    .range = {-1, 1},
    .is_s_shaped = true,
    .allowance = s_curve_allowance,
};

inline constexpr double erf_steepest = 2 * std::numbers::inv_sqrtpi;

inline Jet erf_jet(const Activation& /*f*/, double x) {
  return {.value = std::erf(x), .derivative = erf_steepest * std::exp(-x * x)};
}

inline double erf_where_slope(double slope) { return std::sqrt(std::max(0.0, std::log(erf_steepest / slope))); }

inline constexpr Definition erf{
    .kind = Activation::Kind::erf,
    .name = "erf",
    .piece_after = s_curve_piece<erf_jet, erf_where_slope>,
    .range = {-1, 1},
    .is_s_shaped = true,
    .allowance = [](const Activation&, Interval, Precision) { return Allowance{.absolute = 2 * approximation_error}; },
};

}  // namespace polycert::functions
