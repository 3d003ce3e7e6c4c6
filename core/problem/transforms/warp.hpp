#pragma once

#include <span>
#include <vector>

#include "problem/transforms/canvas.hpp"
#include "problem/transforms/ranges.hpp"

namespace polycert {

/// Geometry at one setting, in float64.
class Warp {
 public:
  Warp(const Picture& picture, const Settings& settings);

  [[nodiscard]] std::vector<double> apply(std::span<const double> values) const;
  /// The transpose of `apply`: a gradient with respect to its result becomes one with respect to `values`.
  [[nodiscard]] std::vector<double> pull_back(std::span<const double> gradient) const;

 private:
  Picture picture_;
  Canvas canvas_;
  std::vector<Blend> blends_;  ///< One per pixel.
};

}  // namespace polycert
