#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "numeric/interval.hpp"

namespace polycert {

/// slope * x + intercept, in exact arithmetic. The slope is always a float32, so it survives packing.
struct Line {
  double slope = 0;
  double intercept = 0;

  friend constexpr bool operator==(Line, Line) = default;
};

/// The finite float32 nearest to `slope`, or zero for a NaN. Any slope is valid once its intercept fits it.
constexpr double float_slope(double slope) {
  constexpr double largest = std::numeric_limits<float>::max();
  if (slope >= -largest && slope <= largest) return static_cast<float>(slope);
  if (slope > 0) return largest;
  return slope < 0 ? -largest : 0;
}

/// lower(x) <= f(x) <= upper(x) on the interval that it was made for.
struct Relaxation {
  Line lower;
  Line upper;
};

/// A function of one number, applied to each neuron of a layer.
///
/// Every bound below holds for the exact function and for whatever a runtime computing in `runtime`
/// may return for it. Where the function is undefined or may overflow on `input`, `image` is
/// unbounded, and the other bounds must not be asked for.
struct Activation {
  enum class Kind : std::uint8_t {
    relu,
    leaky_relu,  ///< a: the slope below zero
    clip,        ///< to [a, b]; either may be infinite
    abs,
    hard_sigmoid,  ///< a * x + b, clipped to [0, 1]
    hard_swish,
    sigmoid,
    tanh,
    elu,  ///< a: alpha
    softplus,
    gelu,
    gelu_tanh,
    erf,
    exp,
    log,
    sin,
    cos,
    reciprocal,
    power,  ///< a: the exponent
  };

  Kind kind = Kind::relu;
  double a = 0;
  double b = 0;

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] double value(double x) const;
  [[nodiscard]] double derivative(double x) const;

  [[nodiscard]] Interval image(Interval input, Precision runtime) const;
  /// DeepPoly's lines: each leaves the least area.
  [[nodiscard]] Relaxation relax(Interval input, Precision runtime) const;
  /// DeepZ's lines: both have the same slope.
  [[nodiscard]] Relaxation relax_parallel(Interval input, Precision runtime) const;
  /// Both lines have the chord's slope. Where the function bends little, they are as close as DeepPoly's.
  [[nodiscard]] Relaxation relax_along_chord(Interval input, Precision runtime) const;
  /// The lines that are tightest at `position` of the way through `input`, from 0 to 1.
  [[nodiscard]] Relaxation relax_at(Interval input, double position, Precision runtime) const;

  /// Whether the function is one straight piece on `input`, so that tighter input bounds gain nothing.
  [[nodiscard]] bool is_linear_on(Interval input) const;
  [[nodiscard]] bool is_piecewise_linear() const;
  /// Where a search should cut `input`: a kink strictly inside it if there is one. None if it is linear.
  [[nodiscard]] std::optional<double> split_point(Interval input) const;

  friend constexpr bool operator==(const Activation&, const Activation&) = default;
};

/// The kind whose `name()` is `name`, which is spelled like the enumerator.
std::optional<Activation::Kind> activation_kind(std::string_view name);

}  // namespace polycert
