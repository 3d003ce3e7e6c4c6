#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "network/linear_map.hpp"
#include "numeric/interval.hpp"

// A region around one input, as people state it. Each number stands for the decimal or fraction that
// was rounded to it. docs/regions.md defines every kind.

namespace polycert {

/// How a flat input is a picture. Regions on a picture are clipped to `range`.
struct Picture {
  Index width = 0;
  Index height = 0;
  Index channels = 1;
  bool channels_last = false;
  Interval range{0, 1};

  [[nodiscard]] Index pixels() const { return width * height; }
  [[nodiscard]] Index index(Index pixel, Index channel) const {
    return channels_last ? (pixel * channels) + channel : (channel * pixels()) + pixel;
  }
  [[nodiscard]] Index pixel_of(Index index) const { return channels_last ? index / channels : index % pixels(); }
};

struct LocalInput {
  std::vector<double> values;
  std::optional<Picture> picture{};
};

/// Each value moves by up to `eps`, times mask / 255 if there is a mask: one per pixel or per value.
struct LinfNoise {
  double eps = 0;
  std::vector<double> mask{};
};

enum class Norm : std::uint8_t { l1, l2 };

struct BallNoise {
  Norm norm = Norm::l2;
  double eps = 0;
};

/// Up to `pixels` pixels take any colour.
struct PixelNoise {
  Index pixels = 0;
};

/// A rectangle takes any values: with its top left corner `at` one place, or at every place.
struct PatchNoise {
  struct Place {
    Index x = 0;
    Index y = 0;
  };

  Index width = 0;
  Index height = 0;
  std::optional<Place> at{};
};

struct BoxNoise {
  std::vector<double> lower;
  std::vector<double> upper;
};

/// The default, L∞ noise of size zero, is the input alone.
using Noise = std::variant<LinfNoise, BallNoise, PixelNoise, PatchNoise, BoxNoise>;

/// The parameters of lighting and geometry.
enum class Knob : std::uint8_t { rotate, translate_x, translate_y, scale, shear, brightness, contrast };

struct KnobInfo {
  Knob knob;
  std::string_view name;  ///< As in the Problem document and in reports.
  double neutral;         ///< The value that changes nothing.
  bool is_geometric;
};

inline constexpr std::array<KnobInfo, 7> knobs{{
    {Knob::rotate, "rotate", 0, true},
    {Knob::translate_x, "translateX", 0, true},
    {Knob::translate_y, "translateY", 0, true},
    {Knob::scale, "scale", 1, true},
    {Knob::shear, "shear", 0, true},
    {Knob::brightness, "brightness", 0, false},
    {Knob::contrast, "contrast", 1, false},
}};

template <class T>
struct PerKnob {
  std::array<T, knobs.size()> values{};

  T& operator[](Knob knob) { return values[static_cast<std::size_t>(knob)]; }
  const T& operator[](Knob knob) const { return values[static_cast<std::size_t>(knob)]; }
};

/// Noise, then lighting, then geometry.
struct RegionSpec {
  Noise noise{};
  PerKnob<std::optional<Interval>> ranges{};
  /// The DeepPoly paper's method: a box per part of the ranges, without bounds linear in the parameters.
  bool boxes = false;

  [[nodiscard]] bool has_ranges() const {
    return std::ranges::any_of(ranges.values, [](const auto& range) { return range.has_value(); });
  }
};

/// Throws an InputError that names the cause unless `spec` is a non-empty region around `input`.
void validate(const LocalInput& input, const RegionSpec& spec);

}  // namespace polycert
