#include <doctest/doctest.h>

#include <array>
#include <functional>

#include "formats/vnnlib/support.hpp"
#include "numeric/random.hpp"
#include "numeric/text.hpp"

using namespace polycert;
using namespace polycert::testing;

namespace {

std::size_t size_of(const Formula& formula) {
  std::size_t size = 1;
  for (const Formula& child : formula.children) size += size_of(child);
  return size;
}

/// A random condition as text, with its meaning in plain arithmetic. Its numbers are small multiples of 1/4.
struct Condition {
  std::string text;
  std::function<bool(const Sample&)> holds;
};

Condition random_comparison(Random& random, bool allows_strict) {
  std::vector<double> weights(4);
  std::string sum = "(+";
  for (unsigned terms = random.below(3) == 0 ? 2 : 1; terms > 0; --terms) {
    const unsigned variable = random.below(4);
    const double weight = std::array{1.0, 1.0, -1.0, 2.0, -0.5}[random.below(5)];
    weights[variable] += weight;
    sum += " (* " + std::to_string(weight) + (variable < 2 ? " X_" : " Y_") + std::to_string(variable % 2) + ')';
  }
  const double limit = (random.below(9) / 4.0) - 0.5;
  const unsigned op = random.below(allows_strict ? 6 : 3);
  return {'(' + std::string(std::array{"<=", ">=", "=", "<", ">", "!="}[op]) + ' ' + sum + ") " +
              std::to_string(limit) + ')',
          [=](const Sample& s) {
            const double x =
                weights[0] * s.input[0] + weights[1] * s.input[1] + weights[2] * s.output[0] + weights[3] * s.output[1];
            return std::array{(x <= limit), (x >= limit), x == limit, (x < limit), (x > limit), x != limit}[op];
          }};
}

Condition random_condition(Random& random, int depth, bool allows_strict) {
  if (depth == 0 || random.below(5) == 0) return random_comparison(random, allows_strict);
  Condition a = random_condition(random, depth - 1, allows_strict);
  Condition b = random_condition(random, depth - 1, allows_strict);
  switch (random.below(allows_strict ? 4 : 2)) {
    case 0:
      return {"(and " + a.text + b.text + ')', [=](const Sample& s) { return a.holds(s) && b.holds(s); }};
    case 1:
      return {"(or " + a.text + b.text + ')', [=](const Sample& s) { return a.holds(s) || b.holds(s); }};
    case 2:
      return {"(=> " + a.text + b.text + ')', [=](const Sample& s) { return !a.holds(s) || b.holds(s); }};
    default:
      return {"(not " + a.text + ')', [=](const Sample& s) { return !a.holds(s); }};
  }
}

}  // namespace

TEST_CASE("on random formulas, the cases and the witness check mean what the text does") {
  Random random(9);
  int unsafe_samples = 0;
  for (int round = 0; round < 600; ++round) {
    const bool allows_strict = round % 2 == 0;
    const Condition condition = random_condition(random, 4, allows_strict);
    const std::string assertions = unit_box(2) + "(assert " + condition.text + ')';
    INFO(assertions);
    const std::string refusal = refusal_of(2, 2, assertions);
    REQUIRE((refusal == "accepted" || refusal.contains("is empty")));
    const Query query = refusal == "accepted" ? query_of(2, 2, assertions) : Query{};
    for (int k = 0; k < 60; ++k) {
      const auto quarter = [&random] { return random.below(5) / 4.0F; };
      const Sample sample{{quarter(), quarter()}, {(2 * quarter()) - 1, quarter()}};
      const bool expected = condition.holds(sample);
      unsafe_samples += int{expected};
      if (query.confirms) REQUIRE(confirms(query, sample) == expected);
      // A box includes its strict ends.
      if (expected || !allows_strict) REQUIRE(some_case_covers(query, sample) == expected);
    }
  }
  CHECK(unsafe_samples > 5000);
}

TEST_CASE("disjuncts with the same box share a case, and what they have in common is stated once") {
  const Query query = query_of(1, 2, R"(
    (assert (<= Y_1 7))
    (assert (or (and (<= 0 X_0 0.1) (<= Y_0 1)) (and (<= 2 X_0 3) (<= Y_0 1)) (and (<= 0.0 X_0 0.10) (>= Y_0 2)))))");
  REQUIRE(query.cases.size() == 2);
  const UnsafeSet& first = *query.cases[0].unsafe;
  CHECK(first.constraints.size() == 3);
  CHECK(first.formula.kind == Formula::Kind::all);
  CHECK(size_of(first.formula) == 5);
}

TEST_CASE("cases with the same unsafe set share it") {
  const Query query = query_of(1, 2, "(assert (or (<= 0 X_0 1) (<= 2 X_0 3))) (assert (or (>= Y_0 1) (>= Y_1 1)))");
  REQUIRE(query.cases.size() == 2);
  CHECK(query.cases[0].unsafe == query.cases[1].unsafe);
}

TEST_CASE("the unsafe set is flattened, and a constraint written twice is kept once") {
  const Query query = query_of(1, 3, unit_box(1) + "(assert (or (and (>= Y_1 Y_0)) (or (>= Y_2 Y_0) (<= Y_0 Y_1))))");
  const UnsafeSet& unsafe = *query.cases.at(0).unsafe;
  CHECK(unsafe.constraints.size() == 2);
  CHECK(unsafe.formula.kind == Formula::Kind::any);
  CHECK(size_of(unsafe.formula) == 3);
}

TEST_CASE("many disjunctions over outputs stay one case of their own size") {
  std::string text = unit_box(1);
  for (int j = 0; j < 200; ++j)
    text += "(assert (or (>= Y_" + std::to_string(j) + " 1) (<= Y_" + std::to_string(j) + " -1)))";
  const Query query = query_of(1, 200, text);
  REQUIRE(query.cases.size() == 1);
  CHECK(size_of(query.cases[0].unsafe->formula) == 601);
}

TEST_CASE("many disjunctions over inputs are multiplied out only so far, and lose nothing") {
  constexpr Index inputs = 60;
  std::string text = "(assert (>= Y_0 0))";
  for (Index i = 0; i < inputs; ++i) {
    text += filled_in("(assert (or (<= 0 X_{} 1) (<= 2 X_{} 3)))", i, i);
  }
  const Query query = query_of(inputs, 1, text);
  CHECK(query.cases.size() <= 4096);
  Random random(10);
  Sample sample{std::vector<float>(inputs), {0}};
  for (Index i = 0; i < inputs; ++i) {
    for (float& x : sample.input) x = static_cast<float>(random.below(4));
    REQUIRE(is_unsafe(query, sample));
    sample.input[i] = 1.5;
    REQUIRE(is_safe(query, sample));
  }
}

TEST_CASE("the more disjunctions each case would repeat, the fewer cases there are") {
  std::string text = unit_box(2);
  for (int k = 0; k < 20'000; ++k) text += "(assert (or (<= X_0 0." + std::to_string(k) + ") (>= X_1 0.5)))";
  const Query query = query_of(2, 1, text);
  CHECK(query.cases.size() <= 256);
  CHECK(is_unsafe(query, {{1, 1}, {0}}));
  CHECK(is_safe(query, {{0.5, 0}, {0}}));
}

TEST_CASE("a long list of boxes gives a case each") {
  std::string text = "(assert (or";
  for (int k = 0; k < 10'000; ++k)
    text += "(and (<= " + std::to_string(k) + " X_0 " + std::to_string(k) + ".5) (>= Y_0 1))";
  CHECK(query_of(1, 1, text + "))").cases.size() == 10'000);
}

TEST_CASE("an empty disjunct is dropped, unless all are empty") {
  const Query query = query_of(1, 1, unit_box(1) + "(assert (or (>= X_0 2) (<= X_0 0.5) false))");
  REQUIRE(query.cases.size() == 1);
  CHECK(query.cases[0].region->box() == Box{{0, 0.5}});
  CHECK(refusal_of(1, 1, unit_box(1) + "(assert (or (>= X_0 2) (<= X_0 -1)))").contains("empty in every disjunct"));
}

TEST_CASE("a false claim about outputs leaves the region, with nothing unsafe in it") {
  const Query query = query_of(1, 1, unit_box(1) + "(assert (< Y_0 Y_0))");
  CHECK(query.cases.at(0).unsafe->formula.kind == Formula::Kind::any);
  CHECK(is_safe(query, {{0}, {0}}));
  CHECK(is_unsafe(query_of(1, 1, unit_box(1) + "(assert (<= Y_0 Y_0))"), {{0}, {0}}));
}

TEST_CASE("scaled and mirrored comparisons of one input are bounds") {
  const Query query = query_of(
      2, 1,
      "(assert (<= (* -1.0 X_0) 50.0)) (assert (>= 3 (+ X_0 X_0 1))) (assert (not (or (< X_1 0) (> (/ X_1 4) 1))))");
  CHECK(query.cases.at(0).region->box() == Box{{-50, 1}, {0, 4}});
  CHECK(query.cases[0].unsafe->constraints.empty());
}

TEST_CASE("a linear constraint between inputs stays in the unsafe set") {
  const Query query = query_of(2, 1, unit_box(2) + "(assert (<= (+ X_0 X_1) 0.5))");
  CHECK(query.cases.at(0).region->box() == Box{{0, 1}, {0, 1}});
  CHECK(is_unsafe(query, {{0.25, 0.25}, {0}}));
  CHECK(is_safe(query, {{0.25, 0.5}, {0}}));
}

TEST_CASE("linear constraints bound the inputs that need it") {
  const auto box_of = [](Index inputs, const std::string& text) {
    return query_of(inputs, 1, text).cases.at(0).region->box();
  };
  CHECK(box_of(2, "(assert (and (>= X_0 0) (>= X_1 0) (<= (+ X_0 (* 2 X_1)) 1)))") == Box{{0, 1}, {0, 0.5}});
  for (const Interval range : box_of(2, "(assert (and (<= -1 (+ X_0 X_1) 1) (<= -1 (- X_0 X_1) 1)))")) {
    CHECK((range.contains(-1) && range.contains(1) && range.magnitude() <= 2));
  }
  CHECK(box_of(4, "(assert (<= 0 X_2 X_0 X_3 X_1 1))") == Box(4, {0, 1}));
  const Box decimal = box_of(2, "(assert (and (<= 0 X_0 1) (= X_1 (* 0.1 X_0))))");
  CHECK((decimal[1].lower <= 0 && 0.1 <= decimal[1].upper && decimal[1].upper < 0.1000001));
  CHECK(refusal_of(2, 1, "(assert (<= -1 (+ X_0 X_1) 1))").contains("unbounded"));
}

TEST_CASE("linear constraints that contradict each other or the box leave an empty region") {
  for (const char* claim : {"(>= (+ X_0 X_1) 2.5)", "(> (+ X_0 X_1) 2)", "(<= 1.001 (+ X_0 X_1) 1)",
                            "(< X_0 X_1 X_2 X_0)", "(<= 0.31 (+ (* 0.1 X_0) (* 0.7 X_1)) 0.3)"}) {
    INFO(std::string(claim));
    CHECK(refusal_of(3, 1, unit_box(3) + "(assert " + claim + ')').contains("the region is empty"));
  }
  for (const char* claim : {"(>= (+ X_0 X_1) 2)", "(<= X_0 X_1 X_2 X_0)", "(= (+ (* 0.1 X_0) (* 0.7 X_1)) 0.8)"}) {
    INFO(std::string(claim));
    CHECK(refusal_of(3, 1, unit_box(3) + "(assert " + claim + ')') == "accepted");
  }
}
