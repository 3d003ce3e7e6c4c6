#include "problem/properties.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "numeric/input_error.hpp"

using namespace polycert;

TEST_CASE("robustness has one constraint per rival, ascending, and a tie is unsafe") {
  const UnsafeSet unsafe = unsafe_unless_above(5, 2, std::vector<Index>{4, 0, 4, 3});
  CHECK(unsafe.formula.kind == Formula::Kind::any);
  CHECK(unsafe.formula.children.size() == 3);
  std::vector<Index> rivals;
  for (const Constraint& constraint : unsafe.constraints) {
    REQUIRE(constraint.outputs.size() == 2);
    CHECK(constraint.outputs[0].variable == 2);
    CHECK(constraint.outputs[0].coefficient == Interval::point(1));
    CHECK(constraint.outputs[1].coefficient == Interval::point(-1));
    CHECK(constraint.constant == Interval::point(0));
    CHECK(!constraint.strict);
    rivals.push_back(constraint.outputs[1].variable);
  }
  CHECK(rivals == std::vector<Index>{0, 3, 4});
  CHECK(other_classes(4, 1) == std::vector<Index>{0, 2, 3});
}

TEST_CASE("a class property that would hold for no reason, or names no real class, is refused") {
  CHECK_THROWS_AS(unsafe_unless_above(3, 0, {}), InputError);
  CHECK_THROWS_AS(unsafe_unless_above(1, 0, other_classes(1, 0)), InputError);
  CHECK_THROWS_AS(unsafe_unless_above(3, 3, std::vector<Index>{0}), InputError);
  CHECK_THROWS_AS(unsafe_unless_above(3, 0, std::vector<Index>{3}), InputError);
  CHECK_THROWS_AS(unsafe_unless_above(3, 0, std::vector<Index>{0, 1}), InputError);
}

TEST_CASE("a linear property is broken where any of its forms is not positive") {
  const UnsafeSet unsafe = unsafe_unless_positive(3, std::vector<OutputForm>{{{0, 2, 0}, -1}, {{1, 0, -1}, 0}});
  CHECK(unsafe.formula.kind == Formula::Kind::any);
  REQUIRE(unsafe.constraints.size() == 2);
  REQUIRE(unsafe.constraints[0].outputs.size() == 1);
  CHECK(unsafe.constraints[0].outputs[0].variable == 1);
  CHECK(unsafe.constraints[0].outputs[0].coefficient == Interval::point(2));
  CHECK(unsafe.constraints[0].constant == Interval::point(-1));
  CHECK(!unsafe.constraints[0].strict);

  CHECK_THROWS_AS(unsafe_unless_positive(3, {}), InputError);
  CHECK_THROWS_AS(unsafe_unless_positive(3, std::vector<OutputForm>{{{1, 2}, 0}}), InputError);
  CHECK_THROWS_AS(unsafe_unless_positive(1, std::vector<OutputForm>{{{infinity}, 0}}), InputError);
}
