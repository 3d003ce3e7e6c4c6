#include <doctest/doctest.h>

#include <bit>
#include <memory>
#include <set>

#include "problem/properties.hpp"
#include "problem/region_cases.hpp"
#include "search/analysis.hpp"
#include "search/radius.hpp"

using namespace polycert;
using namespace polycert::test;

namespace {

struct Dense {
  std::vector<std::vector<double>> rows;
  std::vector<double> bias;
};

/// Dense layers with ReLUs between them.
std::shared_ptr<const Model> model_of(const std::vector<Dense>& layers) {
  Network network;
  const auto add = [&](std::size_t count, Operation operation) {
    const auto size = static_cast<Index>(count);
    network.output = network.scores = static_cast<LayerId>(network.layers.size());
    network.layers.push_back({"", "", {size}, size, std::move(operation)});
  };
  add(layers[0].rows[0].size(), Input{});
  for (const Dense& layer : layers) {
    const Index inputs = network.output_size();
    if (network.output > 0) add(inputs, Elementwise{network.output, {Activation{*activation_kind("relu")}}});
    SparseMap map;
    map.inputs = inputs;
    for (const auto& row : layer.rows) {
      for (Index i = 0; i < inputs; ++i) map.add(i, row[i]);
      map.end_row();
    }
    add(layer.rows.size(), Affine{.terms = {{network.output, map}}, .bias = layer.bias});
  }
  return std::make_shared<Model>(network);
}

std::shared_ptr<const UnsafeSet> unless_positive() {
  return std::make_shared<UnsafeSet>(unsafe_unless_positive(1, std::vector<OutputForm>{{{1}, 0}}));
}

Report analyse(const std::shared_ptr<const Model>& model, const LocalInput& input, const RegionSpec& spec,
               Options options = {}) {
  Analysis analysis(model, local_query(input, spec, unless_positive(), false), options);
  analysis.advance(20'000);
  return analysis.report();
}

/// On a mid-grey picture of 16 pixels it is 1, and each pixel adds or takes away its own change.
std::shared_ptr<const Model> chequerboard() {
  std::vector<double> weights(16);
  for (Index i = 0; i < 16; ++i) weights[i] = (i + (i / 4)) % 2 == 0 ? 1 : -1;
  return model_of({{{weights}, {1}}});
}

LocalInput mid_grey() { return {std::vector(16, 0.5), Picture{.width = 4, .height = 4}}; }

RadiusSearch radius_search(const RegionSpec& spec, Options options = {}) {
  return {chequerboard(), mid_grey(), spec, unless_positive(), false, options};
}

}  // namespace

TEST_CASE("norm balls, k pixels and lighting certify what their enclosing boxes cannot") {
  for (const RegionSpec& spec :
       {RegionSpec{BallNoise{Norm::l2, 0.24}}, RegionSpec{BallNoise{Norm::l1, 0.99}}, RegionSpec{PixelNoise{1}},
        with_range(Knob::brightness, {-0.4, 0.4}), with_range(Knob::contrast, {0.5, 1.5})}) {
    INFO(describe_region(mid_grey(), spec));
    for (const Method method : {Method::zonotope, Method::deeppoly, Method::optimized, Method::complete}) {
      CHECK(analyse(chequerboard(), mid_grey(), spec, {.method = method}).verdict == Verdict::certified);
    }
    BoxNoise box;
    const RegionPtr region = region_of(mid_grey(), spec);
    for (const Interval range : region->box()) {
      box.lower.push_back(range.lower);
      box.upper.push_back(range.upper);
    }
    CHECK(analyse(chequerboard(), mid_grey(), {box}).verdict == Verdict::falsified);
  }
}

TEST_CASE("a network that fails only within 0.001 degrees of one angle is never certified") {
  // The top middle pixel rises with the angle, and the output dips below zero at one value of it.
  const LocalInput input{{0, 0, 1, 0, 0, 1, 0, 0, 1}, Picture{.width = 3, .height = 3}};
  const auto top_at = [&](double angle) -> double {
    return region_of(input, with_range(Knob::rotate, Interval::point(angle)))->centre().input[1];
  };
  for (const double angle : {17.3217, 3.00043, 28.9}) {
    const double top = top_at(angle);
    const std::vector<double> rising{0, 1, 0, 0, 0, 0, 0, 0, 0};
    const std::vector<double> falling{0, -1, 0, 0, 0, 0, 0, 0, 0};
    const auto model = model_of({{{rising, falling}, {-top, top}}, {{{1, 1}}, {top - top_at(angle + 0.0009)}}});
    RegionSpec spec = with_range(Knob::rotate, {-30, 30});
    for (const bool boxes : {false, true}) {
      spec.boxes = boxes;
      for (const Method method : {Method::interval, Method::zonotope, Method::deeppoly, Method::optimized}) {
        CHECK(analyse(model, input, spec, {.method = method}).verdict == Verdict::unknown);
      }
      const Report report = analyse(model, input, spec);
      REQUIRE(report.verdict == Verdict::falsified);
      CHECK(std::abs(report.counterexample->parameters.at(0).second - angle) < 0.001);
    }
    CHECK(analyse(model, input, with_range(Knob::rotate, {-30, angle - 0.002})).verdict == Verdict::certified);
  }
}

TEST_CASE("the radius search brackets the true radius of each kind of noise to a thousandth") {
  for (const auto& [spec, radius] : {std::pair{RegionSpec{}, 1 / 16.0},
                                     {RegionSpec{LinfNoise{0.9}}, 1 / 16.0},
                                     {RegionSpec{BallNoise{Norm::l2, 0.001}}, 0.25},
                                     {RegionSpec{BallNoise{Norm::l1, 0}}, 1.0},
                                     {RegionSpec{BoxNoise{std::vector(16, 0.25), std::vector(16, 0.75)}}, 0.25}}) {
    RadiusSearch search = radius_search(spec);
    search.advance(2000);
    REQUIRE(search.finished());
    const auto [certified, falsified] = search.bracket();
    CHECK(certified < radius);
    CHECK(certified > 0.998 * radius);
    CHECK(falsified >= radius);
    CHECK(falsified < 1.002 * radius);
    CHECK(search.report().verdict == Verdict::certified);
    CHECK(search.report().counterexample.value().output[0] <= 0);
  }
}

TEST_CASE("the parts of a k-pixel region cover every choice of k pixels") {
  for (const Index pixels : {1, 2, 3}) {
    std::vector<RegionPtr> open{region_of(mid_grey(), {PixelNoise{pixels}})};
    std::set<unsigned> choices;
    while (!open.empty()) {
      const RegionPtr region = open.back();
      open.pop_back();
      open.append_range(region->split());
      unsigned free = 0;
      for (Index i = 0; i < 16; ++i) free |= region->box()[i] == Interval{0, 1} ? 1U << i : 0;
      if (region->is_box()) choices.insert(free);
    }
    CHECK(choices.size() == std::array{16, 120, 560}.at(pixels - 1));
    CHECK(std::ranges::all_of(choices, [&](unsigned free) { return std::cmp_equal(std::popcount(free), pixels); }));
  }
}

TEST_CASE("one pixel is decided where bounds over all of them at once are far too loose") {
  // The output is a threshold less the sum of all pixels' changes, of which one may be a half.
  Dense changes;
  for (Index i = 0; i < 200; ++i) {
    changes.rows.emplace_back(100).at(i / 2) = i % 2 == 0 ? 1 : -1;
    changes.bias.push_back(i % 2 == 0 ? -0.5 : 0.5);
  }
  const LocalInput input{std::vector(100, 0.5), Picture{.width = 10, .height = 10}};
  const auto below = [&](double threshold) { return model_of({changes, {{std::vector(200, -1.0)}, {threshold}}}); };
  CHECK(analyse(below(0.51), input, {PixelNoise{1}}, {.method = Method::optimized}).verdict == Verdict::unknown);
  CHECK(analyse(below(0.51), input, {PixelNoise{1}}).verdict == Verdict::certified);
  CHECK(analyse(below(0.49), input, {PixelNoise{1}}).verdict == Verdict::falsified);
  // A cell without ranges stands for a whole case, which no part of it may claim to be.
  CHECK(analyse(below(0.51), input, {PixelNoise{1}}, {.detail = true}).partition.empty());
}

TEST_CASE("a radius in pixels is a whole number") {
  RadiusSearch search = radius_search({PixelNoise{5}});
  search.advance(2000);
  CHECK(search.finished());
  CHECK(search.bracket().certified == 1);
  CHECK(search.bracket().falsified == 2);
}

TEST_CASE("a radius search ends where the region can grow no more, or where the input itself fails") {
  RadiusSearch unbreakable = radius_search(with_range(Knob::contrast, {0.5, 1}));
  unbreakable.advance(50'000);
  CHECK(unbreakable.finished());
  CHECK(unbreakable.bracket().certified == 2);
  CHECK(!unbreakable.bracket().falsified);

  RadiusSearch broken(model_of({{{{1}}, {-1}}}), {{0.5}}, {}, unless_positive(), false, {});
  broken.advance(50'000);
  CHECK(broken.finished());
  CHECK(!broken.bracket().certified);
  CHECK(broken.bracket().falsified == 0);
  CHECK(broken.report().verdict == Verdict::falsified);
}

TEST_CASE("a ball that holds no float32 has no witness, unless no value's own range holds one") {
  const auto always_broken = model_of({{{std::vector(16, 1.0)}, {-100}}});
  const LocalInput tenths{std::vector(16, 0.1)};  // each 1.5e-9 from its float32
  for (const Norm norm : {Norm::l1, Norm::l2}) {
    const auto report_at = [&](double eps) { return analyse(always_broken, tenths, {BallNoise{norm, eps}}); };
    CHECK(report_at(1e-7).verdict == Verdict::falsified);
    CHECK(report_at(4e-9).reason == Reason::rounding);
    CHECK(report_at(1e-9).verdict == Verdict::falsified);
  }
}

TEST_CASE("a bounding method finds the largest size that it can certify") {
  RadiusSearch search = radius_search({BallNoise{Norm::l2, 1}}, {.method = Method::deeppoly});
  search.advance(2000);
  CHECK(search.finished());
  CHECK(search.bracket().certified < 0.25);
  CHECK(search.bracket().certified > 0.2495);
}

TEST_CASE("a radius search at some work is the same however it was sliced, and only ever narrows") {
  const RegionSpec spec{BallNoise{Norm::l2, 0.01}};
  RadiusSearch sliced = radius_search(spec);
  Bracket before;
  while (!sliced.finished()) {
    REQUIRE(sliced.work() < 1000);
    sliced.advance((sliced.work() * 1.5) + 0.1);
    CHECK(sliced.bracket().certified >= before.certified);
    CHECK(sliced.bracket().falsified.value_or(infinity) <= before.falsified.value_or(infinity));
    before = sliced.bracket();
    RadiusSearch replay = radius_search(spec);
    replay.advance(sliced.work());
    CHECK(replay.work() == sliced.work());
    CHECK(replay.bracket().certified == before.certified);
    CHECK(replay.bracket().falsified == before.falsified);
  }
}
