#include "search/analysis.hpp"

#include <doctest/doctest.h>

#include "numeric/input_error.hpp"
#include "numeric/pool.hpp"
#include "problem/local_region.hpp"
#include "problem/properties.hpp"
#include "search/clauses.hpp"
#include "support/networks.hpp"

using namespace polycert;
using namespace polycert::testing;

namespace {

UnsafeSet combined(Formula::Kind kind, const std::vector<UnsafeSet>& parts) {
  UnsafeSet unsafe{.formula = {.kind = kind}};
  for (const UnsafeSet& part : parts) {
    unsafe.formula.children.push_back({Formula::Kind::constraint, static_cast<Index>(unsafe.constraints.size())});
    unsafe.constraints.push_back(part.constraints.front());
  }
  return unsafe;
}

void check_same(const Report& a, const Report& b) {
  CHECK(a.verdict == b.verdict);
  CHECK(a.margin == b.margin);
  CHECK(a.bounds == b.bounds);
  CHECK(a.work == b.work);
  CHECK(a.subproblems == b.subproblems);
  CHECK(a.settled == b.settled);
}

}  // namespace

TEST_CASE("a report depends on the work done, not on threads, slices or detail") {
  for (const Index inputs : {12U, 30U}) {
    Random random(inputs);
    Sketch sketch(inputs);
    for (int depth = 0; depth < 3; ++depth) sketch.random_dense(40, random).relu();
    const auto model = sketch.random_dense(1, random).model();
    const Query query = box_query(Box(inputs, Interval{-1, 1}), at_most(-250));
    const Report whole = analyse(model, query, {}, 1500);
    REQUIRE(whole.reason == Reason::unfinished);
    REQUIRE(whole.subproblems > 100);

    set_thread_count(3);
    Analysis sliced(model, query, {.detail = true});
    while (sliced.work() < whole.work) sliced.advance(std::min(whole.work, sliced.work() + 7));
    check_same(sliced.report(), whole);
    set_thread_count(1);
  }
}

TEST_CASE("an analysis that has not finished is never certified") {
  const Analysis analysis(toy().model(), box_query({{-1, 1}, {-1, 1}}, at_most(0)), {});
  CHECK(analysis.report().verdict == Verdict::unknown);
  CHECK(analysis.report().reason == Reason::unfinished);
}

TEST_CASE("every method sees that the centre already fails") {
  for (const Method method :
       {Method::interval, Method::zonotope, Method::deeppoly, Method::optimized, Method::complete}) {
    const Report report = analyse(toy().model(), box_query({{-1, 1}, {-1, 1}}, at_most(1)), {.method = method});
    REQUIRE(report.verdict == Verdict::falsified);
    CHECK(report.counterexample->output[0] == 1);
  }
}

TEST_CASE("a tie for the top class fails") {
  const auto model = Sketch(1).dense({{1}, {1}}).relu().model();
  const Query query = box_query({{-2, -1}}, unsafe_unless_above(2, 0, other_classes(2, 0)));
  CHECK(analyse(model, query, {}).verdict == Verdict::falsified);
}

TEST_CASE("a very narrow range is not treated as a point") {
  const auto model = Sketch(1).dense({{1e7}}).model();
  const Query query = box_query({{0, 1e-7}}, at_least(0.9));
  CHECK(analyse(model, query, {.method = Method::deeppoly}).verdict == Verdict::unknown);
  CHECK(analyse(model, query, {}).verdict == Verdict::falsified);
}

TEST_CASE("constraints that each can hold are refuted together") {
  for (const Index inputs : {1U, 30U}) {
    const auto model = Sketch(inputs).dense({std::vector<double>(inputs, 1)}).relu().model();
    const Box box(inputs, Interval{-1, 1});
    CHECK(analyse(model, box_query(box, combined(Formula::Kind::all, {at_least(0.6), at_most(0.4)})), {}).verdict ==
          Verdict::certified);
    CHECK(analyse(model, box_query(box, combined(Formula::Kind::all, {at_least(0.4), at_most(0.41)})), {}).verdict ==
          Verdict::falsified);
  }
}

TEST_CASE("the margin is the least over disjuncts of the greatest over their constraints") {
  const auto model = Sketch(1).dense({{1}}).model();
  const std::vector parts{at_least(3), at_most(-1)};
  const auto margin = [&](Formula::Kind kind) {
    return analyse(model, box_query({{0, 1}}, combined(kind, parts)), {.method = Method::deeppoly}).margin;
  };
  CHECK(margin(Formula::Kind::any) == doctest::Approx(1));
  CHECK(margin(Formula::Kind::all) == doctest::Approx(2));
}

TEST_CASE("one failing case among many is found, and the bounds cover them all") {
  const auto model = Sketch(1).dense({{1}}).model();
  Query query;
  for (int k = 0; k < 40; ++k) query.cases.push_back(box_query({{k + 0.0, k + 1.0}}, at_least(39.9)).cases[0]);
  const Report report = analyse(model, query, {});
  CHECK(report.verdict == Verdict::falsified);
  CHECK(report.bounds[0].lower <= 0);
  CHECK(report.bounds[0].upper >= 40);
}

TEST_CASE("a falsified rotation still shows which angles are certified") {
  // The output is one bright pixel beside the centre, which fades as the picture turns.
  std::vector<double> picture(25);
  picture[14] = 1;
  RegionSpec spec;
  spec.ranges[Knob::rotate] = Interval{0, 90};
  const Query query = local_query({.values = picture, .picture = Picture{.width = 5, .height = 5}}, spec,
                                  std::make_shared<UnsafeSet>(at_most(0.5)), false);
  const Report report = analyse(Sketch(25).dense({picture}).model(), query, {.detail = true});
  REQUIRE(report.verdict == Verdict::falsified);
  const auto degrees = [&](Verdict verdict) {
    double sum = 0;
    for (const Cell& cell : report.partition) sum += cell.verdict == verdict ? cell.ranges[0].width() : 0;
    return sum;
  };
  CHECK(degrees(Verdict::certified) > 8);
  CHECK(degrees(Verdict::falsified) > 70);
  CHECK(degrees(Verdict::certified) + degrees(Verdict::falsified) + degrees(Verdict::unknown) == doctest::Approx(90));
}

TEST_CASE("nested disjunctions are not multiplied out without limit") {
  Formula formula;
  for (Index k = 0; k < 60; k += 2) {
    formula.children.push_back(
        {Formula::Kind::any, 0, {{Formula::Kind::constraint, k}, {Formula::Kind::constraint, k + 1}}});
  }
  const Clauses clauses = open_clauses(formula, std::vector<double>(60, -1));
  CHECK(clauses.open.size() == 4096);
}

TEST_CASE("a property that only rounding breaks ends as unknown for that reason") {
  for (const Index inputs : {1U, 30U}) {
    const auto model =
        Sketch(inputs).dense({std::vector<double>(inputs, 1.0 / 32)}, {1e8}).relu().dense({{1}}, {-1e8}).model();
    const Report report = analyse(model, box_query(Box(inputs, Interval{1, 2}), at_most(0.01)), {});
    CHECK(report.verdict == Verdict::unknown);
    CHECK(report.reason == Reason::rounding);
  }
}

TEST_CASE("comparing softmax outputs is as precise as comparing their scores") {
  // The scores move together, so that only their difference of 0.01 decides.
  Sketch sketch = Sketch(30).dense(Matrix(2, std::vector<double>(30, 0.25)), {0.01, 0});
  sketch.add(2, Softmax{.source = 1, .classes = 2}).network().scores = 1;
  const Query query = box_query(Box(30, Interval{-1, 1}), unsafe_unless_above(2, 0, other_classes(2, 0)));
  CHECK(analyse(sketch.model(), query, {.method = Method::deeppoly}).verdict == Verdict::certified);
}

TEST_CASE("softmax outputs that underflow together tie, though their scores differ") {
  Sketch sketch = Sketch(1).dense({{1}, {1}, {1}}, {1, 0, 300});
  sketch.add(3, Softmax{.source = 1, .classes = 3}).network().scores = 1;
  const std::vector<Index> rival{1};
  CHECK(analyse(sketch.model(), box_query({{0, 1}}, unsafe_unless_above(3, 0, rival)), {}).verdict !=
        Verdict::certified);
}

TEST_CASE("each rival's margin allows for a log-softmax that rounds at a third class's size") {
  // In float32 the first two outputs are -1e6 and -1e6 + 0.0625.
  Sketch sketch = Sketch(1).dense({{0}, {0}, {0}}, {0, 0.04F, 1e6});
  sketch.add(3, Softmax{.source = 1, .classes = 3, .logarithm = true}).network().scores = 1;
  const Query query = box_query({{0, 1}}, unsafe_unless_above(3, 0, other_classes(3, 0)));
  CHECK(analyse(sketch.model(), query, {.method = Method::deeppoly}).margins[0] <= -0.0625);
}

TEST_CASE("an unsafe set that is empty as written needs no bounds") {
  const auto model = Sketch(1).apply({Activation::Kind::log}).model();
  const Report report = analyse(model, box_query({{-1, 1}}, {.formula = {Formula::Kind::any}}), {});
  CHECK(report.verdict == Verdict::certified);
  CHECK(report.bounds.empty());
}

TEST_CASE("a query that does not fit the model is refused") {
  CHECK_THROWS_AS(Analysis(toy().model(), box_query({{0, 1}}, at_most(0)), {}), InputError);
  CHECK_THROWS_AS(Analysis(toy().model(), box_query({{0, 1}, {0, 1}}, at_most(0, 2)), {}), InputError);
  CHECK_THROWS_AS(Analysis(toy().model(), Query{}, {}), InputError);
}
