#include "problem/box_region.hpp"

#include <algorithm>
#include <utility>

namespace polycert {

BoxRegion::BoxRegion(Box outer, const Box& inner) : outer_(std::move(outer)), witnesses_(outer_.size()) {
  for (std::size_t i = 0; i < outer_.size(); ++i) {
    const Interval floats{round_up_to<float>(inner[i].lower), round_down_to<float>(inner[i].upper)};
    witnesses_[i] = floats.lower <= floats.upper ? floats : Interval::point(static_cast<float>(outer_[i].middle()));
  }
}

double lowest_on(const Box& box, LinearForm form, std::span<double> where) {
  double sum = 0;
  for (std::size_t k = 0; k < form.inputs.size(); ++k) {
    const Interval range = box[form.inputs[k]];
    const double end = form.coefficients[k] < 0 ? range.upper : range.lower;
    sum = add_down(sum, multiply_down(form.coefficients[k], end));
    if (!where.empty()) where[k] = end;
  }
  return sum;
}

double BoxRegion::lowest(LinearForm form, std::span<double> where) const { return lowest_on(outer_, form, where); }

float BoxRegion::admit(std::size_t input, double value) const {
  // Written so that a NaN becomes the lower end.
  const Interval allowed = witnesses_[input];
  return static_cast<float>(value > allowed.lower ? std::min(value, allowed.upper) : allowed.lower);
}

Point BoxRegion::centre() const {
  Point point{.input = std::vector<float>(outer_.size())};
  for (std::size_t i = 0; i < outer_.size(); ++i) point.input[i] = admit(i, outer_[i].middle());
  return point;
}

Point BoxRegion::sample(Random& random) const {
  Point point{.input = std::vector<float>(outer_.size())};
  for (std::size_t i = 0; i < outer_.size(); ++i) {
    point.input[i] = admit(i, random.uniform(outer_[i].lower, outer_[i].upper));
  }
  return point;
}

Point BoxRegion::nearest(std::span<const double> input) const {
  Point point{.input = std::vector<float>(outer_.size())};
  for (std::size_t i = 0; i < outer_.size(); ++i) point.input[i] = admit(i, input[i]);
  return point;
}

void BoxRegion::descend(Point& point, std::span<const double> gradient, double step) const {
  for (std::size_t i = 0; i < outer_.size(); ++i) {
    const int sign = static_cast<int>(gradient[i] > 0) - static_cast<int>(gradient[i] < 0);
    point.input[i] = admit(i, point.input[i] - (sign * step * outer_[i].width()));
  }
}

}  // namespace polycert
