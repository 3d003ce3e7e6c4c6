#include "problem/transforms/lighting.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/pool.hpp"

namespace polycert {
namespace {

constexpr Precision float64 = Precision::of<double>();

/// Lighting as it acts on values, or on their negations.
struct Lighting {
  Sweep contrast;
  Sweep brightness;
  Interval contrasts;
  Interval brightnesses;
  Interval clip;  ///< Each end is at most the true one.
  double sign = 1;
};

/// A floor under the lit and clipped value, for any value from `value` up. Contrast is not negative, so
/// the lowest value is lit lowest. That is middle + shift, where the shift is linear in the parameters;
/// clipping bends it at two places, and the floor is a line in the shift beneath the bends.
void light(const Lighting& lighting, std::span<const Knob> order, std::span<double> floor) {
  const double value = floor[Planes::least];
  const auto clipped = [&](double x) { return std::clamp(x, lighting.clip.lower, lighting.clip.upper); };
  floor[Planes::least] = clipped(((value * lighting.contrasts) + lighting.brightnesses).lower);

  const double middle = ((value * lighting.contrast.middle) + lighting.brightness.middle).lower;
  const double by_contrast = value * lighting.contrast.reach;
  const double reach = inflate(std::abs(by_contrast) + lighting.brightness.reach);
  const auto knot = [&](double shift) {
    const double position = std::clamp(shift, -reach, reach);
    return Knot{position, clipped(middle + position)};
  };
  const std::array knots{knot(-reach), knot(lighting.clip.lower - middle), knot(lighting.clip.upper - middle),
                         knot(reach)};
  const double slope = std::clamp(slope_beneath(knots), 0.0, 1.0);
  // For the rounding of the knots and of the slopes, each of which moves the line by a share of these.
  const double error = inflate((float64.gamma(8) * (std::abs(middle) + reach)) + float64.tiny);
  floor[Planes::constant] = add_down(intercept_beneath(knots, slope), -error);
  for (std::size_t p = 0; p < order.size(); ++p) {
    if (order[p] == Knob::contrast) floor[Planes::first_slope + p] = slope * by_contrast;
    if (order[p] == Knob::brightness)
      floor[Planes::first_slope + p] = slope * lighting.sign * lighting.brightness.reach;
  }
}

}  // namespace

Planes lighting_planes(const Box& box, const Picture& picture, const Ranges& ranges) {
  const std::vector<Knob> order = varying(ranges);
  Planes planes(box, order.size());
  spend(60 * box.size());
  if (is_used(ranges, false)) {
    spend(300 * box.size());
    const Interval bottom = stated(picture.range.lower);
    const Interval top = stated(picture.range.upper);
    const Lighting plain{.contrast = Sweep::over(ranges[Knob::contrast]),
                         .brightness = Sweep::over(ranges[Knob::brightness]),
                         .contrasts = stated(ranges[Knob::contrast]),
                         .brightnesses = stated(ranges[Knob::brightness]),
                         .clip = {bottom.lower, top.lower}};
    Lighting negated = plain;
    negated.brightness.middle = -plain.brightness.middle;
    negated.brightnesses = -plain.brightnesses;
    negated.clip = {-top.upper, -bottom.upper};
    negated.sign = -1;
    for (std::size_t i = 0; i < box.size(); ++i) {
      light(plain, order, planes.floor(i, false));
      light(negated, order, planes.floor(i, true));
    }
  }
  planes.finish();
  return planes;
}

}  // namespace polycert
