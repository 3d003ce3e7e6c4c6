#include "numeric/text.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <cstdlib>
#include <limits>

#include "numeric/random.hpp"

using namespace polycert;

TEST_CASE("a decimal is as short as it can be") {
  CHECK(shortest_decimal(0.1) == "0.1");
  CHECK(shortest_decimal(0.1F) == "0.1");
  CHECK(shortest_decimal(0.1 + 0.2) == "0.30000000000000004");
  CHECK(shortest_decimal(-1200.0) == "-1200");
  CHECK(shortest_decimal(-0.0) == "0");
  CHECK(shortest_decimal(1.5e-7) == "1.5e-07");
  CHECK(shortest_decimal(std::numeric_limits<double>::denorm_min()) == "5e-324");
  CHECK(shortest_decimal(-std::numeric_limits<double>::infinity()) == "-inf");
  CHECK(plain_decimal(1.5e-7) == "0.00000015");
  CHECK(plain_decimal(-2e20) == "-200000000000000000000");
}

TEST_CASE("a decimal of any size reads back as its number") {
  Random random(1);
  for (int exponent = -1074; exponent <= 1023; ++exponent) {
    for (const double x : {std::ldexp(1, exponent), std::ldexp(random.uniform(-1, 1), exponent)}) {
      REQUIRE(std::strtod(shortest_decimal(x).c_str(), nullptr) == x);
      REQUIRE(std::strtod(plain_decimal(x).c_str(), nullptr) == x);
    }
  }
}

TEST_CASE("what fills a gap is not searched for more gaps") {
  CHECK(filled_in("{} has {} of {}.", "{}", 3U, 0.5) == "{} has 3 of 0.5.");
}
