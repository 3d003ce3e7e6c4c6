#include <doctest/doctest.h>

#include <limits>

#include "formats/vnnlib/exact_number.hpp"
#include "formats/vnnlib/support.hpp"
#include "numeric/random.hpp"

using namespace polycert;
using namespace polycert::testing;

namespace {

Interval enclosure_of(const std::string& number) {
  return -query_of(1, 1, unit_box(1) + "(assert (<= Y_0 " + number + "))").cases[0].unsafe->constraints.at(0).constant;
}

bool is_empty(const std::string& assertions) { return refusal_of(1, 1, assertions).contains("the region is empty"); }

}  // namespace

TEST_CASE("a decimal that is a double is a point") {
  for (const auto& [text, value] : {std::pair{"0", 0.0},
                                    {"-0.0", 0.0},
                                    {"0e999999999999", 0.0},
                                    {"0.5", 0.5},
                                    {".25", 0.25},
                                    {"+3.", 3.0},
                                    {"1e22", 1e22},
                                    {"1200E-2", 12.0},
                                    {"-6.25e-2", -0.0625},
                                    {"9007199254740992", 0x1p53},
                                    {"0.100000001490116119384765625", double{0.1F}},
                                    {"(- 2)", -2.0},
                                    {"(/ 3 4)", 0.75},
                                    {"(* 1.5 1.5 2)", 4.5},
                                    {"(- 1 2 3)", -4.0}}) {
    INFO(std::string(text));
    CHECK(enclosure_of(text) == Interval::point(value));
  }
}

TEST_CASE("any other decimal is enclosed by the doubles on either side") {
  for (const auto& [text, value] : {std::pair{"0.1", 0.1},
                                    {"1e23", 1e23},
                                    {"9007199254740993", 0x1p53},
                                    {"0.50000000000000000000000001", 0.5},
                                    {"0.10000000149011612", double{0.1F}},
                                    {"0.100000001490116119384765635", double{0.1F}},
                                    {"5e-324", 5e-324}}) {
    INFO(std::string(text));
    CHECK(enclosure_of(text) == Interval::around(value));
  }
}

TEST_CASE("exact arithmetic agrees with the error that a sum or product of doubles leaves") {
  using vnnlib::Decimal;
  Random random(8);
  for (int k = 0; k < 300; ++k) {
    const double a = random.uniform(-1, 1) * std::exp2(std::floor(random.uniform(-80, 80)));
    const double b = random.uniform(-1, 1) * std::exp2(std::floor(random.uniform(-80, 80)));
    const auto sign = [](double x) { return int{x > 0} - int{x < 0}; };
    REQUIRE(((Decimal(a) * Decimal(b)) + Decimal(-a * b)).sign() == sign(std::fma(a, b, -a * b)));
    REQUIRE((Decimal(a) + Decimal(b) + Decimal(-(a + b))).sign() ==
            sign((add_up(a, b) - (a + b)) + (add_down(a, b) - (a + b))));
  }
  CHECK((Decimal("0.1") + Decimal("2e-1") + Decimal("-0.300")).sign() == 0);
  CHECK((Decimal("1000000000") + Decimal("-999999999.999999999999")).sign() == 1);
}

TEST_CASE("whether a range is empty is decided exactly") {
  CHECK(is_empty("(assert (<= 0.10000000000000000000001 X_0 0.1))"));
  CHECK(!is_empty("(assert (<= 0.1 X_0 0.10000000000000000000001))"));
  CHECK(!is_empty("(assert (<= 0.10 X_0 1e-1))"));
  CHECK(is_empty("(assert (> X_0 0.1)) (assert (<= X_0 0.1))"));
  CHECK(is_empty("(assert (>= X_0 1)) (assert (<= X_0 1)) (assert (< X_0 1))"));
  CHECK(!is_empty("(assert (>= X_0 0.1)) (assert (<= (* 3 X_0) 0.3))"));
  CHECK(is_empty("(assert (>= X_0 0.1)) (assert (< (* 3 X_0) 0.3))"));
  CHECK(is_empty("(assert (<= (/ 1 3) X_0 0.33333333333333333333))"));
  CHECK(is_empty("(assert (= X_0 1)) (assert (!= X_0 1))"));
  CHECK(is_empty("(assert (= X_0 1)) (assert (< (+ 0.1 0.2) 0.3))"));
  CHECK(is_empty("(assert (= X_0 1)) (assert false)"));
}

TEST_CASE("a witness is judged exactly, even where intervals cannot tell") {
  // The double 0.1 is a little above one tenth.
  CHECK(confirms(query_of(1, 1, unit_box(1) + "(assert (> Y_0 0.1))"), {{0}, {0.1}}));
  CHECK(!confirms(query_of(1, 1, unit_box(1) + "(assert (<= Y_0 0.1))"), {{0}, {0.1}}));
  CHECK(confirms(query_of(1, 2, unit_box(1) + "(assert (= (* 0.1 Y_0) (* 0.3 Y_1)))"), {{0}, {3, 1}}));
  CHECK(!confirms(query_of(1, 2, unit_box(1) + "(assert (< (* 0.1 Y_0) (* 0.3 Y_1)))"), {{0}, {3, 1}}));
}

TEST_CASE("a NaN confirms nothing, negated or not") {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  for (const char* claim : {"(<= Y_0 1)", "(not (<= Y_0 1))", "(!= Y_0 1)", "(>= (* 2 Y_0) 1)"}) {
    CHECK(!confirms(query_of(1, 1, unit_box(1) + "(assert " + claim + ")"), {{0}, {nan}}));
  }
  CHECK(!confirms(query_of(1, 1, unit_box(1)), {{static_cast<float>(nan)}, {0}}));
}

TEST_CASE("only a range that holds no float32 may take the nearest one") {
  const Query pinned = query_of(2, 1, "(assert (= X_0 0.1)) (assert (<= 0.7 X_1 0.8)) (assert (>= Y_0 0))");
  CHECK(pinned.cases[0].region->centre().input[0] == 0.1F);
  CHECK(confirms(pinned, {{0.1F, 0.75}, {0}}));
  CHECK(!confirms(pinned, {{down(0.1F), 0.75}, {0}}));
  CHECK(!confirms(pinned, {{0.1F, 0.75}, {-1}}));
  // 0.7F is below 0.7, and that range has floats of its own.
  CHECK(!confirms(pinned, {{0.1F, 0.7F}, {0}}));
}

TEST_CASE("the centre of every region is confirmed, however narrow the range") {
  for (const char* range :
       {"(= X_0 0.10000000149011612)", "(= (* 3 X_0) 1)", "(< 1 X_0 1.00000001)", "(<= 1e-60 X_0 2e-60)",
        "(<= 0.10000000149011612 X_0 0.10000000894069672)", "(<= 0.1000000014901161 X_0 0.10000000149011612)",
        "(and (>= X_0 0.1) (or (<= X_0 0.1) (<= 3 X_0 4)))", "(< 0 X_0 1)"}) {
    INFO(std::string(range));
    const Query query = query_of(1, 1, std::string("(assert ") + range + ")");
    for (const Case& part : query.cases) {
      CHECK(confirms(query, {part.region->centre().input, {0}}));
      CHECK(confirms(query, {part.region->nearest(std::vector{-9.0}).input, {0}}));
      CHECK(confirms(query, {part.region->nearest(std::vector{9.0}).input, {0}}));
    }
  }
}

TEST_CASE("a comparison of an output with a pinned input reads the input that the network was given") {
  CHECK(!confirms(query_of(1, 1, "(assert (= X_0 0.1)) (assert (> Y_0 X_0))"), {{0.1F}, {0.1F}}));
}
