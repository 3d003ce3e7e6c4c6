#include "numeric/rounding.hpp"

#include <doctest/doctest.h>

#include <limits>

#include "numeric/interval.hpp"
#include "numeric/lane_sum.hpp"

using namespace polycert;

TEST_CASE("stepping outward crosses zero and stops at infinity") {
  CHECK(up(0.0) == std::numeric_limits<double>::denorm_min());
  CHECK(up(-0.0F) == std::numeric_limits<float>::denorm_min());
  CHECK(down(1.0F) == 1 - 0x1p-24F);
  CHECK(up(infinity) == infinity);
  CHECK(up(-infinity) == std::numeric_limits<double>::lowest());
}

TEST_CASE("a decimal is rounded outward to float32, and a float32 is left alone") {
  CHECK(round_down_to<float>(0.7) < 0.7);
  CHECK(round_up_to<float>(0.7) > 0.7);
  CHECK(round_up_to<float>(0.75) == 0.75F);
  CHECK(round_down_to<float>(1e300) == std::numeric_limits<float>::max());
}

TEST_CASE("a directed sum moves only when it is inexact") {
  CHECK(add_up(1, 2) == 3);
  CHECK(add_up(1, 0x1p-80) == 1 + 0x1p-52);
  CHECK(add_down(1, 0x1p-80) == 1);
  CHECK(add_down(1, -0x1p-80) == 1 - 0x1p-53);
}

TEST_CASE("gamma is at least Higham's, and infinite once the sum is too long") {
  constexpr Precision single = Precision::of<float>();
  for (const double n : {1.0, 784.0, 1e6, 8e6})
    CHECK(single.gamma(n) > n * 0x1p-24 / (1 - (n * 0x1p-24)) * (1 - 1e-15));
  CHECK(single.gamma(0x1p24) == infinity);
  CHECK(Precision::exact().gamma(1e9) == 0);
}

TEST_CASE("a NaN or a divisor around zero gives every real") {
  const Interval nan = Interval::point(std::numeric_limits<double>::quiet_NaN());
  CHECK(nan * Interval{1, 2} == Interval::everything());
  CHECK(Interval{1, 2} / Interval{-1, 1} == Interval::everything());
  CHECK_FALSE(nan.is_bounded());
  CHECK_FALSE(Interval{2, 1}.is_bounded());
}

TEST_CASE("a long sum stays below the truth, by a share that does not grow with its length") {
  constexpr std::size_t count = 1'000'000;
  LaneSum<float> sum;
  sum.add(count, [](std::size_t) { return Lanes<float>(0.1F); });
  const double exact = static_cast<double>(0.1F) * count;
  CHECK(sum.lower()[0] <= exact);
  CHECK(sum.lower()[0] > exact * (1 - 1e-5));
}

TEST_CASE("a sum is charged for the terms that its partial sums swallow") {
  LaneSum<float> sum;
  sum.add(3, [](std::size_t k) { return Lanes<float>(std::array{0x1p30F, -1.0F, -0x1p30F}.at(k)); });
  CHECK(sum.lower()[0] <= -1);
}

TEST_CASE("a sum that overflows or meets a NaN bounds nothing") {
  for (const float term : {3e38F, std::numeric_limits<float>::quiet_NaN()}) {
    LaneSum<float> sum;
    sum.add(2, [term](std::size_t) { return Lanes<float>(term); });
    CHECK(sum.lower()[0] == -infinity);
  }
}
