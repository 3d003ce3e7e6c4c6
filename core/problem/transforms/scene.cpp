#include "problem/transforms/scene.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "problem/budget_regions.hpp"
#include "problem/transforms/lighting.hpp"
#include "problem/transforms/warp.hpp"

namespace polycert {
namespace {

/// Parameters are split until their effect is this share of the noise's.
constexpr double noise_share = 0.1;
/// A part in which edges travel more pixels than this is seldom certified, so it is cut again without trying.
constexpr double hopeless_travel = 2;
constexpr int most_levels = 4;

/// Adds what each parameter does to one channel: its edges, times how fast they move.
void add_sensitivity(PerKnob<double>& sums, const Picture& picture, const Box& box, Index channel) {
  const Canvas canvas(picture);
  const auto surface = [&](double Interval::* end) {
    return canvas.surface(outside_value(picture), [&](Index pixel) { return box[picture.index(pixel, channel)].*end; });
  };
  const Surface lower = surface(&Interval::lower);
  const Surface upper = surface(&Interval::upper);
  canvas.for_each_pixel([&](Index /*pixel*/, int x, int y) {
    const std::size_t node = canvas.node(x, y);
    const auto step_to = [&](std::size_t other) {
      return std::max(upper[other] - lower[node], upper[node] - lower[other]);
    };
    const double across = (step_to(canvas.node(x - 1, y)) + step_to(canvas.node(x + 1, y))) / 2;
    const double down = (step_to(canvas.node(x, y - 1)) + step_to(canvas.node(x, y + 1))) / 2;
    const double right = std::abs(x - ((picture.width - 1) / 2.0));
    const double below = std::abs(y - ((picture.height - 1) / 2.0));
    sums[Knob::rotate] += ((across * below) + (down * right)) * (std::numbers::pi / 180);
    sums[Knob::translate_x] += (across + down) / 2;
    sums[Knob::translate_y] += (across + down) / 2;
    sums[Knob::scale] += (across * right) + (down * below);
    sums[Knob::shear] += across * below;
    sums[Knob::brightness] += 1;
    sums[Knob::contrast] += std::max(-lower[node], upper[node]);
  });
}

/// How far the noise can move the picture, summed over its values.
double noise_extent(const Region& noise, const std::optional<NoiseBudget>& budget) {
  std::vector<NoiseBudget::Pull> pulls;
  double sum = 0;
  for (const Interval range : noise.box()) {
    pulls.push_back({.input = static_cast<Index>(pulls.size()), .rate = 1, .room = range.width()});
    sum += range.width();
  }
  return budget ? budget->most_harm(pulls, false) : sum;
}

/// Near the middle, and if possible where many pixels bend at once, so that neither part has to span the bend.
double cut_of(Knob knob, Interval range) {
  constexpr double furthest_from_middle = 0.3;
  const double middle = range.middle();
  double bend = info_of(knob).neutral;
  if (knob == Knob::rotate) bend = 90 * std::round(middle / 90);
  if (knob == Knob::translate_x || knob == Knob::translate_y) bend = std::round(middle);
  return std::abs(bend - middle) <= furthest_from_middle * range.width() ? bend + 0.0 : middle;
}

}  // namespace

Scene::Scene(const LocalInput& input, const RegionSpec& spec, RegionPtr noise_region)
    : picture(input.picture.value_or(Picture{})),
      values(input.values),
      boxes(spec.boxes),
      noise(std::move(noise_region)) {
  for (const KnobInfo& info : knobs) {
    whole[info.knob] = spec.ranges[info.knob].value_or(Interval::point(info.neutral));
    if (spec.ranges[info.knob]) parameters.push_back(info.knob);
  }
  const auto* linf = std::get_if<LinfNoise>(&spec.noise);
  is_noisy = linf == nullptr || linf->eps > 0;
  if (const auto* limited = dynamic_cast<const BudgetRegion*>(noise.get())) budget = limited->budget();

  for (Index channel = 0; channel < picture.channels; ++channel) {
    add_sensitivity(sensitivity_, picture, noise->box(), channel);
  }
  const double rounding = Precision::of<float>().unit * sensitivity_[Knob::contrast];
  negligible_change_ = std::max(noise_share * noise_extent(*noise, budget), rounding);
}

std::optional<Knob> Scene::widest(const Ranges& ranges, double least_change) const {
  std::optional<Knob> chosen;
  for (const Knob knob : varying(ranges)) {
    const Interval range = ranges[knob];
    const double change = sensitivity_[knob] * range.width() / (knob == Knob::scale ? range.middle() : 1);
    if (change > least_change && range.lower < range.middle() && range.middle() < range.upper) {
      least_change = change;
      chosen = knob;
    }
  }
  return chosen;
}

std::vector<Ranges> Scene::split(const Ranges& ranges) const {
  const double hopeless_change = std::max(negligible_change_, hopeless_travel * sensitivity_[Knob::translate_x]);
  std::vector<Ranges> parts{ranges};
  for (int level = 0; level < most_levels; ++level) {
    for (const Ranges& part : std::exchange(parts, {})) {
      parts.push_back(part);
      const std::optional<Knob> knob = widest(part, level == 0 ? negligible_change_ : hopeless_change);
      if (!knob && level == 0) return {};
      if (!knob || (level > 0 && !is_geometric(*knob))) continue;
      const double cut = cut_of(*knob, part[*knob]);
      parts.back()[*knob].upper = cut;
      parts.push_back(part);
      parts.back()[*knob].lower = cut;
    }
  }
  return parts;
}

std::vector<double> Scene::noisy(std::span<const float> member) const {
  // A member is float32, but a transformation starts from the value itself wherever the noise left it alone.
  const Box& box = noise->box();
  std::vector<double> result(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = member[i] == static_cast<float>(values[i]) ? values[i] : member[i];
    result[i] = std::clamp(value, box[i].lower, box[i].upper);
  }
  return result;
}

std::vector<double> Scene::light(std::vector<double> picture_values, const Settings& settings) const {
  for (double& value : picture_values)
    value = std::clamp(lit(value, settings), picture.range.lower, picture.range.upper);
  return picture_values;
}

std::vector<double> Scene::render(std::vector<double> picture_values, const Settings& settings) const {
  picture_values = light(std::move(picture_values), settings);
  return is_used(whole, true) ? Warp(picture, settings).apply(picture_values) : picture_values;
}

}  // namespace polycert
