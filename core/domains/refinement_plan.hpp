#pragma once

#include <cstdint>
#include <vector>

#include "domains/bounds.hpp"

namespace polycert {

/// One side of one neuron to bound by back-substitution.
struct Row {
  LayerId layer = 0;
  Index neuron = 0;
  bool is_upper = false;
};

/// Which of a layer's neurons gain from bounds tighter than intervals give. Each includes the one before.
enum class Demand : std::uint8_t {
  none,
  open,  ///< Those on which an activation is not linear.
  live,  ///< Those that are not certainly zero after a ReLU, because a maximum or product reads them.
  all,
};

template <class T>
std::vector<Demand> plan_demands(const Graph<T>& graph);

/// Whether a smooth function hardly moves on `input`, as a sigmoid far from zero. Its `image` then says
/// all that matters, so the neuron needs no rows and is left out of other rows' products.
inline bool is_flat(const Activation& function, Interval input, Interval image) {
  constexpr double flat = 0x1p-13;
  return !function.is_piecewise_linear() && image.width() < flat * std::min(1.0, input.width());
}

/// Tells whether a neuron of one layer still needs tighter bounds.
template <class T>
class OpenTest {
 public:
  OpenTest(const Bounds<T>& bounds, LayerId id, Demand demand);

  [[nodiscard]] bool operator()(Index neuron, Interval range) const {
    if (feeds_only_relus_) return range.upper > 0 && (range.lower < 0 || demand_ == Demand::live);
    return range.lower < range.upper && (demand_ != Demand::open || is_bent(neuron, range));
  }
  [[nodiscard]] bool operator()(Index neuron) const { return (*this)(neuron, layer_->at(neuron)); }
  /// Whether an upper bound alone would probably settle the neuron, as dead.
  [[nodiscard]] bool leans_dead(Index neuron) const {
    return feeds_only_relus_ && layer_->upper[neuron] < -layer_->lower[neuron];
  }
  /// Whether `range` runs from one flat end of a sigmoid to the other, so that trimming it changes little.
  [[nodiscard]] bool is_lost_cause(Index neuron, Interval range) const;

 private:
  [[nodiscard]] bool is_bent(Index neuron, Interval range) const;

  const LayerBounds<T>* layer_;
  const Bounds<T>* bounds_;
  const Node<T>* node_;
  Demand demand_;
  bool feeds_only_relus_;
};

/// The neurons that pass `is_open`, in an order that keeps the panels cheap: neighbours together where
/// there are receptive fields, else those together that will be settled at about the same depth.
template <class T>
void list_open(const Bounds<T>& bounds, LayerId id, const OpenTest<T>& is_open, std::vector<Index>& neurons);

}  // namespace polycert
