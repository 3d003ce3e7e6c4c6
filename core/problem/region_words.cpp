#include <cmath>
#include <string>

#include "numeric/text.hpp"
#include "problem/local_region.hpp"

namespace polycert {
namespace {

/// Whole 255ths read better as a fraction than as seventeen digits.
std::string number(double x) {
  const std::string decimal = shortest_decimal(x);
  const double steps = std::round(x * 255);
  return decimal.size() > 8 && steps / 255 == x ? filled_in("{}/255", steps) : decimal;
}

std::string range_words(Interval range, std::string_view unit) {
  const std::string upper = number(range.upper) + std::string(unit);
  return range.lower == range.upper ? upper : filled_in("{}{} to {}", number(range.lower), unit, upper);
}

std::string noise_words(const LinfNoise& noise) {
  if (noise.eps == 0) return "";
  return filled_in("with each value moved by up to {}{}", number(noise.eps),
                   noise.mask.empty() ? "" : " times its share of the mask");
}

std::string noise_words(const BallNoise& noise) {
  return filled_in("moved by an {} distance of up to {}", noise.norm == Norm::l1 ? "L1" : "L2", number(noise.eps));
}

std::string noise_words(const PixelNoise& noise) {
  return filled_in("with up to {} pixel{} set to any colour", noise.pixels, noise.pixels == 1 ? "" : "s");
}

std::string noise_words(const PatchNoise& noise) {
  return filled_in("with any {} × {} patch at {}", noise.width, noise.height,
                   noise.at ? filled_in("({}, {})", noise.at->x, noise.at->y) : "any place");
}

std::string noise_words(const BoxNoise& /*noise*/) { return "with each value anywhere in its own range"; }

struct Phrase {
  Knob knob;
  std::string_view before;
  std::string_view unit;
  std::string_view after;
};

/// In the order in which they are applied.
constexpr std::array<Phrase, knobs.size()> phrases{{
    {Knob::contrast, "multiplied by a contrast of", "", ""},
    {Knob::brightness, "brightened by", "", ""},
    {Knob::shear, "sheared by", "", ""},
    {Knob::scale, "scaled by", "", ""},
    {Knob::rotate, "rotated by", "°", ""},
    {Knob::translate_x, "moved right by", "", " pixels"},
    {Knob::translate_y, "moved down by", "", " pixels"},
}};

}  // namespace

std::string describe_region(const LocalInput& input, const RegionSpec& spec) {
  validate(input, spec);
  std::string changes = std::visit([](const auto& noise) { return noise_words(noise); }, spec.noise);
  for (const Phrase& phrase : phrases) {
    const auto& range = spec.ranges[phrase.knob];
    if (!range) continue;
    changes += filled_in("{}{} {}{}", changes.empty() ? "" : ", then ", phrase.before, range_words(*range, phrase.unit),
                         phrase.after);
  }
  return filled_in("the {} {}", input.picture ? "picture" : "input", changes.empty() ? "as it is" : changes);
}

}  // namespace polycert
