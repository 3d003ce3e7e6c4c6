#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <numbers>

#include "problem/region_cases.hpp"
#include "problem/transforms/ranges.hpp"

using namespace polycert;
using namespace polycert::test;

namespace {

/// The definition in docs/regions.md, written apart from the engine's.
ExactValues transform(const Picture& picture, ExactValues values, const Settings& settings) {
  const auto clipped = [&](Exact x) { return std::clamp<Exact>(x, picture.range.lower, picture.range.upper); };
  for (Exact& value : values) value = clipped((settings[Knob::contrast] * value) + settings[Knob::brightness]);
  const Exact radians = settings[Knob::rotate] * std::numbers::pi_v<Exact> / 180;
  const Exact cos = std::cos(radians);
  const Exact sin = std::sin(radians);
  const Exact centre_x = (picture.width - 1) / 2.0L;
  const Exact centre_y = (picture.height - 1) / 2.0L;
  ExactValues result(values.size());
  for (Index pixel = 0; pixel < picture.pixels(); ++pixel) {
    const Index row = pixel / picture.width;
    const Exact right = ((pixel % picture.width) - centre_x - settings[Knob::translate_x]) / settings[Knob::scale];
    const Exact below = (row - centre_y - settings[Knob::translate_y]) / settings[Knob::scale];
    const Exact upright_y = (sin * right) + (cos * below);
    const Exact x = (cos * right) - (sin * below) - (settings[Knob::shear] * upright_y) + centre_x;
    const Exact y = upright_y + centre_y;
    for (Index channel = 0; channel < picture.channels; ++channel) {
      const auto at = [&](Exact i, Exact j) {
        const bool inside = i >= 0 && j >= 0 && i < picture.width && j < picture.height;
        return inside ? values[picture.index(static_cast<Index>((j * picture.width) + i), channel)] : clipped(0);
      };
      const Exact left = std::floor(x);
      const auto along = [&](Exact j) { return std::lerp(at(left, j), at(left + 1, j), x - left); };
      result[picture.index(pixel, channel)] =
          std::lerp(along(std::floor(y)), along(std::floor(y) + 1), y - std::floor(y));
    }
  }
  return result;
}

Settings settings_of(const Region& region, std::span<const double> values) {
  Settings settings;
  const std::vector<Parameter> parameters = region.parameters();
  for (const KnobInfo& info : knobs) {
    const auto found = std::ranges::find(parameters, info.name, &Parameter::name);
    settings[info.knob] = found == parameters.end() ? info.neutral : values[found - parameters.begin()];
  }
  return settings;
}

LocalInput any_picture(Random& random) {
  const std::array<Interval, 4> ranges{{{0, 1}, {0, 1}, {-1, 1}, {2, 257}}};
  return random_picture(random, {.width = 1 + random.below(8),
                                 .height = 1 + random.below(6),
                                 .channels = random.below(3) == 0 ? 3U : 1U,
                                 .channels_last = random.below(2) == 0,
                                 .range = ranges[random.below(4)]});
}

/// From a point to very wide, and often across or ending at a value where pixels meet the grid.
Interval any_range(Random& random, Knob knob) {
  const double unit = knob == Knob::rotate ? 90 : 1;
  const double width = random.below(10) == 0 ? 0 : unit * std::pow(10, random.uniform(-3.5, 0.7));
  const double anchor = unit * (random.below(2) == 0 ? std::round(random.uniform(-2, 2)) : random.uniform(-2, 2));
  const double before = random.below(3) == 0 ? random.below(2) * width : random.uniform(0, width);
  const Interval range{anchor - before, anchor + (width - before)};
  if (knob == Knob::scale || knob == Knob::contrast) return {std::exp2(range.lower / 2), std::exp2(range.upper / 2)};
  return knob == Knob::brightness || knob == Knob::shear ? Interval{range.lower / 4, range.upper / 4} : range;
}

Noise any_noise(Random& random) {
  const double eps = std::pow(10, random.uniform(-3, 0));
  const std::array<Noise, 6> kinds{LinfNoise{},   LinfNoise{eps},  BallNoise{Norm::l1, eps}, BallNoise{Norm::l2, eps},
                                   PixelNoise{2}, PatchNoise{1, 1}};
  return kinds[random.below(kinds.size())];
}

/// Checks, with no slack, that transformed pictures obey the box, each pixel's planes and random forms.
void check_bounds(const LocalInput& input, const RegionSpec& spec, Random& random) {
  const RegionPtr region = region_of(input, spec);
  const RegionPtr noise = region_of(input, {spec.noise});
  const std::size_t size = input.values.size();
  std::vector<Form> forms;
  forms.reserve(6 + size);
  for (int k = 0; k < 6; ++k) forms.push_back(Form::random(random, size));
  // Two pixels nearly cancel each other's slopes, which exposes the constants.
  for (Index i = 0; i + 1 < size; ++i) forms.push_back({{i, i + 1}, {random.uniform(-1, 1), random.uniform(-1, 1)}});
  std::vector<double> bounds;
  bounds.reserve(forms.size());
  for (const Form& form : forms) bounds.push_back(form.lowest(*region));

  int breaches = 0;
  std::vector<double> gradient(size);
  for (int sample = 0; sample < 12; ++sample) {
    std::vector<double> parameters;
    for (const Parameter& parameter : region->parameters()) {
      const double share = std::clamp(random.uniform(-0.3, 1.3), 0.0, 1.0);
      parameters.push_back(std::lerp(parameter.range.lower, parameter.range.upper, share));
    }
    Point member = noise->sample(random);
    for (double& slope : gradient) slope = random.uniform(-1, 1);
    noise->descend(member, gradient, 1);
    ExactValues noisy(input.values.begin(), input.values.end());
    for (std::size_t i = 0; i < size; ++i) {
      if (member.input[i] != static_cast<float>(input.values[i])) noisy[i] = member.input[i];
    }
    const ExactValues picture = transform(*input.picture, noisy, settings_of(*region, parameters));
    for (std::size_t i = 0; i < size; ++i) {
      breaches += region->box()[i].lower <= picture[i] && picture[i] <= region->box()[i].upper ? 0 : 1;
    }
    for (std::size_t k = 0; k < forms.size(); ++k) breaches += bounds[k] <= forms[k].at(picture) ? 0 : 1;
  }
  INFO(describe_region(input, spec));
  CHECK(breaches == 0);
}

/// How far the bound on `form` is below its least value at 201 angles.
Exact gap(const LocalInput& input, const RegionSpec& spec, const Form& form) {
  const RegionPtr region = region_of(input, spec);
  const Interval range = *spec.ranges[Knob::rotate];
  Exact least = infinity;
  for (int k = 0; k <= 200; ++k) {
    const Settings settings = settings_of(*region, std::array{std::lerp(range.lower, range.upper, k / 200.0)});
    least = std::min(least, form.at(transform(*input.picture, {input.values.begin(), input.values.end()}, settings)));
  }
  return least - form.lowest(*region);
}

}  // namespace

TEST_CASE("geometry agrees with SciPy") {
  std::ifstream file(POLYCERT_FIXTURES "/regions/warps.txt");
  Picture picture;
  file >> picture.width >> picture.height >> picture.channels;
  LocalInput input{std::vector<double>(std::size_t{picture.pixels()} * picture.channels), picture};
  for (double& value : input.values) file >> value;
  int cases = 0;
  for (double setting = 0; file >> setting; ++cases) {
    RegionSpec spec = with_range(Knob::rotate, Interval::point(setting));
    for (const Knob knob : {Knob::translate_x, Knob::translate_y, Knob::scale, Knob::shear}) {
      file >> setting;
      spec.ranges[knob] = Interval::point(setting);
    }
    const RegionPtr region = region_of(input, spec);
    const Point point = region->centre();
    for (std::size_t i = 0; i < input.values.size(); ++i) {
      double expected = 0;
      file >> expected;
      CHECK(std::abs(point.input[i] - expected) < 1e-7);
      CHECK(region->box()[i].reach_from(expected) < 1e-9);
    }
  }
  CHECK(cases == 10);
}

TEST_CASE("a quarter turn counter-clockwise moves the right edge to the top, exactly") {
  const LocalInput input{{0, 0, 0, 0, 0, 1, 0, 0, 0}, Picture{.width = 3, .height = 3}};
  CHECK(region_of(input, with_range(Knob::rotate, {90, 90}))->centre().input ==
        std::vector<float>{0, 1, 0, 0, 0, 0, 0, 0, 0});
}

TEST_CASE("each transformation alone stays inside its bounds") {
  Random random(1);
  for (const KnobInfo& info : knobs) {
    for (int trial = 0; trial < (info.knob == Knob::rotate ? 300 : 60); ++trial) {
      check_bounds(any_picture(random), with_range(info.knob, any_range(random, info.knob)), random);
    }
  }
}

TEST_CASE("compositions of noise, lighting and geometry stay inside their bounds") {
  Random random(2);
  for (int trial = 0; trial < 600; ++trial) {
    RegionSpec spec{.noise = any_noise(random), .boxes = trial % 10 == 0};
    const Index count = trial % 20 == 1 ? 20 : 1 + random.below(4);
    for (Index k = 0; k < count; ++k) {
      const Knob knob = knobs[random.below(knobs.size())].knob;
      spec.ranges[knob] = any_range(random, knob);
    }
    check_bounds(any_picture(random), spec, random);
  }
}

TEST_CASE("the widest and the narrowest ranges stay inside their bounds") {
  Random random(3);
  for (const KnobInfo& info : knobs) {
    const double least = info.neutral == 1 ? 1e-3 : -1e6;
    for (const Interval range : {Interval{least, 1e6}, {1e6 - 1, 1e6}, {info.neutral, up(info.neutral)}}) {
      const RegionSpec spec = with_range(info.knob, range);
      check_bounds(any_picture(random), spec, random);
      check_bounds(any_picture(random), {any_noise(random), with_range(Knob::shear, {0, 0.1}, spec).ranges}, random);
    }
  }
}

TEST_CASE("noise on a budget cannot do more harm through a transformation than is charged") {
  Random random(4);
  for (int trial = 0; trial < 40; ++trial) {
    const LocalInput input = random_picture(random, {.width = 4, .height = 3});
    const double angle = random.uniform(-180, 180);
    const RegionSpec spec =
        with_range(Knob::contrast, {1, 1.2}, with_range(Knob::rotate, {angle, angle + 2}, {PixelNoise{1}}));
    const RegionPtr region = region_of(input, spec);
    const Form form = Form::random(random, 12);
    Exact least = infinity;
    for (Index choice = 0; choice < 12 * 8; ++choice) {
      ExactValues noisy(input.values.begin(), input.values.end());
      noisy[choice / 8] = choice % 2;
      const std::array values{angle + (choice & 2U), (choice & 4U) != 0 ? 1.2 : 1};
      least = std::min(least, form.at(transform(*input.picture, noisy, settings_of(*region, values))));
    }
    CHECK(form.lowest(*region) <= least);
    CHECK(form.lowest(*region) > least - 0.5);
  }
}

TEST_CASE("linear bounds on a rotation converge quadratically, and boxes only linearly") {
  Random random(5);
  const LocalInput input = random_picture(random, {.width = 12, .height = 12});
  Form form = Form::dense(std::vector<double>(144));
  for (double& coefficient : form.coefficients) coefficient = random.uniform(-1, 1);
  RegionSpec wide = with_range(Knob::rotate, {20, 24});
  RegionSpec narrow = with_range(Knob::rotate, {20, 20.4});
  const Exact linear = gap(input, narrow, form);
  CHECK(linear < gap(input, wide, form) / 30);
  narrow.boxes = true;
  CHECK(linear < gap(input, narrow, form) / 20);
}

TEST_CASE("a point is the exact picture at its parameters, rounded, and they are in range") {
  Random random(6);
  for (int trial = 0; trial < 40; ++trial) {
    const LocalInput input = any_picture(random);
    const double eps = trial % 2 == 0 ? 0 : 0.01;
    RegionSpec spec{LinfNoise{eps}};
    for (const Knob knob : {knobs[trial % 7].knob, knobs[random.below(7)].knob})
      spec.ranges[knob] = any_range(random, knob);
    const RegionPtr region = region_of(input, spec);
    for (const Point& point : attack_points(*region, random)) {
      CHECK(std::ranges::equal(region->parameters(), point.parameters,
                               [](const Parameter& parameter, double x) { return parameter.range.contains(x); }));
      const Settings settings = settings_of(*region, point.parameters);
      const ExactValues exact = transform(*input.picture, {input.values.begin(), input.values.end()}, settings);
      CHECK(std::ranges::equal(point.input, exact, [&](float x, Exact y) {
        return std::abs(x - y) <= (eps * settings[Knob::contrast]) + (0x1p-24 * std::abs(x)) + 1e-12;
      }));
    }
  }
}

TEST_CASE("the member nearest to the picture itself is the picture, however lopsided the ranges") {
  Random random(8);
  const LocalInput input = random_picture(random, {.width = 6, .height = 5});
  const RegionSpec spec = with_range(Knob::contrast, {0.9, 2}, with_range(Knob::rotate, {-5, 65}, {LinfNoise{0.01}}));
  const std::vector<float> rounded(input.values.begin(), input.values.end());
  const Point point = region_of(input, spec)->nearest(std::vector<double>(rounded.begin(), rounded.end()));
  CHECK(point.parameters == std::vector<double>{0, 1});
  CHECK(point.input == rounded);
}

TEST_CASE("parts cover their parent's ranges, and splitting comes to an end") {
  Random random(7);
  const LocalInput input = random_picture(random, {.width = 6, .height = 5});
  for (const double eps : {0.0, 0.01}) {
    RegionPtr region = region_of(
        input, with_range(Knob::brightness, {-0.1, 0.2}, with_range(Knob::rotate, {-45, 65}, {LinfNoise{eps}})));
    int depth = 0;
    for (auto parts = region->split(); !parts.empty(); parts = region->split()) {
      REQUIRE(++depth < 80);
      for (std::size_t p = 0; p < 2; ++p) {
        const Interval whole = region->parameters()[p].range;
        double reached = whole.lower;
        for (const RegionPtr& part : parts) {
          const Interval range = part->parameters()[p].range;
          CHECK((range == whole || range.lower == reached));
          CHECK(hull(range, whole) == whole);
          reached = range.upper;
        }
        CHECK(reached == whole.upper);
      }
      region = parts[random.below(parts.size())];
    }
    CHECK(region->parameters()[0].range.width() < (eps == 0 ? 1e-4 : 1));
  }
}
