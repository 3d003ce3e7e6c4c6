#include "activations/curve.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

namespace polycert {
namespace {

/// Whether an arc swells toward `side`, so that a line coming from there meets it at a tangent.
bool bulges(Curvature curvature, Side side) {
  return curvature == (side == Side::above ? Curvature::concave : Curvature::convex);
}

double error_of(double computed, double scale) {
  return ((std::abs(computed) + scale) * jet_error) + std::numeric_limits<double>::min();
}

/// The double with as many others between it and `a` as `b`: bisection then ends soon at any scale.
double halfway_in_rank(double a, double b) {
  const auto rank = [](double x) { return std::bit_cast<std::int64_t>(std::abs(x)) * (x < 0 ? -1 : 1); };
  const std::int64_t middle = std::midpoint(rank(a), rank(b));
  return middle < 0 ? -std::bit_cast<double>(-middle) : std::bit_cast<double>(middle);
}

}  // namespace

Curve::Curve(const Definition& definition, const Activation& function, Interval input)
    : definition_(&definition), function_(function), input_(input) {
  for (double x = input.lower; count_ == 0 || x < input.upper; x = arcs_[count_++].to.x) {
    const Piece piece = definition.piece_after(function, x);
    if (count_ == max_arcs || !(piece.end > x)) {
      count_ = 0;
      return;
    }
    Arc& arc = arcs_[count_];
    arc.piece = piece;
    const bool continues = count_ > 0 && arcs_[count_ - 1].piece.jet == piece.jet;
    arc.from = continues ? arcs_[count_ - 1].to : node_at(arc, x);
    arc.to = node_at(arc, std::min(piece.end, input.upper));
    for (const Jet& jet : {arc.from.jet, arc.to.jet}) {
      is_finite_ = is_finite_ && std::isfinite(jet.value);
      slopes_ = hull(slopes_, Interval::point(jet.derivative));
    }
  }
}

Interval Curve::image() const {
  if (!is_finite_) return Interval::everything();
  return {line_with(0, Side::below).intercept, line_with(0, Side::above).intercept};
}

Line Curve::line_with(double slope, Side side) const {
  Line line = count_ > 0 ? lower_onto(slope, side).line : Line{slope, sign_of(side) * infinity};
  if (slope == 0) line.intercept = std::clamp(line.intercept, definition_->range.lower, definition_->range.upper);
  return line;
}

/// With g(x) = ±(f(x) - slope * x), at least g(t) + g'(t) (x - t) for each x in `reach`, where t is the node.
/// That bounds g on an arc where g is concave, and g(t) alone if `reach` is just t.
double Curve::bound_near(const Node& node, Interval reach, double slope, Side side) {
  const double sign = sign_of(side);
  const auto [value, derivative, scale] = node.jet;
  const double run = slope * node.x;
  const double tilt = sign * (derivative - slope);
  // Counting the line's terms into the errors' scale covers the few roundings here many times over.
  const double doubt = error_of(derivative, scale + std::abs(slope));
  const double rightward = reach.upper > node.x ? (tilt + doubt) * (reach.upper - node.x) : 0;
  const double leftward = reach.lower < node.x ? (doubt - tilt) * (node.x - reach.lower) : 0;
  const double slack = error_of(value, scale + std::abs(run)) + std::max({0.0, rightward, leftward});
  const double bound = (sign * (value - run)) + inflate(slack);
  return std::isnan(bound) || std::isnan(rightward) || std::isnan(leftward) ? infinity : bound;
}

Curve::Contact Curve::lower_onto(double slope, Side side, const Node* tangent_point) const {
  double highest = -infinity;
  Node touched = arcs_[0].from;
  const auto meet = [&](const Node& node, Interval reach) {
    const double bound = bound_near(node, reach, slope, side);
    if (bound <= highest) return;
    highest = bound;
    touched = node;
  };
  for (const Arc& arc : arcs()) {
    const Interval span{arc.from.x, arc.to.x};
    if (!bulges(arc.piece.curvature, side)) {
      meet(arc.from, Interval::point(span.lower));
      meet(arc.to, Interval::point(span.upper));
    } else if (tangent_point != nullptr && span.lower < tangent_point->x && tangent_point->x < span.upper) {
      meet(*tangent_point, span);
    } else {
      meet(summit(arc, slope, side), span);
    }
  }
  return {{slope, sign_of(side) * highest}, touched};
}

/// Where a line of this slope first meets an arc that bulges toward it.
Curve::Node Curve::summit(const Arc& arc, double slope, Side side) const {
  const double sign = sign_of(side);
  const double at_start = sign * (arc.from.jet.derivative - slope);
  const double at_end = sign * (arc.to.jet.derivative - slope);
  if (at_start <= 0 && at_end < 0) return arc.from;
  if (at_end >= 0) return arc.to;
  if (arc.piece.where_slope == nullptr) return search_slope(arc, slope);
  const double x = arc.piece.where_slope(slope);
  return x > arc.from.x ? node_at(arc, std::min(x, arc.to.x)) : arc.from;
}

/// Where the derivative, which is monotone on the arc, passes `slope`: secant steps, kept in a bracket.
Curve::Node Curve::search_slope(const Arc& arc, double slope) const {
  constexpr int max_steps = 200;
  constexpr int secant_steps = 12;
  const auto miss = [slope](const Node& node) { return node.jet.derivative - slope; };
  Interval bracket{arc.from.x, arc.to.x};
  Node previous = arc.from;
  Node latest = arc.to;
  for (int step = 0; step < max_steps; ++step) {
    double x = latest.x - (miss(latest) * ((latest.x - previous.x) / (miss(latest) - miss(previous))));
    if (step >= secant_steps && step % 2 == 0) x = halfway_in_rank(bracket.lower, bracket.upper);
    if (!(bracket.lower < x && x < bracket.upper)) x = bracket.middle();
    if (!(bracket.lower < x && x < bracket.upper)) break;
    previous = latest;
    latest = node_at(arc, x);
    if (std::abs(miss(latest)) <= error_of(slope, latest.jet.scale)) break;
    ((miss(latest) > 0) == (miss(arc.from) > 0) ? bracket.lower : bracket.upper) = x;
  }
  return latest;
}

double Curve::chord_slope(const Node& left, const Node& right) const {
  // Over a very short run the quotient is noise, but the chord is parallel to some tangent.
  const double slope = (right.jet.value - left.jet.value) / (right.x - left.x);
  return slope > slopes_.lower ? std::min(slope, slopes_.upper) : slopes_.lower;
}

/// The tangent at `x`, if all of the graph stays behind it.
std::optional<Line> Curve::tangent_at(double x, Side side) const {
  for (const Arc& arc : arcs()) {
    if (x < arc.from.x || x > arc.to.x || !bulges(arc.piece.curvature, side)) continue;
    Node node = node_at(arc, x);
    // A root rises vertically from zero.
    if (std::isinf(node.jet.derivative)) node = node_at(arc, std::lerp(x, std::midpoint(arc.from.x, arc.to.x), 0.125));
    const Contact contact = lower_onto(float_slope(node.jet.derivative), side, &node);
    if (count_ == 1 || (arc.from.x < contact.node.x && contact.node.x < arc.to.x) || contact.node.x == node.x) {
      return contact.line;
    }
  }
  return std::nullopt;
}

/// The hull's straight edge over `x`. A chord is lifted until it clears the graph, and the point that it
/// leaves last replaces the chord's end on that side of `x`. This is Newton's method on the slope.
Line Curve::bridge_over(double x, Side side) const {
  constexpr int max_lifts = 12;
  constexpr double close_enough = 0x1p-23;  // Just above what rounding the slope to float32 leaves.
  Node left = arcs().front().from;
  Node right = arcs().back().to;
  for (int lift = 1;; ++lift) {
    const auto [line, node] = lower_onto(float_slope(chord_slope(left, right)), side);
    const double gap = std::abs(node.jet.value - left.jet.value - (line.slope * (node.x - left.x)));
    if (lift == max_lifts || node.x == right.x || gap <= close_enough * std::abs(right.jet.value - left.jet.value)) {
      return line;
    }
    (node.x < x ? left : right) = node;
  }
}

Line Curve::line_at(double position, Side side) const {
  if (count_ == 0) return line_with(0, side);
  const double x = std::lerp(input_.lower, input_.upper, position);
  if (const std::optional<Line> tangent = tangent_at(x, side)) return *tangent;
  return bridge_over(x, side);
}

double Curve::chord_slope() const { return count_ > 0 ? chord_slope(arcs().front().from, arcs().back().to) : 0; }

double Curve::parallel_slope() const { return count_ > 0 && definition_->is_s_shaped ? slopes_.lower : chord_slope(); }

std::optional<double> Curve::split_point() const {
  for (std::size_t k = 1; k < count_; ++k) {
    if (arcs_[k].piece.jet != arcs_[k - 1].piece.jet) return arcs_[k].from.x;
  }
  const double middle = input_.middle();
  return input_.lower < middle && middle < input_.upper ? std::optional(middle) : std::nullopt;
}

}  // namespace polycert
