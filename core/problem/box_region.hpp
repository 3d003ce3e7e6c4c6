#pragma once

#include "problem/region.hpp"

namespace polycert {

/// As Region::lowest, on a box.
double lowest_on(const Box& box, LinearForm form, std::span<double> where);

/// A range for each input. The true ends, often decimals, are known only to lie between two boxes.
class BoxRegion final : public Region {
 public:
  /// `outer` encloses the true box and `inner` lies within it. Where a range is too narrow to have an
  /// inside, the ends of `inner` are crossed.
  BoxRegion(Box outer, const Box& inner);

  [[nodiscard]] const Box& box() const override { return outer_; }
  [[nodiscard]] bool is_box() const override { return true; }
  [[nodiscard]] double lowest(LinearForm form, std::span<double> where) const override;

  [[nodiscard]] Point centre() const override;
  [[nodiscard]] Point sample(Random& random) const override;
  [[nodiscard]] Point nearest(std::span<const double> input) const override;
  void descend(Point& point, std::span<const double> gradient, double step) const override;

 private:
  [[nodiscard]] float admit(std::size_t input, double value) const;

  Box outer_;
  Box witnesses_;  ///< The float32 values that a witness may take.
};

}  // namespace polycert
