#pragma once

#include <array>
#include <cstddef>

#include "problem/transforms/ranges.hpp"

// Geometry shears, scales and rotates a picture about its centre, and then translates it. Each pixel of the
// result is read from the place that is moved onto it: its source, in pixels right and down from the first.

namespace polycert {

inline constexpr std::size_t geometric_knobs = 5;

/// One coordinate of the source of pixel (x, y), counted from the centre: by_x * x + by_y * y + offset.
template <class Number>
struct SourceRow {
  Number by_x;
  Number by_y;
  Number offset;
};

/// The sources at one setting.
class SourceMap {
 public:
  SourceMap(const Picture& picture, const Settings& settings);

  [[nodiscard]] std::array<double, 2> source(int x, int y) const;

 private:
  std::array<double, 2> centre_;
  std::array<SourceRow<double>, 2> rows_;
};

/// One coordinate of a source: within `drift` of middle + slopes · t, for parameters t from -1 to 1.
struct Course {
  double middle = 0;
  std::array<double, geometric_knobs> slopes{};  ///< For the geometric parameters that vary, in order.
  double drift = 0;

  /// At least how far it gets from `middle`.
  [[nodiscard]] double reach() const;
  [[nodiscard]] Interval range() const { return Interval::point(middle).widened(reach()); }
};

/// The sources over ranges of the parameters, to first order and with a proved remainder.
class SourceCourses {
 public:
  SourceCourses(const Picture& picture, const PerKnob<Sweep>& sweeps);

  [[nodiscard]] std::array<Course, 2> courses(int x, int y) const;

 private:
  std::array<double, 2> centre_;
  std::array<SourceRow<Course>, 2> rows_;
};

PerKnob<Sweep> sweeps_over(const Ranges& ranges);

}  // namespace polycert
