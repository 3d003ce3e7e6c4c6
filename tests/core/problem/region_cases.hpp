#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <numeric>
#include <vector>

#include "problem/local_region.hpp"

namespace polycert::test {

/// Wider than double on every target, so that the references' own rounding does not matter.
using Exact = long double;
using ExactValues = std::vector<Exact>;

/// Whole 255ths, of which many are black or white, as in a digit.
inline LocalInput random_picture(Random& random, Picture picture) {
  LocalInput input{std::vector<double>(std::size_t{picture.pixels()} * picture.channels), picture};
  for (double& value : input.values) {
    const double level = std::clamp(std::floor(random.uniform(-150, 350)), 0.0, 255.0);
    value = picture.range.lower + (picture.range.width() * level / 255);
  }
  return input;
}

inline RegionPtr region_of(const LocalInput& input, const RegionSpec& spec) { return make_regions(input, spec).at(0); }

inline RegionSpec with_range(Knob knob, Interval range, RegionSpec spec = {}) {
  spec.ranges[knob] = range;
  return spec;
}

struct Form {
  std::vector<Index> inputs;
  std::vector<double> coefficients;

  static Form dense(std::vector<double> coefficients) {
    Form form{std::vector<Index>(coefficients.size()), std::move(coefficients)};
    std::iota(form.inputs.begin(), form.inputs.end(), 0);
    return form;
  }

  static Form random(Random& random, std::size_t size) {
    Form form;
    const double density = random.uniform(0.1, 1.5);
    for (Index i = 0; i < size; ++i) {
      if (random.uniform() > density) continue;
      form.inputs.push_back(i);
      form.coefficients.push_back(random.below(8) == 0 ? 0 : random.uniform(-1, 1));
    }
    return form;
  }

  [[nodiscard]] double lowest(const Region& region, std::span<double> where = {}) const {
    return region.lowest({inputs, coefficients}, where);
  }

  [[nodiscard]] Exact at(const auto& values) const {
    Exact sum = 0;
    for (std::size_t k = 0; k < inputs.size(); ++k) sum += coefficients[k] * static_cast<Exact>(values[inputs[k]]);
    return sum;
  }
};

/// What the attack would visit: the centre, samples, projections and descents.
inline std::vector<Point> attack_points(const Region& region, Random& random) {
  std::vector<Point> points{region.centre()};
  std::vector<double> values(region.box().size());
  for (int round = 0; round < 3; ++round) {
    for (double& value : values) value = random.uniform(-1, 2);
    points.push_back(region.nearest(values));
    points.push_back(region.sample(random));
    for (const double step : {0.3, 1.0, 0.01}) {
      for (double& value : values) value = random.uniform(-1, 1);
      Point point = points.back();
      region.descend(point, values, step);
      points.push_back(point);
    }
  }
  return points;
}

}  // namespace polycert::test
