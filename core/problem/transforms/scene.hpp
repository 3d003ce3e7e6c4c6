#pragma once

#include <optional>
#include <span>
#include <vector>

#include "problem/noise_budget.hpp"
#include "problem/region.hpp"
#include "problem/transforms/ranges.hpp"

namespace polycert {

/// What all parts of a transformed region share: the picture, its noise, and which parameters it has.
struct Scene {
  Scene(const LocalInput& input, const RegionSpec& spec, RegionPtr noise_region);

  /// Ranges that together cover `ranges`, cut along the parameter that changes the picture most. None if
  /// that change is small beside the noise.
  [[nodiscard]] std::vector<Ranges> split(const Ranges& ranges) const;

  /// The picture before lighting, for a member of the noise region.
  [[nodiscard]] std::vector<double> noisy(std::span<const float> member) const;
  /// `picture_values` after lighting, and then after geometry too.
  [[nodiscard]] std::vector<double> light(std::vector<double> picture_values, const Settings& settings) const;
  [[nodiscard]] std::vector<double> render(std::vector<double> picture_values, const Settings& settings) const;

  Picture picture;
  std::vector<double> values;
  std::vector<Knob> parameters;  ///< Those that were given a range, however narrow.
  Ranges whole;
  bool boxes;
  RegionPtr noise;
  bool is_noisy = false;
  /// If the noise has one, it is pulled back through the transformation. A box does better pixel by pixel.
  std::optional<NoiseBudget> budget;

 private:
  /// The parameter that changes the picture most over `ranges`, if by more than `least_change`.
  [[nodiscard]] std::optional<Knob> widest(const Ranges& ranges, double least_change) const;

  /// Roughly how much the picture changes, summed over its values, per unit of each parameter.
  PerKnob<double> sensitivity_;
  double negligible_change_ = 0;
};

}  // namespace polycert
