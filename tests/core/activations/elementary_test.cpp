#include "activations/elementary.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <limits>

#include "numeric/random.hpp"

using namespace polycert;

TEST_CASE("each interval function encloses its values") {
  struct Function {
    Interval (*enclose)(Interval);
    long double (*value)(long double);
  };
  const Function functions[] = {
      {polycert::exp, [](long double x) { return std::exp(x); }},
      {polycert::log, [](long double x) { return std::log(x); }},
      {polycert::sin, [](long double x) { return std::sin(x); }},
      {polycert::cos, [](long double x) { return std::cos(x); }},
      {polycert::square, [](long double x) { return x * x; }},
  };
  Random random(7);
  for (const auto& [enclose, value] : functions) {
    for (int k = 0; k < 500; ++k) {
      const double lower = random.uniform(-1, 1) * std::exp2(random.uniform(-8, 12));
      const Interval input{lower, lower + (k % 4 == 0 ? 0 : std::exp2(random.uniform(-20, 4)))};
      const Interval image = enclose(input);
      for (int step = 0; step <= 8; ++step) {
        const long double y = value(std::lerp(input.lower, input.upper, step / 8.0));
        REQUIRE((std::isnan(y) ? image == Interval::everything() : image.lower <= y && y <= image.upper));
      }
    }
  }
}

TEST_CASE("the library's values are within the stated error of digits worked out elsewhere") {
  const auto at = Interval::point;
  for (const auto& [enclosure, digits] : {std::pair{exp(at(1)), 2.71828182845904523536L},
                                          {exp(at(-700)), 9.85967654375977085671e-305L},
                                          {log(at(10)), 2.30258509299404568402L},
                                          {sin(at(1e22)), -0.85220084976718880177L},
                                          {cos(at(1)), 0.54030230586813971740L}}) {
    CHECK((enclosure.lower < digits && digits < enclosure.upper));
    CHECK(enclosure.width() < 1e-13 * enclosure.magnitude() + 1e-307);
  }
}

TEST_CASE("a wave reaches 1 or -1 only where it has a peak") {
  CHECK(sin(Interval{1, 2}).upper == 1);
  CHECK(sin(Interval{1, 2}).lower > 0.84);
  CHECK(cos(Interval{3, 4}).lower == -1);
  CHECK(cos(Interval{0.1, 3}).upper < 1);
  CHECK(cos(Interval{0, 1e300}) == Interval{-1, 1});
  CHECK(cos(Interval::point(0)) == Interval::point(1));
}

TEST_CASE("a NaN gives an unbounded result") {
  const Interval broken{std::numeric_limits<double>::quiet_NaN(), 1};
  for (const Interval result : {exp(broken), log(broken), sin(broken), square(broken)}) {
    CHECK(result == Interval::everything());
  }
}
