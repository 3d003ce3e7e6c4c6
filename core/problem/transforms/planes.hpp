#pragma once

#include <span>
#include <vector>

#include "problem/region.hpp"

namespace polycert {

/// Bounds on each value of a picture that are linear in some parameters t, each from -1 to 1.
///
/// A value has two floors: one under itself, and one under its negation, which is its ceiling. A floor is
/// a row of numbers: the least value; then a constant and slopes, with constant + slopes · t below the value.
class Planes {
 public:
  static constexpr std::size_t least = 0;
  static constexpr std::size_t constant = 1;
  static constexpr std::size_t first_slope = 2;

  /// The level planes at the ends of `box`.
  Planes(const Box& box, std::size_t parameters);

  [[nodiscard]] std::size_t size() const { return rows_.size() / (2 * stride_); }
  [[nodiscard]] std::size_t parameters() const { return parameters_; }
  [[nodiscard]] std::span<double> floor(std::size_t input, bool negated) {
    return std::span(rows_).subspan(offset(input, negated), first_slope + parameters_);
  }
  [[nodiscard]] std::span<const double> floor(std::size_t input, bool negated) const {
    return std::span(rows_).subspan(offset(input, negated), first_slope + parameters_);
  }

  /// Call it after the last change. It levels the planes that promise less than their least value.
  void finish();

  [[nodiscard]] Box box() const;
  /// As Region::lowest.
  [[nodiscard]] double lowest(LinearForm form, std::span<double> where) const;

 private:
  [[nodiscard]] std::size_t offset(std::size_t input, bool negated) const {
    return ((2 * input) + (negated ? 1 : 0)) * stride_;
  }
  template <std::size_t Stride>
  [[nodiscard]] double lowest_with(LinearForm form, std::span<double> where) const;

  std::size_t parameters_;
  std::size_t stride_;
  std::vector<double> rows_;
  double magnitude_ = infinity;  ///< At least the sum of any row's absolute values.
};

/// A point of a graph.
struct Knot {
  double position = 0;
  double value = 0;
};

/// Roughly the slope of the line beneath `knots` that is highest at position zero, and so on average.
/// The first and the last knot are the outermost, on either side of zero.
double slope_beneath(std::span<const Knot> knots);

/// At most `value - slope * position` at every knot, rounding included.
double intercept_beneath(std::span<const Knot> knots, double slope);

}  // namespace polycert
