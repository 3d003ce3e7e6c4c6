#include <doctest/doctest.h>

#include "problem/properties.hpp"
#include "search/explanation.hpp"
#include "support/networks.hpp"

using namespace polycert;
using namespace polycert::testing;

namespace {

Query toy_query() { return box_query({{-1, 1}, {-1, 1}}, unsafe_unless_above(2, 0, other_classes(2, 0))); }

void check_encloses_closely(Interval found, Interval published) {
  CHECK(found.lower <= published.lower);
  CHECK(found.lower > published.lower - 1e-4);
  CHECK(found.upper >= published.upper);
  CHECK(found.upper < published.upper + 1e-4);
}

}  // namespace

TEST_CASE("the paper's example comes out as published, on the safe side") {
  for (const Arithmetic arithmetic : {Arithmetic::float32, Arithmetic::exact}) {
    const Report report =
        analyse(toy().model(), toy_query(), {.method = Method::deeppoly, .arithmetic = arithmetic, .detail = true});
    CHECK(report.verdict == Verdict::certified);
    CHECK(report.margin <= 1);
    CHECK(report.margin > 1 - 1e-4);
    check_encloses_closely(report.layers[1].bounds[0], {-2, 2});
    check_encloses_closely(report.layers[3].bounds[0], {0, 3});
    check_encloses_closely(report.layers[3].bounds[1], {-2, 2});
    check_encloses_closely(report.bounds[0], {1, 5.5});
    check_encloses_closely(report.bounds[1], {0, 2});
  }
}

TEST_CASE("a tie takes the zero lower bound") {
  const Report report = analyse(toy().model(), toy_query(), {.method = Method::deeppoly, .detail = true});
  CHECK(report.layers[2].relaxations[0].lower.slope == 0);
  CHECK(report.layers[2].unstable == std::vector<Index>{0, 1});
}

TEST_CASE("intervals do not prove the example, and report both sides of each output") {
  const Report report = analyse(toy().model(), toy_query(), {.method = Method::interval});
  CHECK(report.verdict == Verdict::unknown);
  CHECK(report.reason == Reason::imprecise);
  CHECK(report.margin == doctest::Approx(-1).epsilon(1e-4));
  check_encloses_closely(report.bounds[0], {1, 7});
}

TEST_CASE("the bound of a difference is not the difference of bounds") {
  const auto steps = explain(*toy().model(), toy_query().cases[0].region, 5, {1, -1}, {.method = Method::deeppoly});
  REQUIRE(steps.size() == 6);
  CHECK(steps.front().bound == doctest::Approx(-1).epsilon(1e-4));
  CHECK(steps[1].bound == doctest::Approx(1).epsilon(1e-4));
}

TEST_CASE("a zonotope keeps what cancels, with the same slope on both sides") {
  // relu(x) - x / 2 on [-1, 1] is |x| / 2, which DeepZ bounds exactly and DeepPoly's zero line does not.
  const auto model = Sketch(1).dense({{1}, {1}}, {0, 2}).relu().dense({{1, -0.5}}, {1}).model();
  const Query query = box_query({{-1, 1}}, at_most(-0.25));
  const Report zonotope = analyse(model, query, {.method = Method::zonotope});
  CHECK(zonotope.verdict == Verdict::certified);
  check_encloses_closely(zonotope.bounds[0], {0, 0.5});
  CHECK(analyse(model, query, {.method = Method::deeppoly}).verdict == Verdict::unknown);
  CHECK(analyse(model, query, {.method = Method::optimized}).verdict == Verdict::certified);
}

TEST_CASE("a product of broadcast values reads their back-substituted bounds") {
  constexpr Index copies = 2000;
  SparseMap broadcast{.inputs = 2};
  for (Index copy = 0; copy < copies; ++copy) {
    broadcast.add(0, 1);
    broadcast.end_row();
  }
  Sketch sketch = toy();
  sketch.add(copies, Affine{.terms = {{sketch.last(), broadcast}}, .bias = std::vector<double>(copies)});
  const LayerId copied = sketch.last();
  sketch.add(copies, Product{.left = copied, .right = copied});
  const Report report = analyse(sketch.model(), box_query({{-1, 1}, {-1, 1}}, at_least(31)),
                                {.method = Method::deeppoly, .detail = true});
  check_encloses_closely(report.layers[copied].bounds.back(), {1, 5.5});
  CHECK(report.verdict == Verdict::certified);
}
