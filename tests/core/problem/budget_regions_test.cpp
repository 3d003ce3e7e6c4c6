#include <doctest/doctest.h>

#include <algorithm>

#include "problem/region_cases.hpp"

using namespace polycert;
using namespace polycert::test;

namespace {

constexpr Picture colour{.width = 4, .height = 3, .channels = 3, .channels_last = true};

Exact distance(const LocalInput& input, const auto& values, Norm norm) {
  Exact sum = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Exact gap = std::abs(values[i] - static_cast<Exact>(input.values[i]));
    sum += norm == Norm::l1 ? gap : gap * gap;
  }
  return norm == Norm::l1 ? sum : std::sqrt(sum);
}

/// The worst member of a ball: greedily for L1, and by bisection on the multiplier for L2.
ExactValues worst_in_ball(const LocalInput& input, BallNoise noise, const Form& form) {
  const Interval range = input.picture ? input.picture->range : Interval::everything();
  ExactValues worst(input.values.begin(), input.values.end());
  const auto move = [&](std::size_t k, Exact by) {
    const Exact value = input.values[form.inputs[k]];
    worst[form.inputs[k]] = std::clamp<Exact>(value - by, range.lower, range.upper);
    return std::abs(worst[form.inputs[k]] - value);
  };
  std::vector<std::size_t> order(form.inputs.size());
  std::iota(order.begin(), order.end(), 0);
  if (noise.norm == Norm::l1) {
    std::ranges::sort(order, std::greater{}, [&](std::size_t k) { return std::abs(form.coefficients[k]); });
    Exact left = noise.eps;
    for (const std::size_t k : order) left -= move(k, form.coefficients[k] < 0 ? -left : left);
    return worst;
  }
  const auto fits = [&](double factor) {
    for (const std::size_t k : order) move(k, factor * form.coefficients[k]);
    return distance(input, worst, Norm::l2) <= noise.eps;
  };
  Interval factor{0, 1e4};
  for (int halving = 0; halving < 64; ++halving)
    (fits(factor.middle()) ? factor.lower : factor.upper) = factor.middle();
  fits(factor.lower);
  return worst;
}

}  // namespace

TEST_CASE("a ball's bound is below its worst member, and close to it, clipped or not") {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    LocalInput input = random_picture(random, colour);
    if (trial % 5 == 0) input.picture.reset();
    const BallNoise noise{trial % 2 == 0 ? Norm::l1 : Norm::l2, std::pow(10, random.uniform(-3, 1))};
    const Form form = Form::random(random, input.values.size());
    const Exact least = form.at(worst_in_ball(input, noise, form));
    const Exact harm = form.at(input.values) - least;
    const double bound = form.lowest(*region_of(input, {noise}));
    CAPTURE(trial);
    CHECK(bound <= least);
    CHECK(bound >= least - (noise.norm == Norm::l1 ? 0 : 0.01 * harm) - 1e-12);
  }
}

TEST_CASE("the bound for k pixels is that of the k most harmful, with all their channels") {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    Picture picture = colour;
    picture.channels_last = trial % 2 == 0;
    const LocalInput input = random_picture(random, picture);
    const Form form = Form::random(random, input.values.size());
    ExactValues changes(picture.pixels());
    for (std::size_t k = 0; k < form.inputs.size(); ++k) {
      const Exact end = form.coefficients[k] < 0 ? 1 : 0;
      changes[picture.pixel_of(form.inputs[k])] += form.coefficients[k] * (end - input.values[form.inputs[k]]);
    }
    std::ranges::sort(changes);
    const Index pixels = random.below(15);
    changes.resize(std::min(pixels, picture.pixels()));
    const Exact least = std::accumulate(changes.begin(), changes.end(), form.at(input.values));
    const double bound = form.lowest(*region_of(input, {PixelNoise{pixels}}));
    CHECK(bound <= least);
    CHECK(bound >= least - 1e-12);
  }
}

TEST_CASE("every point of a ball lies inside it, after rounding to float32") {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const LocalInput input = random_picture(random, colour);
    const BallNoise noise{trial % 2 == 0 ? Norm::l1 : Norm::l2, std::pow(10, random.uniform(-6, 1))};
    Exact furthest = 0;
    for (const Point& point : attack_points(*region_of(input, {noise}), random)) {
      furthest = std::max(furthest, distance(input, point.input, noise.norm));
      CHECK(std::ranges::all_of(point.input, [](float value) { return value >= 0 && value <= 1; }));
    }
    CHECK(furthest <= noise.eps);
    if (noise.eps > 1e-4 && noise.eps < 1) CHECK(furthest > 0.99 * noise.eps);
  }
}

TEST_CASE("every point of a k-pixel region changes at most k pixels") {
  Random random(4);
  for (const Index pixels : {1U, 3U, 12U, 50U}) {
    const LocalInput input = random_picture(random, colour);
    for (const Point& point : attack_points(*region_of(input, {PixelNoise{pixels}}), random)) {
      std::vector<int> changed(colour.pixels());
      for (Index i = 0; i < point.input.size(); ++i) {
        if (point.input[i] != static_cast<float>(input.values[i])) changed[colour.pixel_of(i)] = 1;
      }
      CHECK(std::accumulate(changed.begin(), changed.end(), 0) <= static_cast<int>(pixels));
    }
  }
}

TEST_CASE("a form that overflows or holds a NaN has no finite bound") {
  const LocalInput input{{0.5, 0.5}, Picture{.width = 2, .height = 1}};
  const RegionSpec turning = with_range(Knob::rotate, {0, 1});
  for (const RegionSpec& spec : {RegionSpec{BallNoise{Norm::l1, 1}}, RegionSpec{BallNoise{Norm::l2, 1}},
                                 RegionSpec{PixelNoise{1}}, turning, RegionSpec{PixelNoise{1}, turning.ranges}}) {
    for (const double bad : {infinity, -infinity, std::nan("")}) {
      CHECK(!(Form::dense({1, bad}).lowest(*region_of(input, spec)) > -infinity));
    }
  }
}
