#include <doctest/doctest.h>

#include "formats/vnnlib/support.hpp"

using namespace polycert;
using namespace polycert::testing;

// Ways in which users of other verifiers have seen a property misread.

TEST_CASE("parentheses need no space between them") {
  const Query query =
      query_of(1, 2, "(assert(>= X_0 0))(assert(<= X_0 1))(assert(or(and(>= Y_0 1)(<= Y_1 0))(<= Y_0 -5)))");
  CHECK(is_unsafe(query, {{0.5}, {1, 0}}));
  CHECK(is_safe(query, {{0.5}, {1, 1}}));
}

TEST_CASE("an assertion after an \"or\" applies to all of its disjuncts") {
  const Query query = query_of(1, 2, unit_box(1) + "(assert (or (>= Y_0 1) (<= Y_0 -1))) (assert (<= Y_1 0))");
  CHECK(is_unsafe(query, {{0.5}, {1, 0}}));
  CHECK(is_unsafe(query, {{0.5}, {-1, 0}}));
  CHECK(is_safe(query, {{0.5}, {0, 0}}));
  CHECK(is_safe(query, {{0.5}, {1, 1}}));
}

TEST_CASE("one disjunct's box does not leak into the next") {
  const Query query = query_of(2, 1, unit_box(2) + R"(
    (assert (or (and (<= X_0 0.25) (>= Y_0 1))
                (and (>= X_1 0.75) (<= Y_0 -1)))))");
  REQUIRE(query.cases.size() == 2);
  CHECK(query.cases[0].region->box() == Box{{0, 0.25}, {0, 1}});
  CHECK(query.cases[1].region->box() == Box{{0, 1}, {0.75, 1}});
  CHECK(is_unsafe(query, {{1, 1}, {-1}}));
  CHECK(is_safe(query, {{1, 1}, {1}}));
  CHECK(refusal_of(2, 1, "(assert (or (and (<= 0 X_0 1) (<= 0 X_1 1)) (<= 2 X_0 3)))").contains("X_1 has no bounds"));
}

TEST_CASE("an equality constrains from both sides") {
  const Query query = query_of(1, 1, "(assert (= X_0 0.5)) (assert (= Y_0 2))");
  CHECK(query.cases[0].region->box() == Box{{0.5, 0.5}});
  CHECK(is_unsafe(query, {{0.5}, {2}}));
  CHECK(is_safe(query, {{0.5}, {2.5}}));
  CHECK(is_safe(query, {{0.5}, {1.5}}));
}

TEST_CASE("\"A or B\" is unsafe exactly where A is or B is") {
  const std::string a = "(and (<= 0 X_0 1) (>= Y_0 1))";
  const std::string b = "(and (<= 2 X_0 3) (<= Y_0 -1))";
  const Query only_a = query_of(1, 1, "(assert " + a + ")");
  const Query only_b = query_of(1, 1, "(assert " + b + ")");
  const Query either = query_of(1, 1, "(assert (or " + a + b + "))");
  for (const float x : {0.0F, 1.0F, 1.5F, 2.0F, 3.0F}) {
    for (const double y : {-1.0, 0.0, 1.0}) {
      const Sample sample{{x}, {y}};
      const bool expected = is_unsafe(only_a, sample) || is_unsafe(only_b, sample);
      CHECK((expected ? is_unsafe(either, sample) : is_safe(either, sample)));
    }
  }
}

TEST_CASE("the witness check reads the text, not the cases") {
  Query query = query_of(1, 1, "(assert (< 0 X_0 1)) (assert (>= Y_0 0.1))");
  // The cases are closed and rounded outward, so they cover these; the text does not.
  for (const Sample& sample : {Sample{{1}, {1}}, Sample{{0.5}, {down(0.1)}}}) {
    CHECK(some_case_covers(query, sample));
    CHECK(!confirms(query, sample));
  }
  query.cases.clear();
  CHECK(confirms(query, {{0.5}, {0.1}}));
}

TEST_CASE("a witness that breaks no disjunct, or lies outside the region, is not confirmed") {
  const Query query = query_of(1, 2, "(assert (<= 0.1 X_0 0.7)) (assert (or (and (>= Y_0 1) (>= Y_1 1)) (<= Y_0 -1)))");
  CHECK(confirms(query, {{0.1F}, {1, 1}}));
  CHECK(!confirms(query, {{0.1F}, {1, down(1.0)}}));
  CHECK(!confirms(query, {{down(0.1F)}, {1, 1}}));
  CHECK(!confirms(query, {{up(0.7F)}, {1, 1}}));
}

TEST_CASE("the words say that VNN-LIB states the unsafe set") {
  CHECK(property_of(2, 2, "(assert (<= 0.1 X_0 0.7)) (assert (= X_1 -2)) (assert (>= Y_0 (+ Y_1 0.5)))").words ==
        "VNN-LIB states the unsafe set: the property holds if no input in the region is unsafe.\n"
        "Region: X_0 in [0.1, 0.7], X_1 = -2.\n"
        "Unsafe if Y_1 <= Y_0 - 0.5.");
}

TEST_CASE("a very narrow range is not treated as fixed") {
  const Query query = query_of(1, 1, "(assert (<= 1 X_0 1.000001))");
  CHECK(query.cases[0].region->box()[0].upper >= 1.000001);
  CHECK(is_unsafe(query, {{up(1.0F)}, {0}}));
}

TEST_CASE("a contradictory region is an error, never a proof") {
  CHECK(refusal_of(1, 1, "(assert (>= X_0 1))\n(assert (<= X_0 0))\n(assert (>= Y_0 0))") ==
        "line 3, column 13: the region is empty: no value of X_0 meets both its lower and its upper bound");
}
