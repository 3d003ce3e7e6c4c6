#include <doctest/doctest.h>

#include <cmath>

#include "activations/activation.hpp"
#include "numeric/random.hpp"

using namespace polycert;
using Kind = Activation::Kind;

namespace {

constexpr Precision exact = Precision::exact();
constexpr Precision single = Precision::of<float>();
constexpr Line zero{};
constexpr Line identity{.slope = 1};
constexpr Activation relu{Kind::relu};

bool is_exactly(Relaxation lines, Line line) { return lines.lower == line && lines.upper == line; }
double height(Line line, double x) { return (line.slope * x) + line.intercept; }

/// CROWN's upper line for an S-shaped function (Zhang et al., 2018), at the middle of `input`.
double crown_upper_at_middle(const Activation& f, Interval input) {
  const auto [l, u] = input;
  const double chord = (f.value(u) - f.value(l)) / (u - l);
  if (l >= 0) return f.value(input.middle());
  if (u <= 0 || chord < f.derivative(u)) return (f.value(l) + f.value(u)) / 2;
  Interval touch{0, u};
  for (int step = 0; step < 60; ++step) {
    const double t = touch.middle();
    (f.value(t) + (f.derivative(t) * (l - t)) < f.value(l) ? touch.lower : touch.upper) = t;
  }
  return f.value(touch.upper) + (f.derivative(touch.upper) * (input.middle() - touch.upper));
}

}  // namespace

TEST_CASE("a dead ReLU is exactly zero and an active one exactly the identity") {
  for (const auto& [input, line] :
       {std::pair{Interval{-3, 0}, zero}, {{0, 0.1}, identity}, {{1e-40, 1e30}, identity}}) {
    CHECK(is_exactly(relu.relax(input, single), line));
    CHECK(is_exactly(relu.relax_parallel(input, single), line));
    CHECK(is_exactly(relu.relax_at(input, 0.3, single), line));
    CHECK(relu.is_linear_on(input));
  }
  CHECK(relu.image({-3, -1}, single) == Interval{0, 0});
  CHECK(relu.image({0.1, 0.3}, single) == Interval{0.1, 0.3});
}

TEST_CASE("a tie takes the zero lower line") {
  for (const Activation f : {relu, Activation{Kind::leaky_relu, 0}, Activation{Kind::clip, 0, 6}}) {
    CHECK(f.relax({-2, 2}, single).lower == zero);
    CHECK(f.relax({-2, 2 * (1 + 0x1p-16)}, single).lower == zero);
    CHECK(f.relax({-2, 2 * (1 + 0x1p-14)}, single).lower == identity);
    CHECK(f.relax({-2, 2}, single).upper.slope == 0.5);
    CHECK(f.relax({-2, 2}, single).upper.intercept == doctest::Approx(1).epsilon(1e-15));
  }
}

TEST_CASE("a ReLU's lower line is zero at position 0 and the identity at position 1") {
  for (const Interval input : {Interval{-1, 5}, {-5, 1}, {-1e-30, 1}, {-1, 1e-30}}) {
    CHECK(relu.relax_at(input, 0, single).lower == zero);
    CHECK(relu.relax_at(input, 1, single).lower == identity);
    CHECK(relu.relax_at(input, 0, single).upper == relu.relax_at(input, 1, single).upper);
  }
}

TEST_CASE("clips, abs and the positive side of a leaky ReLU are exact on a straight piece") {
  const Activation relu6{Kind::clip, 0, 6};
  CHECK(is_exactly(relu6.relax({0.1, 6}, single), identity));
  CHECK(is_exactly(relu6.relax({6, 9}, single), {.intercept = 6}));
  CHECK(relu6.image({-1, 7}, single) == Interval{0, 6});
  CHECK(is_exactly(Activation{Kind::abs}.relax({-3, -0.1}, single), {.slope = -1}));
  CHECK(Activation{Kind::abs}.image({-3, 0.1}, single) == Interval{0, 3});
  CHECK(is_exactly(Activation{Kind::leaky_relu, 0.1F}.relax({0, 4}, single), identity));
}

TEST_CASE("a leaky ReLU with a slope above 1 has its chord below") {
  const Relaxation lines = Activation{Kind::leaky_relu, 3}.relax({-1, 3}, exact);
  CHECK(lines.upper == identity);
  CHECK(lines.lower.slope == 1.5);
  CHECK(lines.lower.intercept == doctest::Approx(-1.5).epsilon(1e-15));
}

TEST_CASE("sigmoid and tanh leave no more area than CROWN's lines") {
  Random random(5);
  for (const Activation f : {Activation{Kind::sigmoid}, Activation{Kind::tanh}}) {
    for (int k = 0; k < 2000; ++k) {
      const double size = std::exp2(random.uniform(-4, 7));
      const double lower = size * random.uniform(-1, 0.3);
      const Interval input{lower, lower + (size * random.uniform(0.01, 2))};
      const Relaxation lines = f.relax(input, exact);
      // Both are symmetric about their value at zero. Rounding the slope to float32 costs the 2e-7.
      const double crown_lower = (2 * f.value(0)) - crown_upper_at_middle(f, -input);
      INFO("on [", input.lower, ", ", input.upper, "]");
      REQUIRE(height(lines.upper, input.middle()) <= crown_upper_at_middle(f, input) + 2e-7);
      REQUIRE(height(lines.lower, input.middle()) >= crown_lower - 2e-7);
    }
  }
}

TEST_CASE("DeepZ's slope for a sigmoid is the lesser of those at the ends") {
  const Activation sigmoid{Kind::sigmoid};
  CHECK(sigmoid.relax_parallel({-1, 3}, exact).lower.slope == static_cast<float>(sigmoid.derivative(3)));
}

TEST_CASE("a runtime's sigmoid and tanh may leave their range, but the exact ones may not") {
  for (const Activation f : {Activation{Kind::sigmoid}, Activation{Kind::tanh}}) {
    CHECK(f.image({20, 40}, exact).upper <= 1);
    CHECK(f.image({20, 40}, single).upper >= 1 + 0x1p-21);
    CHECK(height(f.relax({20, 40}, single).upper, 30) >= 1.0000002F);
    CHECK(f.image({0, 0}, Precision::of<double>()).width() >= 0x1p-19);
  }
}

TEST_CASE("the image is unbounded where the function is undefined or may overflow") {
  CHECK(!Activation{Kind::reciprocal}.image({-1, 1}, exact).is_bounded());
  CHECK(!Activation{Kind::reciprocal}.image({-1, 0}, exact).is_bounded());
  CHECK(!Activation{Kind::log}.image({0, 1}, exact).is_bounded());
  CHECK(!Activation{Kind::power, 0.5}.image({-1e-300, 1}, exact).is_bounded());
  CHECK(!Activation{Kind::power, -2}.image({-1, 1}, exact).is_bounded());
  for (const auto& [f, input] : {std::pair{Activation{Kind::exp}, Interval{0, 89}},
                                 {{Kind::log}, {1e-39, 1}},
                                 {{Kind::reciprocal}, {1e-38, 1}},
                                 {{Kind::power, 2}, {0, 2e19}},
                                 {{Kind::leaky_relu, 4}, {-1e38, 0}}}) {
    CHECK(f.image(input, exact).is_bounded());
    CHECK(!f.image(input, single).is_bounded());
  }
}

TEST_CASE("a runtime's exponential stays positive, so that it can be divided by") {
  CHECK(Activation{Kind::exp}.image({-30, 30}, single).lower > 0);
}

TEST_CASE("a quotient is covered whether it is one division or a reciprocal and a product") {
  Random random(6);
  for (int k = 0; k < 2000; ++k) {
    const auto x = static_cast<float>(random.uniform(-9, 9));
    const auto y = static_cast<float>(std::exp2(random.uniform(-20, 20)));
    const Interval product = double{x} * Activation{Kind::reciprocal}.image(Interval::point(y), single);
    const Interval rounded = product.widened(product.magnitude() * single.unit);
    REQUIRE((rounded.contains(x / y) && rounded.contains(x * (1 / y))));
  }
}

TEST_CASE("a search cuts at the kink nearest the middle") {
  CHECK(relu.split_point({-1, 9}) == 0);
  CHECK(Activation{Kind::clip, 0, 6}.split_point({-1, 9}) == 6);
  CHECK(Activation{Kind::hard_swish}.split_point({-4, 2}) == -3);
  CHECK(Activation{Kind::sigmoid}.split_point({-1, 9}) == 4);
  CHECK(Activation{Kind::elu, 1}.is_linear_on({0, 9}));
}
