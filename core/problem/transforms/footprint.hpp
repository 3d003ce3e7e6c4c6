#pragma once

#include <array>
#include <span>
#include <vector>

#include "problem/transforms/canvas.hpp"
#include "problem/transforms/planes.hpp"
#include "problem/transforms/source_map.hpp"

namespace polycert {

/// Where one pixel's source can be, reduced to a few blends whose values enclose the interpolated picture.
///
/// With one parameter the source follows a path of straight pieces. Along each, within one cell, the picture
/// is a parabola, which lies in the hull of its Bézier points. With several parameters the source stays in a
/// rectangle. In each cell the picture less any plane is bilinear, and so is least at a corner.
class Footprint {
 public:
  Footprint(const Picture& picture, const Ranges& ranges);

  /// How many geometric parameters vary.
  [[nodiscard]] std::size_t parameters() const { return parameters_; }

  void move_to(int x, int y);
  /// Encloses the source's coordinates.
  [[nodiscard]] const std::array<Interval, 2>& extent() const { return extent_; }
  /// Whether it covers so many cells that visiting them for every pixel would take too long.
  [[nodiscard]] bool is_vast() const;

  /// Encloses what the pixel reads from `surface`.
  Interval read(const Surface& surface);
  /// Sets the constant and the geometric slopes of a floor under what was last read.
  void fit(std::span<double> floor);

 private:
  [[nodiscard]] Interval node_range(const Surface& surface) const;
  void trace_path();
  void trace_piece(const std::array<Course, 2>& courses, Interval times);
  void trace_rectangle();
  void fit_rectangle(std::span<double> floor);

  Canvas canvas_;
  std::size_t parameters_ = 0;
  int most_nodes_;
  std::vector<SourceCourses> pieces_;  ///< Equal parts of the one parameter's range, or else the whole.

  std::vector<std::array<Course, 2>> courses_;  ///< One per piece.
  std::array<Interval, 2> extent_;
  std::array<int, 2> first_node_{};
  std::array<int, 2> last_node_{};

  std::vector<Blend> blends_;                 ///< Empty until the first surface that is not level is read.
  std::vector<Knot> knots_;                   ///< One per blend. On a path, its position is the parameter.
  double stray_ = 0;                          ///< How far the source may be from the path, across plus down.
  std::array<std::vector<double>, 2> lines_;  ///< The rectangle's edges, and the grid lines between them.
  std::vector<double> crossings_;
  std::vector<Knot> profile_;

  Interval nodes_;    ///< Of the last surface: the range of the nodes within reach.
  double slack_ = 0;  ///< And how far its values may lie outside the hull of the knots.
};

}  // namespace polycert
