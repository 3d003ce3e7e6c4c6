#include <algorithm>
#include <cmath>

#include "numeric/input_error.hpp"
#include "problem/local_region.hpp"

namespace polycert {
namespace {

/// For an input that has no range to fill.
constexpr double largest_unclipped = 1e9;

double nearest_in(Interval range, double x) { return std::clamp(x, range.lower, range.upper); }

/// `range` grown by `factor` about its point nearest to `anchor`, so that the results are nested.
Interval grown(Interval range, double anchor, double factor) {
  if (factor == 1) return range;
  const double fixed = nearest_in(range, anchor);
  return {fixed + (factor * (range.lower - fixed)), fixed + (factor * (range.upper - fixed))};
}

/// How far a parameter's range may grow: to where the picture is gone, or no longer changes.
Interval limits(const Picture& picture, Knob knob, Interval range) {
  const auto either_way = [](double x) { return Interval{-x, x}; };
  switch (knob) {
    case Knob::rotate: {
      const double fixed = nearest_in(range, 0);
      return either_way(std::min(std::abs(fixed) + (range.lower < fixed && fixed < range.upper ? 180 : 360), 1e6));
    }
    case Knob::translate_x:
      return either_way(picture.width);
    case Knob::translate_y:
      return either_way(picture.height);
    case Knob::scale:
      return {0.01, 100};
    case Knob::shear:
      return either_way(100);
    case Knob::brightness:
      return either_way(std::min(picture.range.width(), 1e6));
    case Knob::contrast:
      return {0, 255};
  }
  return range;
}

Sizes range_sizes(const Picture& picture, const RegionSpec& spec) {
  double largest = 0;
  for (const KnobInfo& info : knobs) {
    const auto& range = spec.ranges[info.knob];
    if (!range) continue;
    const Interval most = hull(*range, limits(picture, info.knob, *range));
    const double fixed = nearest_in(*range, info.neutral);
    if (range->lower < fixed) largest = std::max(largest, (most.lower - fixed) / (range->lower - fixed));
    if (range->upper > fixed) largest = std::max(largest, (most.upper - fixed) / (range->upper - fixed));
  }
  if (largest == 0) throw InputError("the radius is a factor on the ranges, but each is a single value; widen one");
  return {.stated = 1, .largest = std::min(largest, largest_unclipped)};
}

Sizes noise_sizes(const LocalInput& input, const LinfNoise& noise) {
  double faintest = 255;
  for (const double weight : noise.mask) faintest = weight > 0 ? std::min(faintest, weight) : faintest;
  const double filling = input.picture ? input.picture->range.width() * (255 / faintest) : infinity;
  return {.stated = noise.eps, .largest = std::min(filling, largest_unclipped)};
}

Sizes noise_sizes(const LocalInput& input, const BallNoise& noise) {
  const auto count = static_cast<double>(input.values.size());
  const double diagonal = noise.norm == Norm::l1 ? count : std::ceil(std::sqrt(count));
  const double filling = input.picture ? input.picture->range.width() * diagonal : infinity;
  return {.stated = noise.eps, .largest = std::min(filling, largest_unclipped)};
}

Sizes noise_sizes(const LocalInput& input, const PixelNoise& noise) {
  return {.stated = static_cast<double>(noise.pixels),
          .largest = static_cast<double>(input.picture.value_or(Picture{}).pixels()),
          .whole = true};
}

Sizes noise_sizes(const LocalInput& input, const PatchNoise& noise) {
  const Picture picture = input.picture.value_or(Picture{});
  const double longer = std::max(noise.width, noise.height);
  const double filling = std::max(picture.width * longer / noise.width, picture.height * longer / noise.height);
  return {.stated = longer, .largest = std::ceil(filling), .whole = true};
}

Sizes noise_sizes(const LocalInput& /*input*/, const BoxNoise& noise) {
  if (noise.lower == noise.upper) throw InputError("the radius is a factor on the box, but it is a point; widen it");
  double magnitude = 1;
  for (std::size_t i = 0; i < noise.lower.size(); ++i) {
    magnitude = std::max(magnitude, Interval{noise.lower[i], noise.upper[i]}.magnitude());
  }
  return {.stated = 1, .largest = std::clamp(1e37 / magnitude, 1.0, largest_unclipped)};
}

Noise resized(const LocalInput& /*input*/, LinfNoise noise, double size) {
  noise.eps = size;
  return noise;
}

Noise resized(const LocalInput& /*input*/, BallNoise noise, double size) { return BallNoise{noise.norm, size}; }

Noise resized(const LocalInput& /*input*/, PixelNoise /*noise*/, double size) {
  return PixelNoise{static_cast<Index>(size)};
}

/// A patch keeps its shape and its top left corner, until it meets the picture's edge and grows inward.
Noise resized(const LocalInput& input, PatchNoise noise, double size) {
  if (size < 1) return LinfNoise{};
  const Picture picture = input.picture.value_or(Picture{});
  const double longer = std::max(noise.width, noise.height);
  const auto side = [&](Index stated, Index most) {
    return static_cast<Index>(std::min<double>(std::ceil(size * stated / longer), most));
  };
  noise.width = side(noise.width, picture.width);
  noise.height = side(noise.height, picture.height);
  if (noise.at) {
    noise.at = {std::min(noise.at->x, picture.width - noise.width),
                std::min(noise.at->y, picture.height - noise.height)};
  }
  return noise;
}

Noise resized(const LocalInput& input, BoxNoise noise, double size) {
  for (std::size_t i = 0; i < noise.lower.size(); ++i) {
    const Interval range = grown({noise.lower[i], noise.upper[i]}, input.values[i], size);
    noise.lower[i] = range.lower;
    noise.upper[i] = range.upper;
  }
  return noise;
}

}  // namespace

Sizes sizes_of(const LocalInput& input, const RegionSpec& spec) {
  validate(input, spec);
  if (input.picture && spec.has_ranges()) return range_sizes(*input.picture, spec);
  return std::visit([&](const auto& noise) { return noise_sizes(input, noise); }, spec.noise);
}

RegionSpec with_size(const LocalInput& input, RegionSpec spec, double size) {
  validate(input, spec);
  if (!input.picture || !spec.has_ranges()) {
    spec.noise = std::visit([&](const auto& noise) { return resized(input, noise, size); }, spec.noise);
    return spec;
  }
  for (const KnobInfo& info : knobs) {
    auto& range = spec.ranges[info.knob];
    if (!range) continue;
    range = intersect(grown(*range, info.neutral, size), hull(*range, limits(*input.picture, info.knob, *range)));
  }
  return spec;
}

}  // namespace polycert
