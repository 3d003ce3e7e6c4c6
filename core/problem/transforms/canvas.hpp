#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "problem/region_spec.hpp"

namespace polycert {

/// One channel of a picture with a border of what lies outside it, laid out by a Canvas.
using Surface = std::vector<double>;

/// A weighted mean of the four nodes of one cell.
struct Blend {
  std::size_t corner = 0;
  std::array<double, 4> weights{};  ///< Top left, top right, bottom left, bottom right.
};

/// The grid on which a picture is interpolated. Pixels are its nodes. It has a border of two nodes, so that
/// its outermost cells are level, and these reach outward without end.
class Canvas {
 public:
  static constexpr int border = 2;

  explicit Canvas(const Picture& picture)
      : sides_{static_cast<int>(picture.width), static_cast<int>(picture.height)},
        stride_(picture.width + (2 * border)) {}

  [[nodiscard]] int side(std::size_t axis) const { return sides_[axis]; }
  [[nodiscard]] std::size_t node(int x, int y) const {
    return (static_cast<std::size_t>(y + border) * stride_) + static_cast<std::size_t>(x + border);
  }
  /// The first node of the cell that holds `position`.
  [[nodiscard]] int cell(std::size_t axis, double position) const {
    return static_cast<int>(std::floor(std::clamp<double>(position, -border, sides_[axis])));
  }

  /// A surface with `value(pixel)` at each pixel.
  [[nodiscard]] Surface surface(double outside, const auto& value) const {
    Surface nodes(stride_ * static_cast<std::size_t>(sides_[1] + (2 * border)), outside);
    for_each_pixel([&](Index pixel, int x, int y) { nodes[node(x, y)] = value(pixel); });
    return nodes;
  }

  void for_each_pixel(const auto& visit) const {
    Index pixel = 0;
    for (int y = 0; y < sides_[1]; ++y) {
      for (int x = 0; x < sides_[0]; ++x) visit(pixel++, x, y);
    }
  }

  /// Bilinear interpolation at a share `across` and `down` of a cell.
  [[nodiscard]] static std::array<double, 4> weights(double across, double down) {
    return {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down};
  }
  [[nodiscard]] Blend blend(std::array<double, 2> position) const {
    const int x = cell(0, position[0]);
    const int y = cell(1, position[1]);
    return {node(x, y), weights(std::clamp(position[0] - x, 0.0, 1.0), std::clamp(position[1] - y, 0.0, 1.0))};
  }

  [[nodiscard]] std::array<std::size_t, 4> nodes(const Blend& blend) const {
    return {blend.corner, blend.corner + 1, blend.corner + stride_, blend.corner + stride_ + 1};
  }
  [[nodiscard]] double read(const Surface& surface, const Blend& blend) const {
    const auto [a, b, c, d] = nodes(blend);
    const auto& w = blend.weights;
    return ((w[0] * surface[a]) + (w[1] * surface[b])) + ((w[2] * surface[c]) + (w[3] * surface[d]));
  }

 private:
  std::array<int, 2> sides_;
  std::size_t stride_;
};

/// What lies outside a picture: zero, or the end of its range that is nearest to zero.
inline double outside_value(const Picture& picture) {
  return std::clamp(0.0, picture.range.lower, picture.range.upper);
}

}  // namespace polycert
