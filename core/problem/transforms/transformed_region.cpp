#include "problem/transforms/transformed_region.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "problem/box_region.hpp"
#include "problem/transforms/lighting.hpp"
#include "problem/transforms/warp.hpp"
#include "problem/transforms/warp_bounds.hpp"

namespace polycert {
namespace {

/// Written so that a NaN becomes the lower end.
double held_in(Interval range, double x) { return x > range.lower ? std::min(x, range.upper) : range.lower; }

}  // namespace

TransformedRegion::TransformedRegion(std::shared_ptr<const Scene> scene, const Ranges& ranges)
    : scene_(std::move(scene)), ranges_(ranges) {}

const TransformedRegion::Bounds& TransformedRegion::bounds() const {
  std::call_once(once_, [this] { bounds_ = make_bounds(); });
  return bounds_;
}

TransformedRegion::Bounds TransformedRegion::make_bounds() const {
  Planes planes = transformed_planes(scene_->noise->box(), scene_->picture, ranges_);
  Bounds made{.box = planes.box()};
  if (scene_->boxes) return made;
  made.planes = std::move(planes);
  if (!scene_->budget) return made;

  NoisePullback pullback(scene_->picture, ranges_);
  if (!pullback.is_usable()) return made;
  Box clean(scene_->values.size());
  std::ranges::transform(scene_->values, clean.begin(), [](double value) { return stated(value); });
  made.planes = transformed_planes(clean, scene_->picture, ranges_);
  made.pullback = std::move(pullback);
  return made;
}

double TransformedRegion::lowest(LinearForm form, std::span<double> where) const {
  const Bounds& known = bounds();
  if (!known.planes) return lowest_on(known.box, form, where);
  const double bound = known.planes->lowest(form, where);
  if (!known.pullback || !scene_->budget) return bound;
  return add_down(bound, -known.pullback->most_harm(*scene_->budget, form, where));
}

Settings TransformedRegion::middle() const {
  Settings settings;
  for (const KnobInfo& info : knobs) settings[info.knob] = held_in(ranges_[info.knob], ranges_[info.knob].middle());
  return settings;
}

Point TransformedRegion::point_at(const Settings& settings, const Point& noise) const {
  const Interval range = scene_->picture.range;
  Point point;
  point.input.reserve(noise.input.size());
  for (const double value : scene_->render(scene_->noisy(noise.input), settings)) {
    point.input.push_back(static_cast<float>(held_in(range, value)));
  }
  for (const Knob knob : scene_->parameters) point.parameters.push_back(settings[knob]);
  point.hidden.assign(noise.input.begin(), noise.input.end());
  point.hidden.insert(point.hidden.end(), noise.hidden.begin(), noise.hidden.end());
  return point;
}

Point TransformedRegion::centre() const { return point_at(middle(), scene_->noise->nearest(scene_->values)); }

Point TransformedRegion::sample(Random& random) const {
  Settings settings = middle();
  for (const Knob knob : varying(ranges_)) {
    settings[knob] = held_in(ranges_[knob], random.uniform(ranges_[knob].lower, ranges_[knob].upper));
  }
  return point_at(settings, scene_->noise->sample(random));
}

/// One parameter at a time, the place between the pictures at its two ends that is nearest to `input`.
Settings TransformedRegion::settings_near(std::span<const double> input) const {
  Settings settings = middle();
  for (const Knob knob : varying(ranges_)) {
    const Interval range = ranges_[knob];
    settings[knob] = range.lower;
    const std::vector<double> from = scene_->render(scene_->values, settings);
    settings[knob] = range.upper;
    const std::vector<double> to = scene_->render(scene_->values, settings);
    double along = 0;
    double length = 0;
    for (std::size_t i = 0; i < from.size(); ++i) {
      along += (input[i] - from[i]) * (to[i] - from[i]);
      length += (to[i] - from[i]) * (to[i] - from[i]);
    }
    settings[knob] = held_in(range, range.lower + (range.width() * (length > 0 ? along / length : 0.5)));
  }
  // Over wide ranges that guess is rough, and `input` is often the picture itself.
  Settings neutral;
  for (const KnobInfo& info : knobs) neutral[info.knob] = held_in(ranges_[info.knob], info.neutral);
  const auto distance = [&](const Settings& candidate) {
    const std::vector<double> picture = scene_->render(scene_->values, candidate);
    double sum = 0;
    for (std::size_t i = 0; i < picture.size(); ++i) sum += std::abs(picture[i] - input[i]);
    return sum;
  };
  return distance(neutral) <= distance(settings) ? neutral : settings;
}

Point TransformedRegion::nearest(std::span<const double> input) const {
  const Settings settings = settings_near(input);
  std::vector<double> target = scene_->values;
  if (scene_->is_noisy) {
    std::vector<double> rest = scene_->render(scene_->values, settings);
    for (std::size_t i = 0; i < rest.size(); ++i) rest[i] = input[i] - rest[i];
    rest = Warp(scene_->picture, settings).pull_back(rest);
    for (std::size_t i = 0; i < rest.size(); ++i) target[i] += rest[i];
  }
  return point_at(settings, scene_->noise->nearest(target));
}

void TransformedRegion::descend(Point& point, std::span<const double> gradient, double step) const {
  const std::span hidden(point.hidden);
  const std::span member = hidden.first(gradient.size());
  const std::span rest = hidden.subspan(gradient.size());
  Point noise{.input = {member.begin(), member.end()}, .hidden = {rest.begin(), rest.end()}};
  Settings settings = middle();
  for (std::size_t p = 0; p < point.parameters.size(); ++p) settings[scene_->parameters[p]] = point.parameters[p];

  // The picture bends at every grid line, so a difference over the step says more than a derivative.
  const std::vector<double> noisy = scene_->noisy(noise.input);
  Settings moved = settings;
  for (const Knob knob : varying(ranges_)) {
    const Interval range = ranges_[knob];
    const double stride = step * range.width();
    const bool forward = settings[knob] < range.middle();
    Settings probe = settings;
    probe[knob] = held_in(range, settings[knob] + ((forward ? stride : -stride) / 4));
    const std::vector<double> picture = scene_->render(noisy, probe);
    double rise = 0;
    for (std::size_t i = 0; i < picture.size(); ++i) rise += gradient[i] * (picture[i] - point.input[i]);
    moved[knob] = held_in(range, settings[knob] + ((rise < 0) == forward ? stride : -stride));
  }

  if (scene_->is_noisy) {
    std::vector<double> before = Warp(scene_->picture, settings).pull_back(gradient);
    // A value that is clipped wherever the noise puts it is not worth any of the budget.
    const Box& box = scene_->noise->box();
    const Interval range = scene_->picture.range;
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (lit(box[i].upper, settings) <= range.lower || lit(box[i].lower, settings) >= range.upper) before[i] = 0;
    }
    scene_->noise->descend(noise, before, step);
  }
  point = point_at(moved, noise);
}

std::vector<Parameter> TransformedRegion::parameters() const {
  std::vector<Parameter> named;
  for (const Knob knob : scene_->parameters) named.push_back({std::string(info_of(knob).name), ranges_[knob]});
  return named;
}

std::vector<RegionPtr> TransformedRegion::split() const {
  std::vector<RegionPtr> parts;
  for (const Ranges& part : scene_->split(ranges_)) parts.push_back(std::make_shared<TransformedRegion>(scene_, part));
  return parts;
}

}  // namespace polycert
