#include <doctest/doctest.h>

#include "domains/propagation.hpp"
#include "domains/substitution.hpp"
#include "network/flow.hpp"
#include "support/networks.hpp"
#include "support/runtime.hpp"

using namespace polycert;
using namespace polycert::testing;

namespace {

/// From a single point, where only rounding is at stake, to a wide box.
Box random_box(Index size, std::uint64_t seed) {
  Random random(seed);
  const double radius = std::array{0.0, 1e-6, 0.01, 0.1, 1.0}.at(seed % 5);
  Box box(size);
  for (Interval& range : box) {
    const double centre = static_cast<float>(random.uniform(-1, 1));
    range = {static_cast<float>(centre - radius), static_cast<float>(centre + radius)};
  }
  return box;
}

std::vector<float> random_member(const Box& box, Random& random, bool is_corner) {
  std::vector<float> input;
  for (const Interval range : box) {
    const double inside = random.uniform(range.lower, range.upper);
    const double end = inside < range.middle() ? range.lower : range.upper;
    input.push_back(static_cast<float>(is_corner ? end : inside));
  }
  return input;
}

template <class T>
int count_escapes(const Report& report, const std::vector<std::vector<T>>& values) {
  int escapes = 0;
  for (std::size_t id = 0; id < values.size(); ++id) {
    for (std::size_t i = 0; i < values[id].size(); ++i)
      escapes += report.layers[id].bounds[i].contains(values[id][i]) ? 0 : 1;
  }
  return escapes + (values.back()[0] >= report.margin ? 0 : 1);
}

}  // namespace

TEST_CASE("every execution stays inside every domain's bounds at every layer, with no slack") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const auto model = random_graph(seed).model();
    const Box box = random_box(model->network().input_size(), seed);
    std::vector<Report> reports;
    for (const Method method : {Method::interval, Method::zonotope, Method::deeppoly, Method::optimized}) {
      reports.push_back(analyse(model, box_query(box, at_most(0)), {.method = method, .detail = true}));
      REQUIRE(reports.back().layers.size() == model->network().layers.size());
    }
    CHECK(reports[2].margin >= reports[0].margin);
    CHECK(reports[3].margin >= reports[2].margin);
    Random random(seed);
    int escapes = 0;
    for (int sample = 0; sample < 8; ++sample) {
      const std::vector<float> input = random_member(box, random, sample % 2 == 0);
      std::vector executions(1, model->evaluate<float>(input));
      for (const Runtime& runtime : runtimes) executions.push_back(runtime.run(model->network(), input));
      for (const Report& report : reports) {
        for (const auto& values : executions) escapes += count_escapes(report, values);
        escapes += count_escapes(report, model->evaluate<double>(input));
      }
    }
    CHECK(escapes == 0);
  }
}

TEST_CASE("saturated sigmoids, which get no rows, are still enclosed") {
  Random random(1);
  Sketch sketch(10);
  for (int depth = 0; depth < 4; ++depth) {
    sketch.random_dense(50, random);
    auto& weights = std::get<Stencil>(std::get<Affine>(sketch.network().layers.back().operation).terms[0].map).weights;
    for (double& weight : weights) weight *= 16;
    sketch.apply({Activation::Kind::sigmoid});
  }
  const auto model = sketch.random_dense(1, random).model();
  std::ptrdiff_t flat = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Box box = random_box(10, seed);
    const Report report = analyse(model, box_query(box, at_most(0)), {.method = Method::deeppoly, .detail = true});
    flat += std::ranges::count(report.layers[2].relaxations, 0.0, [](auto lines) { return lines.upper.slope; });
    for (const Runtime& runtime : runtimes) {
      CHECK(count_escapes(report, runtime.run(model->network(), random_member(box, random, true))) == 0);
    }
  }
  CHECK(flat > 100);
}

TEST_CASE("curves on narrow bounds get parallel lines, which still enclose every execution") {
  for (const auto kind : {Activation::Kind::tanh, Activation::Kind::sigmoid, Activation::Kind::gelu}) {
    Random random(2);
    Sketch sketch(10);
    for (int depth = 0; depth < 3; ++depth) sketch.random_dense(40, random).apply({kind});
    const auto model = sketch.random_dense(1, random).model();
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const Box box = random_box(10, seed);
      const Report report = analyse(model, box_query(box, at_most(0)), {.method = Method::deeppoly, .detail = true});
      const bool is_parallel = std::ranges::all_of(report.layers[4].relaxations,
                                                   [](auto lines) { return lines.lower.slope == lines.upper.slope; });
      if (box[0].width() < 0.03) CHECK(is_parallel);
      if (box[0].width() > 1) CHECK(!is_parallel);
      for (const Runtime& runtime : runtimes) {
        CHECK(count_escapes(report, runtime.run(model->network(), random_member(box, random, true))) == 0);
      }
    }
  }
}

TEST_CASE("a row that goes both ways gives the very bits of two rows") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    const auto model = random_graph(seed).model();
    Propagation<float> pass(
        {.graph = model->graph<float>(), .domain = Domain::zonotope, .runtime = Precision::of<float>()});
    pass.start(random_box(model->network().input_size(), seed));
    pass.run();
    REQUIRE(!pass.has_failed());
    REQUIRE(pass.bounds().layers.back().is_parallel);
    const auto finished = [&](Substitution<float>& rows, float sign) -> Substitution<float>& {
      rows.seed(model->network().output, 0, sign);
      while (!rows.is_done()) rows.step();
      return rows;
    };
    Substitution<float> both;
    Substitution<float> negated;
    both.start_both_ways(pass.bounds());
    negated.start(pass.bounds());
    CHECK(finished(both, 1).concretise_negation()[0] == finished(negated, -1).concretise()[0]);
  }
}

TEST_CASE("no search proves a margin above a value that the network takes") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const auto model = random_graph(seed).model();
    const Box box = random_box(model->network().input_size(), (seed * 5) + 2 + (seed % 3));
    // Each witness lowers the threshold, so the last rounds ask about the very edge of what is reachable.
    double lowest = model->evaluate<float>(box_query(box, {}).cases[0].region->centre().input).back()[0];
    for (double step = 1; step > 1e-3;) {
      const Report report = analyse(model, box_query(box, at_most(lowest - step)), {}, 10);
      if (report.counterexample) lowest = report.counterexample->output[0];
      if (!report.counterexample) step /= 8;
    }
    for (const Arithmetic arithmetic : {Arithmetic::float32, Arithmetic::exact}) {
      // Refusing every witness keeps the search going, on a property that is false.
      Query query = box_query(box, at_most(lowest + 1e-3));
      query.confirms = [](auto, auto) { return false; };
      CHECK(analyse(model, query, {.arithmetic = arithmetic}, 150).margin <= 0);
    }
  }
}

TEST_CASE("the attack's gradients are the network's") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const auto model = random_graph(seed).model();
    const Graph<double> graph = model->graph<double>();
    Flow<double> flow;
    Random random(seed);
    constexpr double step = 1e-7;
    std::vector<double> direction;
    for (Lanes<double>& input : flow.start(graph)) {
      input = random.uniform(-1, 1);
      direction.push_back(random.uniform(-1, 1));
      input.set(1, input[0] + (step * direction.back()));
    }
    flow.forward();
    const Lanes<double> output = flow.values(model->network().output)[0];
    const std::array<Lanes<double>, 3> first_output{1.0, 0.0, 0.0};
    const auto gradient = flow.backward(first_output);
    double slope = 0;
    for (std::size_t i = 0; i < direction.size(); ++i) slope += gradient[i][0] * direction[i];
    CHECK(slope == doctest::Approx((output[1] - output[0]) / step).epsilon(1e-3));
  }
}
