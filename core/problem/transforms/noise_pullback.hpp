#pragma once

#include <span>
#include <vector>

#include "problem/noise_budget.hpp"
#include "problem/transforms/ranges.hpp"

namespace polycert {

/// How noise that comes before lighting and geometry shows after them.
///
/// A box per pixel would forget the noise's budget. Instead a form is pulled back through the interpolation,
/// whose weights are known as intervals, to the picture where the budget holds.
class NoisePullback {
 public:
  NoisePullback(const Picture& picture, const Ranges& ranges);

  /// False if the pixels move so far that the weights say nothing.
  [[nodiscard]] bool is_usable() const { return !tap_starts_.empty(); }
  /// At least the most by which noise lowers `form`. Unless `where` is empty, that noise is roughly added to it.
  [[nodiscard]] double most_harm(const NoiseBudget& budget, LinearForm form, std::span<double> where) const;

 private:
  /// A value's weight on a value before the transformation, contrast included, is within `reach` of `middle`.
  struct Tap {
    Index source = 0;
    float middle = 0;
    float reach = 0;
  };

  [[nodiscard]] std::span<const Tap> taps_of(Index input) const {
    return std::span(taps_).subspan(tap_starts_[input], tap_starts_[input + 1] - tap_starts_[input]);
  }

  std::vector<Index> tap_starts_;
  std::vector<Tap> taps_;
};

}  // namespace polycert
