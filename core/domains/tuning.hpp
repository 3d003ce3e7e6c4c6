#pragma once

#include <limits>
#include <vector>

#include "domains/bounds.hpp"
#include "numeric/lanes.hpp"

namespace polycert {

/// A neuron whose activation is not linear on its input bounds, and its choice of lines:
/// base + α rise for α in [0, 1], base + α fall for α in [least, 0].
/// Each is a convex combination of valid lines, so it is valid, and `base` is moved out by its rounding.
template <class T>
struct Bend {
  LayerId layer = 0;
  Index neuron = 0;
  Lines<T> base;
  Lines<T> rise;
  Lines<T> fall;
  T least = 0;
  T start = 0;                    ///< Where it gives DeepPoly's lines.
  bool only_lower_slope = false;  ///< As for a ReLU.

  // For choosing a split: its input's bounds, where it would be cut, and its value there.
  T lower = 0;
  T upper = 0;
  T kink = 0;
  T at_kink = 0;
};

/// All bends, in layer order.
template <class T>
class Bends {
 public:
  static constexpr Index none = std::numeric_limits<Index>::max();

  /// Adds those of the layers before `end` that it does not have yet. Their bounds must be final.
  void extend(const Bounds<T>& bounds, LayerId end);

  [[nodiscard]] Index size() const { return static_cast<Index>(bends_.size()); }
  const Bend<T>& operator[](Index bend) const { return bends_[bend]; }
  /// Each neuron's bend or `none`; null if the layer has no bends.
  [[nodiscard]] const Index* of_layer(LayerId id) const { return numbers_[id].empty() ? nullptr : numbers_[id].data(); }

 private:
  std::vector<Bend<T>> bends_;
  std::vector<std::vector<Index>> numbers_;
};

/// A number being optimised in each lane, with Adam's running moments.
template <class T>
struct Variable {
  Lanes<T> value = T{0};
  Lanes<T> mean = T{0};
  Lanes<T> square = T{0};
};

/// In some lanes, a subproblem confines a bend's input z to [lower, upper]. There, for any multiplier ν,
/// ν z - max(ν lower, ν upper) is at most zero, so adding it to the objective keeps a lower bound valid.
template <class T>
struct Cut {
  Lanes<T> applies = T{0};  ///< Negative in those lanes.
  Lines<Lanes<T>> lines{T{0}, T{0}, T{0}, T{0}};
  Lanes<T> lower = T{0};
  Lanes<T> upper = T{0};
  Variable<T> multiplier;  ///< Zero in the other lanes.
  Lanes<T> least = T{0};
  Lanes<T> most = T{0};
  Lanes<T> stride = T{0};  ///< The size of a useful change in the multiplier.
};

/// A bend's state in each lane.
template <class T>
struct Dial {
  Variable<T> alpha;
  Lanes<T> coefficient = T{0};  ///< Of the activation's output, in the last pass.
  Lanes<T> input = T{0};        ///< Its input where the relaxed objective is least, averaged over passes.
  Index cut = Bends<T>::none;
};

/// Slopes and split constraints, lane by lane, for one panel.
template <class T>
struct Tuning {
  const Bends<T>* bends = nullptr;
  std::vector<Dial<T>> dials;
  std::vector<Cut<T>> cuts;

  /// DeepPoly's lines and no cuts.
  void reset(const Bends<T>& all);
  /// Confines the bend's input in one lane to `range`, a part of its bounds.
  void confine(const Bounds<T>& bounds, Index bend, std::size_t lane, Interval range, T multiplier, T stride);

  [[nodiscard]] Lines<Lanes<T>> lines(Index number) const {
    const Bend<T>& bend = (*bends)[number];
    const Dial<T>& dial = dials[number];
    const Lanes<T> alpha = dial.alpha.value;
    Lines<Lanes<T>> result{bend.base.slope_lower, bend.base.slope_upper, bend.base.offset_lower,
                           bend.base.offset_upper};
    if (bend.only_lower_slope) {
      result.slope_lower += alpha * bend.rise.slope_lower;
    } else {
      const Lanes<T> up = max(alpha, T{0});
      const Lanes<T> down = alpha - up;
      result.slope_lower += (up * bend.rise.slope_lower) + (down * bend.fall.slope_lower);
      result.slope_upper += (up * bend.rise.slope_upper) + (down * bend.fall.slope_upper);
      result.offset_lower += (up * bend.rise.offset_lower) + (down * bend.fall.offset_lower);
      result.offset_upper += (up * bend.rise.offset_upper) + (down * bend.fall.offset_upper);
    }
    if (dial.cut == Bends<T>::none) return result;
    const Cut<T>& cut = cuts[dial.cut];
    return {if_negative(cut.applies, cut.lines.slope_lower, result.slope_lower),
            if_negative(cut.applies, cut.lines.slope_upper, result.slope_upper),
            if_negative(cut.applies, cut.lines.offset_lower, result.offset_lower),
            if_negative(cut.applies, cut.lines.offset_upper, result.offset_upper)};
  }
};

}  // namespace polycert
