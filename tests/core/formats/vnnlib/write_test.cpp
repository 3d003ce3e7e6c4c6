#include <doctest/doctest.h>

#include "formats/vnnlib/support.hpp"
#include "formats/vnnlib/write_vnnlib.hpp"
#include "numeric/random.hpp"
#include "problem/properties.hpp"

using namespace polycert;
using namespace polycert::testing;

TEST_CASE("robustness is written in the dialect that other verifiers read") {
  const std::string text = write_vnnlib({{-0.0, 1e-7}}, 3, unsafe_unless_above(3, 1, other_classes(3, 1)));
  CHECK(text.contains("(declare-const X_0 Real)\n"));
  CHECK(text.contains("(declare-const Y_2 Real)\n"));
  CHECK(text.contains("(assert (<= X_0 0.0000001))\n(assert (>= X_0 0.0))\n"));
  CHECK(text.ends_with("(assert (or\n  (and (>= Y_0 Y_1))\n  (and (>= Y_2 Y_1))))\n"));
}

TEST_CASE("a written box, read again, contains the original and is at most two steps wider") {
  const Box box{{0.1, 1.0 / 3}, {-1e30, -5e-324}, {2, 2}};
  const Query query = read_vnnlib(write_vnnlib(box, 1, {}), network_of(3, 1));
  for (std::size_t i = 0; i < box.size(); ++i) {
    const Interval read = query.cases.at(0).region->box()[i];
    CHECK((down(box[i].lower) <= read.lower && read.lower <= box[i].lower));
    CHECK((box[i].upper <= read.upper && read.upper <= up(box[i].upper)));
  }
}

TEST_CASE("a written unsafe set, read again, means the same") {
  for (const char* claim :
       {"(or (and (< Y_0 -0.5) (>= (* 2 Y_1) (+ X_0 0.25))) (> (- Y_0 Y_1) 1) (<= (+ X_0 X_1) 0.25))",
        "(and (>= Y_0 0) (or (> Y_1 0.5) (<= (* -0.5 Y_0) (- Y_1 1))))", "(< Y_0 Y_0)", "true", "(= Y_0 Y_1)"}) {
    INFO(std::string(claim));
    const Query original = query_of(2, 2, unit_box(2) + "(assert " + claim + ')');
    const Case& part = original.cases.at(0);
    const Query again = read_vnnlib(write_vnnlib(part.region->box(), 2, *part.unsafe), network_of(2, 2));
    Random random(11);
    for (int k = 0; k < 300; ++k) {
      const auto quarter = [&random] { return random.below(5) / 4.0F; };
      const Sample sample{{quarter(), quarter()}, {(2 * quarter()) - 1, (2 * quarter()) - 1}};
      REQUIRE(confirms(again, sample) == confirms(original, sample));
    }
  }
}

TEST_CASE("an unbounded box cannot be written") { CHECK_THROWS_AS(write_vnnlib({{0, infinity}}, 1, {}), InputError); }
