#include <doctest/doctest.h>

#include "formats/vnnlib/support.hpp"
#include "numeric/random.hpp"
#include "numeric/text.hpp"

using namespace polycert;
using namespace polycert::testing;

// A region with no member would be certified whatever the network did.

namespace {

std::string verdict_on(Index inputs, const std::string& claims) {
  const std::string refusal = refusal_of(inputs, 1, unit_box(inputs) + "(assert (and (>= Y_0 0) " + claims + "))");
  return refusal.contains("the region is empty") ? "empty" : refusal;
}

std::string all_inputs(Index inputs) {
  std::string text;
  for (Index i = 0; i < inputs; ++i) text += filled_in(" X_{}", i);
  return text;
}

/// Dense inequalities that leave `slack` around a point off the centre. They come in opposite pairs.
std::string slabs(Index inputs, int count, const std::string& slack) {
  Random random(3);
  std::string text;
  for (int k = 0; k < count; ++k) {
    std::string sum = "(+";
    for (Index i = 0; i < inputs; ++i) {
      sum += filled_in(" (* {} (- X_{} 0.{}))", std::to_string(random.uniform(-1, 1)), i, 1 + (i % 9));
    }
    text += filled_in("(<= (- {}) {}) {})", slack, sum, slack);
  }
  return text;
}

}  // namespace

TEST_CASE("a contradiction among too many rows to eliminate is an empty region") {
  CHECK(verdict_on(700, "(<" + all_inputs(700) + " X_0)") == "empty");
  CHECK(verdict_on(20, slabs(20, 40, "0.0001") + "(>= X_0 0.2)") == "empty");
}

TEST_CASE("a contradiction that needs every option of a disjunction is an empty region") {
  CHECK(verdict_on(2, "(or (>= (+ X_0 X_1) 3) (>= (- X_0 X_1) 2))") == "empty");
  CHECK(verdict_on(2, "(= X_0 X_1) (!= X_0 X_1)") == "empty");
  CHECK(verdict_on(2, "(or (and (>= (+ X_0 X_1) 3) (>= Y_0 1)) (and (>= (- X_0 X_1) 2) (<= Y_0 0)))") == "empty");
}

TEST_CASE("a contradiction within rounding is an empty region") {
  CHECK(verdict_on(2, "(< 0.1 (+ X_0 X_1) 0.1)") == "empty");
  CHECK(verdict_on(2, "(<= 0.100000000000000000001 (+ X_0 X_1) 0.1)") == "empty");
  CHECK(verdict_on(2, "(< X_0 0.5) (<= X_1 0.5) (>= (+ X_0 X_1) 1)") == "empty");
}

TEST_CASE("a member is found in a region that is thin, flat, large or far from the centre") {
  CHECK(verdict_on(700, "(<" + all_inputs(700) + ")") == "accepted");
  CHECK(verdict_on(700, "(= 1 (+" + all_inputs(700) + "))") == "accepted");
  CHECK(verdict_on(20, slabs(20, 40, "0.0001")) == "accepted");
  CHECK(verdict_on(20, slabs(20, 40, "1e-9")) == "accepted");
  CHECK(verdict_on(20, slabs(20, 4, "0")) == "accepted");
  CHECK(verdict_on(3, "(= X_2 0.1) (= (* 3 X_0) (+ X_1 X_2)) (< X_1 X_2)") == "accepted");
  CHECK(verdict_on(2, "(<= 0.1 (+ X_0 X_1) 0.100000000000000000001)") == "accepted");
}

TEST_CASE("a member is found behind options that are empty") {
  std::string claims;
  for (Index i = 0; i < 12; i += 2) {
    claims += filled_in("(or (>= (+ X_{} X_{}) 3) (> (- X_{} X_{}) 0.9))", i, i + 1, i, i + 1);
  }
  CHECK(verdict_on(12, claims) == "accepted");
  CHECK(verdict_on(2, "(or (>= (+ X_0 X_1) 3) (>= Y_0 1))") == "accepted");
}
