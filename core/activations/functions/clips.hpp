#pragma once

#include <algorithm>
#include <cmath>

#include "activations/definition.hpp"
#include "activations/functions/rectifiers.hpp"

namespace polycert::functions {

/// As in ONNX, crossed limits give the upper one.
inline Polyline clip_polyline(const Activation& f) {
  if (f.a >= f.b) return {{{{.intercept = f.b}}}};
  return {{{{.intercept = f.a, .end = Interval::point(f.a)},
            {.slope = 1, .end = Interval::point(f.b)},
            {.intercept = f.b}}}};
}

/// Exact, unless a limit that the input reaches is a double that a float32 runtime would have to round.
inline Allowance clip_allowance(const Activation& f, Interval input, Precision runtime) {
  const auto rounds = [](double limit) { return static_cast<float>(limit) != limit; };
  const bool is_rounded = (input.lower < f.a && rounds(f.a)) || (std::max(input.upper, f.a) > f.b && rounds(f.b));
  if (!is_rounded || runtime.unit < Precision::of<float>().unit) return {};
  return {.absolute = runtime.tiny, .relative = runtime.gamma(1)};
}

inline constexpr Definition clip{
    .kind = Activation::Kind::clip,
    .name = "clip",
    .value = [](const Activation& f, double x) { return std::min(std::max(x, f.a), f.b); },
    .polyline = clip_polyline,
    .allowance = clip_allowance,
};

inline Polyline hard_sigmoid_polyline(const Activation& f) {
  if (f.a == 0) return {{{{.intercept = std::clamp(f.b, 0.0, 1.0)}}}};
  const double left = f.a > 0 ? 0 : 1;
  const auto reaches = [&f](double level) {
    const Interval rise = Interval::point(level) - Interval::point(f.b);
    const Interval run = f.a > 0 ? rise : -rise;
    return Interval{down(run.lower / std::abs(f.a)), up(run.upper / std::abs(f.a))};
  };
  return {{{{.intercept = left, .end = reaches(left)},
            {.slope = f.a, .intercept = f.b, .end = reaches(1 - left)},
            {.intercept = 1 - left}}}};
}

/// Where the result is not clipped, |a x| + |b| is at most 1 + 2|b|. Six roundings cover a x + b as well
/// as clip(x + 3, 0, 6) / 6.
inline Allowance hard_sigmoid_allowance(const Activation& f, Interval input, Precision runtime) {
  const double rounding = multiply_up(runtime.gamma(6), 1 + (2 * std::abs(f.b)));
  return {.absolute = add_up(rounding, flush_error(f.a, input.magnitude(), runtime))};
}

inline constexpr Definition hard_sigmoid{
    .kind = Activation::Kind::hard_sigmoid,
    .name = "hard_sigmoid",
    .value = [](const Activation& f, double x) { return std::clamp((f.a * x) + f.b, 0.0, 1.0); },
    .polyline = hard_sigmoid_polyline,
    .allowance = hard_sigmoid_allowance,
};

}  // namespace polycert::functions
