#include <doctest/doctest.h>

#include "formats/vnnlib/support.hpp"

using namespace polycert;
using namespace polycert::testing;

TEST_CASE("robustness is recognised only when every other output is a rival") {
  const std::string rivals = unit_box(1) + "(assert (or (and (>= Y_0 Y_1)) (and (>= Y_2 Y_1))))";
  CHECK(property_of(1, 3, rivals)
            .words.ends_with("Unsafe if any other output is at least Y_1, so class 1 must stay strictly on top."));
  CHECK(property_of(1, 4, rivals).words.ends_with("Unsafe if Y_1 <= Y_0 or Y_1 <= Y_2."));
}

TEST_CASE("the words keep signs, strictness and grouping") {
  CHECK(
      property_of(
          2, 2, unit_box(2) + "(assert (<= (- (* 1.5 X_0) X_1) -5e-1)) (assert (or (< (- Y_0) 2) (<= (+ Y_0 Y_1) -3)))")
          .words.ends_with("Unsafe if 1.5 X_0 <= X_1 - 0.5 and (Y_0 > -2 or Y_0 + Y_1 <= -3)."));
}

TEST_CASE("the words say so when nothing is asserted about the outputs") {
  CHECK(property_of(1, 1, unit_box(1)).words.contains("Unsafe whatever the outputs are"));
}

TEST_CASE("the words stay brief for a huge property") {
  std::string sum = "(+";
  std::string options;
  for (int k = 0; k < 500; ++k) {
    sum += " Y_" + std::to_string(k);
    options += "(= X_0 " + std::to_string(k) + "e-3)";
  }
  std::string limits;
  for (int k = 0; k < 50; ++k) limits += "(>= " + sum + ") " + std::to_string(k) + ')';
  const std::string words =
      property_of(500, 500, unit_box(500) + "(assert (or " + options + "))(assert (or " + limits + "))").words;
  CHECK(words.size() < 3000);
  CHECK(words.contains("any of the 500 regions"));
  CHECK(words.contains("500 inputs, of which 499 can vary"));
  CHECK(words.contains("494 more terms"));
  CHECK(words.contains("or 40 more"));
}
