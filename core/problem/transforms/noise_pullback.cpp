#include "problem/transforms/noise_pullback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/pool.hpp"
#include "problem/transforms/footprint.hpp"

namespace polycert {
namespace {

constexpr Precision float64 = Precision::of<double>();

/// In pixels. Beyond this every weight runs from 0 to 1.
constexpr double widest_extent = 3;

struct PixelTap {
  Index pixel = 0;
  Interval weight;
};

/// The interpolation weight of the node at `line`, for a source anywhere in `extent`.
Interval tent(int line, Interval extent) {
  const Interval offset = extent - Interval::point(line);
  const double nearest = std::max({0.0, offset.lower, -offset.upper});
  return {std::max(0.0, add_down(1, -offset.magnitude())), std::max(0.0, add_up(1, -nearest))};
}

std::vector<PixelTap> pixel_taps(const Canvas& canvas, const std::array<Interval, 2>& extent) {
  const auto first = [&](std::size_t axis) { return std::max(0, canvas.cell(axis, extent[axis].lower)); };
  const auto end = [&](std::size_t axis) {
    return std::min(canvas.side(axis), canvas.cell(axis, extent[axis].upper) + 2);
  };
  std::vector<PixelTap> taps;
  for (int y = first(1); y < end(1); ++y) {
    for (int x = first(0); x < end(0); ++x) {
      taps.push_back({static_cast<Index>((y * canvas.side(0)) + x), tent(x, extent[0]) * tent(y, extent[1])});
    }
  }
  return taps;
}

/// A coefficient within `reach` of `middle`.
struct Coefficient {
  double middle = 0;
  double reach = 0;
};

struct Scratch {
  std::vector<Coefficient> coefficients;  ///< All zero between calls.
  std::vector<NoiseBudget::Pull> pulls;
};

}  // namespace

NoisePullback::NoisePullback(const Picture& picture, const Ranges& ranges) {
  const Canvas canvas(picture);
  const bool moves = is_used(ranges, true);
  Footprint footprint(picture, ranges);
  std::vector<std::vector<PixelTap>> by_pixel(picture.pixels());
  bool usable = true;
  canvas.for_each_pixel([&](Index pixel, int x, int y) {
    if (!usable) return;
    footprint.move_to(x, y);
    const auto& extent = footprint.extent();
    usable = std::max(extent[0].width(), extent[1].width()) <= widest_extent;
    by_pixel[pixel] = moves ? pixel_taps(canvas, extent) : std::vector<PixelTap>{{pixel, Interval::point(1)}};
  });
  if (!usable) return;

  spend(Ticks{600} * picture.pixels() * picture.channels);
  // Lighting multiplies a change by at most the contrast, and never turns it round.
  const double contrast = stated(ranges[Knob::contrast]).upper;
  // Covers the roundings of the sums in `most_harm`, each of which has at most one term per pixel.
  const double rounding = float64.gamma((4.0 * picture.pixels()) + 16);
  tap_starts_.push_back(0);
  for (Index input = 0; input < picture.pixels() * picture.channels; ++input) {
    const Index pixel = picture.pixel_of(input);
    const Index channel = picture.channels_last ? input % picture.channels : input / picture.pixels();
    for (const PixelTap& tap : by_pixel[pixel]) {
      const Interval weight = contrast * tap.weight;
      const auto middle = static_cast<float>(weight.middle());
      const double reach = inflate(weight.reach_from(middle) + (rounding * weight.magnitude()));
      taps_.push_back({picture.index(tap.pixel, channel), middle, round_up_to<float>(reach)});
    }
    tap_starts_.push_back(static_cast<Index>(taps_.size()));
  }
}

double NoisePullback::most_harm(const NoiseBudget& budget, LinearForm form, std::span<double> where) const {
  auto& [coefficients, pulls] = scratch<Scratch>();
  spend(4 * form.inputs.size() * (4 + (taps_.size() / tap_starts_.size())));
  coefficients.resize(std::max(coefficients.size(), tap_starts_.size()));
  pulls.clear();

  for (std::size_t k = 0; k < form.inputs.size(); ++k) {
    const double coefficient = form.coefficients[k];
    for (const Tap& tap : taps_of(form.inputs[k])) {
      Coefficient& sum = coefficients[tap.source];
      if (sum.reach == 0) pulls.push_back({.input = tap.source});
      sum.middle += coefficient * tap.middle;
      sum.reach += (std::abs(coefficient) * tap.reach) + float64.tiny;
    }
  }
  // Where a coefficient may have either sign, the greater rate and the greater room bound both directions.
  for (NoiseBudget::Pull& pull : pulls) {
    const Coefficient sum = coefficients[pull.input];
    for (const double sign : {1.0, -1.0}) {
      const double rate = (sign * sum.middle) + sum.reach;
      const double room = budget.room(pull.input, sign);
      const bool harms = rate > 0 && room > 0;
      pull.rate = std::max(pull.rate, harms ? rate : 0);
      pull.room = std::max(pull.room, harms ? room : 0);
    }
  }
  const double harm = budget.most_harm(pulls, !where.empty());

  if (!where.empty()) {
    for (const NoiseBudget::Pull& pull : pulls) {
      double& move = coefficients[pull.input].middle;
      move = (move < 0 ? 1 : -1) * std::min(pull.room, budget.room(pull.input, move));
    }
    for (std::size_t k = 0; k < where.size(); ++k) {
      for (const Tap& tap : taps_of(form.inputs[k])) where[k] += tap.middle * coefficients[tap.source].middle;
    }
  }
  bool finite = true;
  for (const NoiseBudget::Pull& pull : pulls) {
    const Coefficient sum = std::exchange(coefficients[pull.input], {});
    finite = finite && std::isfinite(sum.middle + sum.reach);
  }
  return finite ? harm : infinity;
}

}  // namespace polycert
