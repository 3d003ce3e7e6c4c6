#include "activations/polygon.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace polycert {
namespace {

/// At least `factor` * `x`, and exact for a factor of 0, 1 or -1, so that a clip's ends stay exact.
double scale_up(double factor, double x) { return std::abs(factor) == 1 ? factor * x : multiply_up(factor, x); }

}  // namespace

Polygon::Polygon(const Polyline& polyline, Interval input) : input_(input) {
  double start = input.lower;
  for (const Polyline::Segment& segment : polyline.segments) {
    if (segment.end.upper <= input.lower) continue;
    edges_[count_++] = {segment.slope, segment.intercept, {start, std::min(segment.end.upper, input.upper)}};
    if (input.upper <= segment.end.lower) break;
    start = std::max(segment.end.lower, input.lower);
  }
}

Interval Polygon::image() const { return {line_with(0, Side::below).intercept, line_with(0, Side::above).intercept}; }

Line Polygon::line_with(double slope, Side side) const {
  // The graph minus slope * x is straight on each edge, so its extremes are at the edges' ends.
  const double sign = sign_of(side);
  double highest = -infinity;
  for (std::size_t k = 0; k < count_; ++k) {
    const Edge& edge = edges_[k];
    const Interval tilt = Interval::point(sign * edge.slope) - Interval::point(sign * slope);
    for (const double x : {edge.range.lower, edge.range.upper}) {
      highest = std::max(highest, add_up(scale_up(x < 0 ? tilt.lower : tilt.upper, x), sign * edge.intercept));
    }
  }
  return {slope, (sign * highest) + 0.0};
}

double Polygon::chord_slope(std::size_t first, std::size_t last) const {
  if (first == last) return edges_[first].slope;
  double rise = 0;
  double run = 0;
  for (std::size_t k = first; k <= last; ++k) {
    rise += edges_[k].slope * edges_[k].range.width();
    run += edges_[k].range.width();
  }
  return rise / run;
}

Line Polygon::line_at(double position, Side side) const {
  const double sign = sign_of(side);
  const double x = std::lerp(input_.lower, input_.upper, position);
  // Gift wrapping: from each corner, the hull follows the steepest chord.
  for (std::size_t first = 0;;) {
    std::size_t last = first;
    for (std::size_t other = first + 1; other < count_; ++other) {
      if (sign * chord_slope(first, other) >= sign * chord_slope(first, last)) last = other;
    }
    if (last + 1 == count_ || x <= edges_[last].range.upper) {
      return line_with(float_slope(chord_slope(first, last)), side);
    }
    first = last + 1;
  }
}

double Polygon::chord_slope() const { return chord_slope(0, count_ - 1); }

std::optional<double> Polygon::split_point() const {
  std::optional<double> nearest;
  for (std::size_t k = 0; k + 1 < count_; ++k) {
    // A kink that may be an end of the interval has been cut already.
    const Interval kink{edges_[k + 1].range.lower, edges_[k].range.upper};
    if (kink.lower <= input_.lower || kink.upper >= input_.upper || edges_[k].slope == edges_[k + 1].slope) continue;
    const double x = std::midpoint(kink.lower, kink.upper);
    if (!nearest || std::abs(x - input_.middle()) < std::abs(*nearest - input_.middle())) nearest = x;
  }
  return nearest;
}

}  // namespace polycert
