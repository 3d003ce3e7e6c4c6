#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <vector>

#include "activations/references.hpp"
#include "numeric/random.hpp"

using namespace polycert;
using namespace polycert::testing;

namespace {

constexpr Precision exact = Precision::exact();
constexpr Precision single = Precision::of<float>();

/// Every pair of some awkward numbers, equal ones included, then random intervals of every width.
std::vector<Interval> awkward_intervals() {
  std::vector<double> ends{0};
  for (const double size : {5e-324, 0x1p-149, 1e-38, 1e-9, 1.0, 3.0, 80.0, 1e30, 3.4e38, 1.7e308}) {
    ends.insert(ends.end(), {size, -size});
  }
  std::vector<Interval> intervals;
  for (const double lower : ends) {
    for (const double upper : ends) {
      if (lower <= upper) intervals.push_back({lower, upper});
    }
  }
  for (const double x : {-2.5, 2.5, 6.0, std::numbers::sqrt2, -1.4185040087908284, std::numbers::pi, 1e6}) {
    intervals.insert(intervals.end(), {Interval::around(x), {x, x + 1}, {x - 1e-7, x}});
  }
  Random random(1);
  for (int k = 0; k < 120; ++k) {
    const double centre = random.uniform(-6, 6);
    const double reach = std::exp2(random.uniform(k % 3 == 0 ? -45 : -3, 4));
    intervals.push_back({centre - reach, centre + reach});
  }
  return intervals;
}

std::vector<Interval> ordinary_intervals(const Activation& f) {
  std::vector<Interval> intervals;
  Random random(2);
  for (int k = 0; k < 60; ++k) {
    const double lower = random.uniform(-6, 4);
    const Interval input{lower, lower + random.uniform(0.1, 8)};
    if (f.image(input.widened(0.1), exact).is_bounded()) intervals.push_back(input);
  }
  return intervals;
}

/// Includes the places where the lines of `relax_at` touch.
std::vector<double> points_in(const Activation& f, Interval input, Random& random) {
  std::vector<double> points{up(input.lower), down(input.upper), 0, -3, 3, 1e-40, -1e-40, f.a, f.b};
  for (const double position : {0.0, 0.25, 0.5, 0.75, 1.0, random.uniform(), random.uniform()}) {
    points.push_back(std::lerp(input.lower, input.upper, position));
  }
  for (int k = 0; k < 4; ++k) points.push_back(random.uniform(-8, 8));
  points.push_back(f.split_point(input).value_or(0));
  std::erase_if(points, [input](double x) { return !input.contains(x); });
  return points;
}

std::vector<Relaxation> relaxations_of(const Activation& f, Interval input, Precision runtime) {
  std::vector<Relaxation> all{f.relax(input, runtime), f.relax_parallel(input, runtime),
                              f.relax_along_chord(input, runtime)};
  for (const double position : {0.0, 0.25, 1.0}) all.push_back(f.relax_at(input, position, runtime));
  return all;
}

/// Rounded once, which cannot reverse an inequality with another number rounded once.
long double height(Line line, long double x) { return std::fmal(line.slope, x, line.intercept); }

void for_each_activation(const std::function<void(const Activation&)>& law) {
  for (const Activation& f : sample_activations()) {
    INFO(std::string(f.name()), " a=", f.a, " b=", f.b);
    law(f);
  }
}

void check_enclosure(Precision runtime,
                     const std::function<std::vector<long double>(const Activation&, double)>& values) {
  Random random(3);
  for_each_activation([&](const Activation& f) {
    int bounded = 0;
    for (const Interval input : awkward_intervals()) {
      const Interval image = f.image(input, runtime);
      if (!image.is_bounded()) continue;
      ++bounded;
      const std::vector<Relaxation> relaxations = relaxations_of(f, input, runtime);
      for (double x : points_in(f, input, random)) {
        if (!runtime.is_exact()) x = static_cast<float>(x);
        if (!input.contains(x)) continue;
        long double floor = image.lower;
        long double ceiling = image.upper;
        for (const auto [lower, upper] : relaxations) {
          floor = std::max(floor, height(lower, x));
          ceiling = std::min(ceiling, height(upper, x));
        }
        for (const long double y : values(f, x)) {
          INFO("on [", input.lower, ", ", input.upper, "] at ", x, ": ", double(y - floor), ", ", double(ceiling - y));
          if (!(floor <= y && y <= ceiling)) FAIL("a value lies outside the bounds");
        }
      }
    }
    CHECK(bounded > 60);
  });
}

/// The least and greatest height at `position` of any chord, on a grid: the convex hull, from within.
Interval hull_on_grid(const std::vector<double>& values, int position) {
  Interval heights = Interval::point(values[position]);
  for (int left = 0; left < position; ++left) {
    for (int right = position + 1; right < std::ssize(values); ++right) {
      const double share = double(position - left) / (right - left);
      heights = hull(heights, Interval::point(values[left] + (share * (values[right] - values[left]))));
    }
  }
  return heights;
}

}  // namespace

TEST_CASE("the samples cover every activation, and each is found by its name") {
  const std::vector<Activation> samples = sample_activations();
  for (int kind = 0; kind <= static_cast<int>(Activation::Kind::power); ++kind) {
    const Activation f{static_cast<Activation::Kind>(kind)};
    CHECK(std::ranges::contains(samples, f.kind, &Activation::kind));
    CHECK(activation_kind(f.name()) == f.kind);
  }
  CHECK(!activation_kind("swish"));
}

TEST_CASE("the image and every relaxation enclose the exact function, with no slack") {
  check_enclosure(exact, [](const Activation& f, double x) { return std::vector{exact_value(f, x)}; });
}

TEST_CASE("the image and every relaxation enclose what float32 runtimes return, with no slack") {
  check_enclosure(single, [](const Activation& f, double x) {
    std::vector<long double> values{exact_value(f, x)};
    for (const float y : runtime_values(f, static_cast<float>(x))) values.push_back(y);
    return values;
  });
}

TEST_CASE("lines are finite, their slopes are float32, and parallel lines share theirs") {
  for_each_activation([](const Activation& f) {
    const auto is_usable = [](Line line) {
      return std::isfinite(line.slope) && static_cast<float>(line.slope) == line.slope && std::isfinite(line.intercept);
    };
    for (const Precision runtime : {exact, single, Precision::of<double>()}) {
      for (const Interval input : awkward_intervals()) {
        if (!f.image(input, runtime).is_bounded()) continue;
        INFO("on [", input.lower, ", ", input.upper, "]");
        const std::vector<Relaxation> all = relaxations_of(f, input, runtime);
        REQUIRE(std::ranges::all_of(all, [&](Relaxation r) { return is_usable(r.lower) && is_usable(r.upper); }));
        REQUIRE(all[1].lower.slope == all[1].upper.slope);
      }
    }
  });
}

TEST_CASE("the lines at a position meet the convex hull there, and the image is tight") {
  constexpr int steps = 120;
  for_each_activation([](const Activation& f) {
    for (const Interval input : ordinary_intervals(f)) {
      std::vector<double> values;
      for (int k = 0; k <= steps; ++k) values.push_back(f.value(std::lerp(input.lower, input.upper, 1.0 * k / steps)));
      // The grid misses a peak by at most its bend there.
      double resolution = 1e-6 * (1 + f.image(input, exact).magnitude());
      double bend = 0;
      for (int k = 1; k < steps; ++k) bend = std::max(bend, std::abs(values[k - 1] - (2 * values[k]) + values[k + 1]));
      resolution += bend;

      INFO("on [", input.lower, ", ", input.upper, "]");
      REQUIRE(f.image(input, exact).lower >= std::ranges::min(values) - resolution);
      REQUIRE(f.image(input, exact).upper <= std::ranges::max(values) + resolution);
      for (int k = 0; k <= steps; k += steps / 4) {
        const double position = 1.0 * k / steps;
        const Relaxation lines = k == steps / 2 ? f.relax(input, exact) : f.relax_at(input, position, exact);
        const double x = std::lerp(input.lower, input.upper, position);
        const Interval heights = hull_on_grid(values, k);
        INFO("at position ", position);
        REQUIRE(double(height(lines.lower, x)) >= heights.lower - resolution);
        REQUIRE(double(height(lines.upper, x)) <= heights.upper + resolution);
      }
    }
  });
}

TEST_CASE("value and derivative follow the textbook formula") {
  Random random(4);
  for_each_activation([&](const Activation& f) {
    for (int k = 0; k < 100; ++k) {
      const double x = random.uniform(-7, 7);
      const auto expected = static_cast<double>(exact_value(f, x));
      if (std::isnan(expected)) {
        REQUIRE(std::isnan(f.value(x)));
        continue;
      }
      REQUIRE(f.value(x) == doctest::Approx(expected).epsilon(1e-13));
      const auto slope = static_cast<double>((exact_value(f, x + 1e-6) - exact_value(f, x - 1e-6)) / 2e-6);
      REQUIRE(f.derivative(x) == doctest::Approx(slope).epsilon(1e-5));
    }
    CHECK(std::isnan(f.value(std::numeric_limits<double>::quiet_NaN())));
  });
}

TEST_CASE("a split is strictly inside, and splitting a piecewise-linear function soon leaves it linear") {
  for_each_activation([](const Activation& f) {
    const std::function<void(Interval, int)> split = [&](Interval input, int depth) {
      const std::optional<double> cut = f.split_point(input);
      if (f.is_linear_on(input)) {
        REQUIRE(!cut);
        return;
      }
      REQUIRE(cut);
      REQUIRE((input.lower < *cut && *cut < input.upper));
      if (!f.is_piecewise_linear()) return;
      REQUIRE(depth < 2);
      split({input.lower, *cut}, depth + 1);
      split({*cut, input.upper}, depth + 1);
    };
    for (const Interval input : ordinary_intervals(f)) split(input, 0);
  });
}

TEST_CASE("a NaN, an infinity or crossed bounds give an unbounded image") {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  for_each_activation([&](Activation f) {
    for (const Interval input : {Interval{nan, 1}, {1, nan}, {2, 1}, {-infinity, 1}, {1, infinity}}) {
      CHECK(!f.image(input, single).is_bounded());
    }
    f.a = nan;
    CHECK(!f.image({1, 2}, single).is_bounded());
  });
}
