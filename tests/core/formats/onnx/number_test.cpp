#include "formats/onnx/number.hpp"

#include <doctest/doctest.h>

#include <array>

#include "numeric/input_error.hpp"
#include "numeric/random.hpp"

namespace polycert::onnx {
namespace {

constexpr Type f32 = Type::float32;

/// One computation carried out by the folder, by a float32 runtime, and in more than enough precision.
struct Tracked {
  Number folded;
  float runtime;
  long double exact;

  static Tracked of(float x) { return {.folded = {x}, .runtime = x, .exact = x}; }
};

Tracked combined(const Tracked& a, const Tracked& b, unsigned how) {
  if (how == 0) return {add(a.folded, b.folded, f32), a.runtime + b.runtime, a.exact + b.exact};
  if (how == 1) return {multiply(a.folded, b.folded, f32), a.runtime * b.runtime, a.exact * b.exact};
  const float quotient = how == 2 ? a.runtime / b.runtime : a.runtime * (1 / b.runtime);
  return {divide(a.folded, b.folded, f32), quotient, a.exact / b.exact};
}

TEST_CASE("a folded constant's radius covers its exact value and its float32 value") {
  Random random(1);
  const auto draw = [&] { return Tracked::of(static_cast<float>(random.uniform(-3, 3))); };
  for (int trial = 0; trial < 2000; ++trial) {
    Tracked x = draw();
    for (int step = 0; step < 6; ++step) x = combined(x, draw(), random.below(4));
    REQUIRE(x.folded.range().contains(x.runtime));
    REQUIRE(x.folded.range().contains(static_cast<double>(x.exact)));
  }
}

TEST_CASE("a folded constant that float32 holds exactly has no radius") {
  CHECK(add({0.5}, {0.25}, f32).is_exactly(0.75));
  CHECK(multiply({3}, {7}, f32).is_exactly(21));
  CHECK(divide({28}, {7}, f32).is_exactly(4));
  CHECK(evaluate({.kind = Activation::Kind::power, .a = 0.5}, {64}, f32).is_exactly(8));
  CHECK(evaluate({.kind = Activation::Kind::power, .a = 3}, {-2}, f32).is_exactly(-8));
  CHECK(add({0x1p24}, {1}, f32).radius >= 1);
  CHECK(add({0x1p24}, {1}, Type::float64).is_exactly(0x1p24 + 1));
}

TEST_CASE("a folded sum covers every order of summation") {
  const std::array<Number, 3> terms{{{1e8}, {1}, {-1e8}}};
  CHECK(sum(terms, f32).range().contains(0));
  CHECK(sum(terms, f32).range().contains(1));
}

TEST_CASE("a folded product allows for a subnormal operand being flushed to zero") {
  const Interval product = multiply({0x1p-130}, {0x1p127}, f32).range();
  CHECK(product.contains(0));
  CHECK(product.contains(0.125));
}

TEST_CASE("integers divide toward zero and never wrap around") {
  CHECK(divide({-7}, {2}, Type::int64).is_exactly(-3));
  CHECK_THROWS_AS(multiply({0x1p20}, {0x1p20}, Type::int32), InputError);
  CHECK_THROWS_AS(add(whole_number(0x1p60), {1}, Type::int64), InputError);
  CHECK_THROWS_AS(cast({-1}, Type::uint8), InputError);
}

TEST_CASE("a decision about an uncertain constant is made only when its whole range agrees") {
  const Number third = divide({1}, {3}, f32);
  CHECK(compare(third, {0.5}) == -1);
  CHECK(cast(multiply(third, {10}, f32), Type::int64).is_exactly(3));
  CHECK_THROWS_AS(compare(multiply(third, {3}, f32), {1}), InputError);
  CHECK_THROWS_AS(cast(multiply(third, {3}, f32), Type::int64), InputError);
}

}  // namespace
}  // namespace polycert::onnx
