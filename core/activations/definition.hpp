#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "activations/activation.hpp"

// What a file in functions/ states about its activation. Every bound is derived from that.

namespace polycert {

/// A runtime's result is within `absolute` + `relative` * |f(x)| of f(x). Infinite if it may be anything.
struct Allowance {
  double absolute = 0;
  double relative = 0;
};

/// The error allowed to a runtime's elementary function whose values are about 1: 16 float32 roundings.
inline constexpr double approximation_error = 0x1p-20;

/// A continuous function that is straight between its kinks.
struct Polyline {
  struct Segment {
    double slope = 0;
    double intercept = 0;
    Interval end = Interval::point(infinity);  ///< Encloses the kink at which the next segment takes over.
  };

  std::array<Segment, 3> segments;  ///< From left to right, up to the first that never ends.
};

/// A function and its derivative at one place. Each is within `jet_error` * (its magnitude + `scale`) of
/// exact, or within the least normal double. `scale` is the size of any terms that cancel in them.
struct Jet {
  double value = 0;
  double derivative = 0;
  double scale = 0;
};

/// Room for a few dozen calls of the C library, each with `library_error`.
inline constexpr double jet_error = 0x1p-40;

enum class Curvature : std::int8_t { concave = -1, straight = 0, convex = 1 };

/// A stretch of a continuous function on which it bends one way.
///
/// An inflection that is not a double may be off by δ <= 2^-30 if jets have a `scale` of 1: the derivative
/// is stationary there, so the wrong curvature moves it by about δ², far less than the jets' error.
struct Piece {
  double end = infinity;
  Curvature curvature = Curvature::straight;
  /// Valid on the whole piece, both ends included. Not finite where the function is undefined.
  Jet (*jet)(const Activation&, double x) = nullptr;
  /// Roughly where on the piece the derivative is `slope`. It only saves a search, so it is optional.
  double (*where_slope)(double slope) = nullptr;
};

/// An activation states `value` and `polyline` if it is piecewise linear, and `piece_after` if not.
struct Definition {
  Activation::Kind kind = Activation::Kind::relu;
  std::string_view name;

  double (*value)(const Activation&, double x) = nullptr;
  Polyline (*polyline)(const Activation&) = nullptr;

  /// The piece that goes on to the right of `x`. If it ends at `x`, only `range` is known there.
  Piece (*piece_after)(const Activation&, double x) = nullptr;
  /// Of the exact function.
  Interval range = Interval::everything();
  /// Whether it rises, convex and then concave.
  bool is_s_shaped = false;

  /// For all of `input`, when `runtime` is not exact. None if every runtime returns the exact result.
  Allowance (*allowance)(const Activation&, Interval input, Precision runtime) = nullptr;
};

/// Which of two lines, or which end of a range, is wanted. As a factor, it turns "below" into "above".
enum class Side : std::int8_t { below = -1, above = 1 };

constexpr double sign_of(Side side) { return side == Side::above ? 1 : -1; }

}  // namespace polycert
