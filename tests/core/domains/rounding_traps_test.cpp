#include <doctest/doctest.h>

#include <cmath>

#include "support/networks.hpp"
#include "support/runtime.hpp"

// Each case names an execution that breaks a property, and checks that no method certifies it.

using namespace polycert;
using namespace polycert::testing;

namespace {

void check_never_certified(const Sketch& sketch, const Box& box, const UnsafeSet& unsafe,
                           Arithmetic arithmetic = Arithmetic::float32) {
  for (const Method method :
       {Method::interval, Method::zonotope, Method::deeppoly, Method::optimized, Method::complete}) {
    CAPTURE(static_cast<int>(method));
    const Report report = analyse(sketch.model(), box_query(box, unsafe), {.method = method, .arithmetic = arithmetic});
    CHECK(report.verdict != Verdict::certified);
    CHECK(report.margin <= 0);
  }
}

Verdict exact_verdict(const Sketch& sketch, const Box& box, const UnsafeSet& unsafe) {
  return analyse(sketch.model(), box_query(box, unsafe), {.arithmetic = Arithmetic::exact}).verdict;
}

float output_of(Sketch& sketch, Runtime runtime, const std::vector<float>& input) {
  return runtime.run(sketch.network(), input).back()[0];
}

constexpr Runtime flushing{.flushes_to_zero = true};

}  // namespace

TEST_CASE("a long sum may lose every small term") {
  // Each of 1,000 terms is just under half an ulp of the first.
  Matrix weights{std::vector<double>(1001, 0x0.fp-24)};
  weights[0][0] = 1;
  Sketch sketch = Sketch(1001).dense(weights);
  REQUIRE(output_of(sketch, {}, std::vector<float>(1001, 1)) == 1);
  const Box ones(1001, Interval::point(1));
  check_never_certified(sketch, ones, at_most(1));
  CHECK(exact_verdict(sketch, ones, at_most(1 + 5e-5)) == Verdict::certified);
}

TEST_CASE("the model's own rounding is charged even where the engine's products are exact") {
  Matrix weights{std::vector<double>(1001, 0x0.fp-24)};
  weights[0][0] = 1;
  Sketch sketch = Sketch(1001).dense(weights).relu().dense({{1}}, {-1});
  REQUIRE(output_of(sketch, {}, std::vector<float>(1001, 1)) == 0);
  check_never_certified(sketch, Box(1001, Interval::point(1)), at_most(0));
}

TEST_CASE("a fused chain rounds at the size of its terms, not of what is left when they cancel") {
  // Layer by layer, (x - 1000) * 0.1 is exactly 0 at x = 1000. Fused, 0.1 x - 100 with one rounding is not.
  const Sketch sketch = Sketch(1).dense({{1}}, {-1000}).dense({{0.1F}});
  const float fused = std::fma(0.1F, 1000.0F, -(0.1F * 1000.0F));
  REQUIRE(fused > 1e-6);
  check_never_certified(sketch, {{1000, 1000}}, at_least(fused));
  CHECK(exact_verdict(sketch, {{1000, 1000}}, at_least(fused)) == Verdict::certified);
}

TEST_CASE("a chain is charged in full even if a middle value is also read elsewhere") {
  Sketch sketch = Sketch(1).dense({{1}}, {-1000}).relu();
  const SparseMap tenth{.inputs = 1, .row_starts = {0, 1}, .columns = {0}, .weights = {0.1F}};
  sketch.add(1, Affine{.terms = {{1, tenth}, {2, tenth}}, .bias = {0}});
  check_never_certified(sketch, {{1000, 1000}}, at_least(std::fma(0.1F, 1000.0F, -(0.1F * 1000.0F))));
}

TEST_CASE("flushing to zero hits a subnormal input, weight or result") {
  Sketch by_input = Sketch(1).dense({{1e30F}});
  REQUIRE(output_of(by_input, flushing, {1.03e-38F}) == 0);
  check_never_certified(by_input, {Interval::point(1.03e-38F)}, at_most(1e-9));

  Sketch by_weight = Sketch(1).dense({{1.03e-38F}});
  REQUIRE(output_of(by_weight, flushing, {1e38F}) == 0);
  check_never_certified(by_weight, {Interval::point(1e38F)}, at_most(0.5));

  Sketch by_result = Sketch(1).dense({{1e-19F}}).relu().dense({{1e30F}});
  REQUIRE(output_of(by_result, flushing, {1e-19F}) == 0);
  check_never_certified(by_result, {Interval::point(1e-19F)}, at_most(1e-9));
}

TEST_CASE("partial sums overflow where the total does not, even in a neuron that looks dead") {
  Sketch sketch = Sketch(4).dense({{2e38F, 2e38F, -3e38F, -3e38F}}).relu();
  REQUIRE(std::isinf(output_of(sketch, {}, {1, 1, 1, 1})));
  const Box ones(4, Interval::point(1));
  check_never_certified(sketch, ones, at_least(1));
  CHECK(analyse(sketch.model(), box_query(ones, at_least(1)), {}).reason == Reason::rounding);
  CHECK(exact_verdict(sketch, ones, at_least(1)) == Verdict::certified);
}

TEST_CASE("the engine's own products cancel too, also in exact arithmetic") {
  // The output is x, but in float64 the three coefficients of x add up to 0.
  const Sketch sketch = Sketch(1).dense({{1}, {1}, {1}}).relu().dense({{0x1p60, 1, -0x1p60}});
  check_never_certified(sketch, {{0.75, 1}}, at_least(0.5), Arithmetic::exact);
  check_never_certified(sketch, {{0.75, 1}}, at_least(0.5));
}

TEST_CASE("a coefficient that sums many rows is charged for each of them") {
  // The output is (1 + 1000 d) x - x. Summed in float64, the first coefficient stays 1.
  constexpr double d = 0x0.fp-53;
  Matrix out{std::vector<double>(1002, d)};
  out[0].front() = 1;
  out[0].back() = -1;
  const Sketch sketch = Sketch(1).dense(Matrix(1002, {1})).relu().dense(out);
  check_never_certified(sketch, {{0.5, 1}}, at_least(1000 * d * 0.99), Arithmetic::exact);
}

TEST_CASE("an interval's own long sum may lose every small term, also in exact arithmetic") {
  constexpr double d = 0x0.fp-53;
  Matrix weights{std::vector<double>(1001, d)};
  weights[0][0] = 1;
  check_never_certified(Sketch(1001).dense(weights), Box(1001, Interval::point(1)), at_least(1 + (900 * d)),
                        Arithmetic::exact);
}

TEST_CASE("a factor that was folded into the weights may overflow where a runtime applies it") {
  // Stored as 2^31, this weight may be executed as times 2^62 and then over 2^31.
  Sketch sketch = Sketch(1).dense({{0x1p31}});
  std::get<Affine>(sketch.network().layers[1].operation).extra_roundings = 1;
  check_never_certified(sketch, {{1e20, 2e20}}, at_least(1e31));
}

TEST_CASE("a coefficient that underflows is multiplied by a large neuron") {
  const Sketch sketch = Sketch(1).dense({{1e-30F}}).relu().dense({{1e-30F}});
  check_never_certified(sketch, {{1e37F, 2e37F}}, at_least(1e-23));
}

TEST_CASE("coefficients that meet from two branches may cancel") {
  Sketch sketch = Sketch(1).dense({{1}}).relu();
  const auto times = [](double w) {
    return SparseMap{.inputs = 1, .row_starts = {0, 1}, .columns = {0}, .weights = {w}};
  };
  sketch.add(1, Affine{.terms = {{2, times(0x1p60)}, {2, times(1)}, {2, times(-0x1p60)}}, .bias = {0}});
  check_never_certified(sketch, {{0.75, 1}}, at_least(0.5), Arithmetic::exact);
}

TEST_CASE("a double weight is not mistaken for its float32") {
  const Sketch sketch = Sketch(2).dense({{1 + 0x1p-30, -1}});
  check_never_certified(sketch, {{1, 1}, {1, 1}}, at_least(0x1p-31));
  check_never_certified(sketch, {{1, 1}, {1, 1}}, at_least(0x1p-31), Arithmetic::exact);
}

TEST_CASE("a model of doubles is taken to run in float64") {
  Sketch sketch = Sketch(2).dense({{1 + 0x1p-30, -1}});
  sketch.network().runs_in_double = true;
  const Query query = box_query({{1, 1}, {1, 1}}, at_most(0x1p-31));
  CHECK(analyse(sketch.model(), query, {}).verdict == Verdict::certified);
}

TEST_CASE("a runtime's sigmoid may exceed one") {
  const Sketch sketch = Sketch(1).apply({Activation::Kind::sigmoid});
  check_never_certified(sketch, {{20, 30}}, at_least(1.0000002));
  CHECK(exact_verdict(sketch, {{20, 30}}, at_least(1.0000002)) == Verdict::certified);
}

TEST_CASE("a member of the region may be rounded to a float32 outside it") {
  REQUIRE(static_cast<double>(0.1F) > 0.1);
  check_never_certified(Sketch(1).relu(), {{0, 0.1}}, at_least(0.1F));
  CHECK(exact_verdict(Sketch(1).relu(), {{0, 0.1}}, at_least(0.1F)) == Verdict::certified);
}

TEST_CASE("normalising in float32 rounds the mean") {
  Sketch sketch = Sketch(1).relu();
  sketch.network() = with_normalisation(sketch.network(), {0.1}, {1e-3});
  // Exactly, (float(0.1) - 0.1) / 0.001 is 1.5e-6; with the mean rounded too it is 0.
  check_never_certified(sketch, {Interval::point(0.1F)}, at_most(1e-7));
}

TEST_CASE("a model of doubles may still be normalised in float32") {
  Sketch sketch = Sketch(1).relu();
  sketch.network().runs_in_double = true;
  sketch.network() = with_normalisation(sketch.network(), {0.1}, {1e-3});
  check_never_certified(sketch, {Interval::point(0.1F)}, at_most(1e-7));
}

TEST_CASE("a constraint between inputs holds of the real member, not of its rounding") {
  // 0.2 + 0.8 is at most 1, but their float32 roundings add up to more.
  REQUIRE(static_cast<double>(0.2F) + 0.8F > 1 + 1e-8);
  Sketch sketch = Sketch(2).dense({{1, 1}});
  sketch.network().runs_in_double = true;
  UnsafeSet unsafe = at_least(1 + 1e-8);
  const Interval one = Interval::point(1);
  unsafe.constraints.push_back({.inputs = {{0, one}, {1, one}}, .constant = -one});
  unsafe.formula = {Formula::Kind::all, 0, {{Formula::Kind::constraint, 0}, {Formula::Kind::constraint, 1}}};
  check_never_certified(sketch, {Interval::around(0.2), Interval::around(0.8)}, unsafe);
}

TEST_CASE("a split constrains the executed value, so noise can reach a side that exact arithmetic cannot") {
  // Exactly, both hidden neurons are the sum of the inputs. Float32 may round them apart.
  constexpr Index inputs = 24;
  const Sketch sketch = Sketch(inputs).dense(Matrix(2, std::vector<double>(inputs, 0.1F))).relu().dense({{1, -1}});
  const Box box(inputs, Interval{-1, 1});
  const Report report = analyse(sketch.model(), box_query(box, at_least(1e-8)), {}, 3000);
  CHECK(report.verdict == Verdict::unknown);
  CHECK(report.margin <= 0);
}

TEST_CASE("a pole inside the region is never certified") {
  check_never_certified(Sketch(1).apply({Activation::Kind::reciprocal}), {{-1, 0.7F}}, at_least(1e30));
}
