#include "problem/region_spec.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "numeric/input_error.hpp"
#include "numeric/text.hpp"

namespace polycert {
namespace {

constexpr double largest_value = std::numeric_limits<float>::max();
constexpr double largest_parameter = 1e6;
constexpr double smallest_scale = 1e-3;

bool is_number(double x) { return std::abs(x) <= largest_value; }

const Picture& require_picture(const LocalInput& input, std::string_view what) {
  if (input.picture) return *input.picture;
  throw InputError(filled_in("{} needs a picture, but the input is {} plain values; use an L∞, L2, L1 or box region",
                             what, input.values.size()));
}

void check_picture(const Picture& picture, const std::vector<double>& values) {
  const double size = static_cast<double>(picture.width) * picture.height * picture.channels;
  if (size != static_cast<double>(values.size())) {
    throw InputError(filled_in("a picture of {} × {} pixels with {} channel(s) has {} values, but the input has {}",
                               picture.width, picture.height, picture.channels, size, values.size()));
  }
  const auto [lower, upper] = picture.range;
  if (!(is_number(lower) && is_number(upper) && lower < upper)) {
    throw InputError(filled_in("the pixel range {} to {} must be two finite numbers, the lower first", lower, upper));
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (picture.range.contains(values[i])) continue;
    throw InputError(
        filled_in("input value {} is {}, outside the picture's range of {} to {}; rescale the picture "
                  "or state its range",
                  i, values[i], lower, upper));
  }
}

void check_input(const LocalInput& input) {
  if (input.values.empty()) throw InputError("the input has no values");
  for (std::size_t i = 0; i < input.values.size(); ++i) {
    if (is_number(input.values[i])) continue;
    throw InputError(filled_in("input value {} is {}, which is not a finite float32 number", i, input.values[i]));
  }
  if (input.picture) check_picture(*input.picture, input.values);
}

void check_eps(double eps) {
  if (eps < 0) throw InputError(filled_in("ε is {}, but it cannot be negative", eps));
  if (!is_number(eps)) throw InputError(filled_in("ε is {}, which is not a finite float32 number", eps));
}

void check_noise(const LocalInput& input, const LinfNoise& noise) {
  check_eps(noise.eps);
  const std::size_t size = noise.mask.size();
  const std::size_t values = input.values.size();
  const std::size_t pixels = input.picture ? input.picture->pixels() : values;
  if (size != 0 && size != values && size != pixels) {
    throw InputError(
        pixels == values
            ? filled_in("the mask has {} entries, but the input has {} values", size, values)
            : filled_in("the mask has {} entries, but the picture has {} pixels and {} values", size, pixels, values));
  }
  for (std::size_t i = 0; i < size; ++i) {
    if (noise.mask[i] >= 0 && noise.mask[i] <= 255) continue;
    throw InputError(filled_in("mask entry {} is {}, but a mask runs from 0 to 255", i, noise.mask[i]));
  }
}

void check_noise(const LocalInput& /*input*/, const BallNoise& noise) { check_eps(noise.eps); }

void check_noise(const LocalInput& input, const PixelNoise& /*noise*/) { require_picture(input, "changing pixels"); }

void check_noise(const LocalInput& input, const PatchNoise& noise) {
  const Picture& picture = require_picture(input, "a patch");
  if (noise.width == 0 || noise.height == 0) {
    throw InputError(
        filled_in("a patch of {} × {} pixels is empty; each side must be at least 1", noise.width, noise.height));
  }
  if (noise.width > picture.width || noise.height > picture.height) {
    throw InputError(filled_in("a patch of {} × {} pixels is larger than the picture, which is {} × {}", noise.width,
                               noise.height, picture.width, picture.height));
  }
  if (noise.at && (noise.at->x > picture.width - noise.width || noise.at->y > picture.height - noise.height)) {
    throw InputError(filled_in("a patch of {} × {} pixels at ({}, {}) reaches outside the picture, which is {} × {}",
                               noise.width, noise.height, noise.at->x, noise.at->y, picture.width, picture.height));
  }
}

void check_noise(const LocalInput& input, const BoxNoise& noise) {
  if (noise.lower.size() != input.values.size() || noise.upper.size() != input.values.size()) {
    throw InputError(filled_in("the box has {} lower and {} upper bounds, but the input has {} values",
                               noise.lower.size(), noise.upper.size(), input.values.size()));
  }
  for (std::size_t i = 0; i < noise.lower.size(); ++i) {
    const double lower = noise.lower[i];
    const double upper = noise.upper[i];
    const auto refuse = [&](std::string_view cause) {
      throw InputError(filled_in("the range of input {}, {} to {}, {}", i, lower, upper, cause));
    };
    if (!is_number(lower) || !is_number(upper)) refuse("is unbounded; give two finite float32 numbers");
    if (lower > upper) refuse("is reversed, so the region is empty; put the lower bound first");
    if (input.picture && (lower > input.picture->range.upper || upper < input.picture->range.lower)) {
      refuse("lies outside the picture's range, so the region is empty");
    }
  }
}

void check_range(const LocalInput& input, const KnobInfo& info, Interval range) {
  require_picture(input, info.name);
  const auto refuse = [&](std::string_view cause) {
    throw InputError(filled_in("the {} range, {} to {}, {}", info.name, range.lower, range.upper, cause));
  };
  if (range.lower > range.upper) refuse("is reversed; put the lower end first");
  if (!range.is_bounded() || range.magnitude() > largest_parameter) refuse("must lie within ±1,000,000");
  if (info.knob == Knob::scale && range.lower < smallest_scale) {
    refuse("must be a factor of at least 0.001; 1 keeps the size");
  }
  if (info.knob == Knob::contrast && range.lower < 0) refuse("must be a factor that is not negative; 1 keeps it");
}

}  // namespace

void validate(const LocalInput& input, const RegionSpec& spec) {
  check_input(input);
  std::visit([&](const auto& noise) { check_noise(input, noise); }, spec.noise);
  for (const KnobInfo& info : knobs) {
    if (const auto& range = spec.ranges[info.knob]) check_range(input, info, *range);
  }
}

}  // namespace polycert
