#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "network/graph.hpp"
#include "network/panel_product.hpp"
#include "problem/region.hpp"

namespace polycert {

enum class Domain : std::uint8_t { interval, zonotope, deeppoly };

/// slope_lower x + offset_lower <= y <= slope_upper x + offset_upper. The offsets are moved out far
/// enough to also cover the rounding of a coefficient times the slope.
template <class V>
struct Lines {
  V slope_lower;
  V slope_upper;
  V offset_lower;
  V offset_upper;
};

/// An affine layer together with the affine layers that lead to it, which a runtime may fuse.
struct Chain {
  double roundings = 0;  ///< The most that any term of it passes through.
  double carried = 0;    ///< Those whose effect is already in the sources' values, and may be absent when fused.
  double gain = 1;       ///< The most that it magnifies an underflow.
  double mass = 0;       ///< At least the sum of all magnitudes that its weights multiply.
};

/// What is proved of one layer, for every execution on every input of the region.
template <class T>
struct LayerBounds {
  std::vector<T> lower;
  std::vector<T> upper;
  /// At least the magnitude of the neuron and, in an affine layer, of its chain on absolute values.
  /// Zero marks a dead neuron, which is exactly zero and is dropped from every product.
  std::vector<T> scale;
  double mass = 0;  ///< At least the sum of `scale`.
  Index live = 0;

  /// An affine layer is its packed maps and bias, give or take this.
  std::vector<T> noise;
  Chain chain;
  std::vector<LiveInputs> live_inputs;  ///< One per map.

  /// Any other layer lies between these. For a Product, the slopes are the factors of its left and
  /// right source in both lines. For a Maximum, each line is over the member named in `members`.
  std::vector<Lines<T>> lines;
  std::vector<std::array<Index, 2>> members;
  /// Whether every neuron's two lines are parallel, here and in all earlier layers. A row from here then has the
  /// same coefficients as its negation, but for their sign, so that one product gives both bounds.
  bool is_parallel = true;

  [[nodiscard]] Interval at(Index neuron) const { return {lower[neuron], upper[neuron]}; }
  /// Keeps the tighter of each end. A NaN changes nothing.
  void tighten(Index neuron, Interval range) {
    if (range.lower > lower[neuron]) lower[neuron] = round_down_to<T>(range.lower);
    if (range.upper < upper[neuron]) upper[neuron] = round_up_to<T>(range.upper);
  }
};

template <class T>
struct Bounds {
  Graph<T> graph;
  Domain domain = Domain::deeppoly;
  bool may_follow_chords = false;  ///< Whether DeepPoly may give a curve parallel lines, where that loses little.
  Precision runtime;               ///< What the model computes in.
  Precision input_rounding;        ///< What the region's members are rounded to first.
  /// The region, if it is more than the box in layer 0.
  const Region* region = nullptr;
  std::vector<LayerBounds<T>> layers;
};

/// Bounds a layer from its sources' bounds, and relaxes it. False if anything may overflow or be undefined.
template <class T>
[[nodiscard]] bool bound_layer(Bounds<T>& bounds, LayerId id);

/// Sets layer 0 to enclose `box` and its members' roundings. False if that overflows.
template <class T>
[[nodiscard]] bool bound_input(Bounds<T>& bounds, const Box& box);

/// Encloses what a runtime may hold for a neuron, even in a layer whose rounding is charged to its readers.
template <class T>
Interval executed_bounds(const Bounds<T>& bounds, LayerId id, Index neuron);

/// `relaxation` in T, for an input of at most `magnitude`.
template <class T>
Lines<T> pack_lines(const Relaxation& relaxation, double magnitude) {
  const auto product_error = [magnitude](double slope) {
    const bool is_exact = slope == 0 || std::abs(slope) == 1;
    return is_exact ? 0 : multiply_up(multiply_up(std::abs(slope), magnitude), Precision::of<T>().unit);
  };
  const auto& [lower, upper] = relaxation;
  return {.slope_lower = static_cast<T>(lower.slope),
          .slope_upper = static_cast<T>(upper.slope),
          .offset_lower = round_down_to<T>(add_down(lower.intercept, -product_error(lower.slope))),
          .offset_upper = round_up_to<T>(add_up(upper.intercept, product_error(upper.slope)))};
}

}  // namespace polycert
