#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "activations/definition.hpp"

namespace polycert {

/// The exact graph of a piecewise-linear function over a bounded interval.
class Polygon {
 public:
  Polygon(const Polyline& polyline, Interval input);

  [[nodiscard]] Interval image() const;
  /// The closest line of this float32 slope that stays on `side` of the graph.
  [[nodiscard]] Line line_with(double slope, Side side) const;
  /// The line along the edge of the graph's convex hull, on `side`, at `position` from 0 to 1.
  [[nodiscard]] Line line_at(double position, Side side) const;
  [[nodiscard]] double chord_slope() const;
  /// DeepZ's.
  [[nodiscard]] double parallel_slope() const { return chord_slope(); }

  /// The kink strictly inside the interval that is nearest to its middle.
  [[nodiscard]] std::optional<double> split_point() const;

 private:
  /// A segment of the polyline, with a range that covers its part of the interval.
  struct Edge {
    double slope = 0;
    double intercept = 0;
    Interval range;
  };

  /// Of the chord from the start of edge `first` to the end of edge `last`.
  [[nodiscard]] double chord_slope(std::size_t first, std::size_t last) const;

  Interval input_;
  std::array<Edge, std::tuple_size_v<decltype(Polyline::segments)>> edges_{};
  std::size_t count_ = 0;
};

}  // namespace polycert
