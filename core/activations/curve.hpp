#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "activations/definition.hpp"

namespace polycert {

/// The exact graph of a curved function over a bounded interval, as arcs that each bend one way.
///
/// Slopes and the points where lines touch are found approximately. Only `bound_near` has to be rigorous,
/// and it is so for any slope and any point.
class Curve {
 public:
  Curve(const Definition& definition, const Activation& function, Interval input);

  /// Unbounded if the function is undefined or overflows; then there are no lines.
  [[nodiscard]] Interval image() const;
  /// The closest line of this float32 slope that stays on `side` of the graph.
  [[nodiscard]] Line line_with(double slope, Side side) const;
  /// The line that supports the graph's convex hull, on `side`, at `position` from 0 to 1.
  [[nodiscard]] Line line_at(double position, Side side) const;
  [[nodiscard]] double chord_slope() const;
  /// DeepZ's: the lesser slope at the two ends for an S-shaped function, else the chord's.
  [[nodiscard]] double parallel_slope() const;

  /// A kink strictly inside the interval, else its middle.
  [[nodiscard]] std::optional<double> split_point() const;

 private:
  struct Node {
    double x;
    Jet jet;
  };
  struct Arc {
    Piece piece;
    Node from;
    Node to;
  };
  /// A valid line, and about where it meets the graph.
  struct Contact {
    Line line;
    Node node;
  };

  /// Enough for two periods of a sine. Over more, slanted lines gain little on its range.
  static constexpr std::size_t max_arcs = 5;

  [[nodiscard]] std::span<const Arc> arcs() const { return std::span(arcs_).first(count_); }
  [[nodiscard]] Node node_at(const Arc& arc, double x) const { return {x, arc.piece.jet(function_, x)}; }
  [[nodiscard]] double chord_slope(const Node& left, const Node& right) const;

  [[nodiscard]] Contact lower_onto(double slope, Side side, const Node* tangent_point = nullptr) const;
  [[nodiscard]] Node summit(const Arc& arc, double slope, Side side) const;
  [[nodiscard]] Node search_slope(const Arc& arc, double slope) const;
  [[nodiscard]] static double bound_near(const Node& node, Interval reach, double slope, Side side);

  [[nodiscard]] std::optional<Line> tangent_at(double x, Side side) const;
  [[nodiscard]] Line bridge_over(double x, Side side) const;

  const Definition* definition_;
  Activation function_;
  Interval input_;
  std::array<Arc, max_arcs> arcs_;
  std::size_t count_ = 0;  ///< Zero if only the function's range is known.
  Interval slopes_{infinity, -infinity};
  bool is_finite_ = true;
};

}  // namespace polycert
