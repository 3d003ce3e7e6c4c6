#pragma once

#include <optional>
#include <span>
#include <vector>

#include "domains/substitution.hpp"
#include "problem/query.hpp"

namespace polycert {

template <class T>
T middle_of(Interval range) {
  return static_cast<T>(range.middle());
}

template <class T>
bool can_halve(Interval range) {
  return range.lower < middle_of<T>(range) && middle_of<T>(range) < range.upper;
}

/// The input of `box` that has kept the greatest share of its range in `whole`, if any can be halved.
template <class T>
std::optional<Index> widest_input(const Box& box, const Box& whole) {
  std::optional<Index> widest;
  const auto share = [&](Index i) { return box[i].width() / (whole[i].width() + 1e-300); };
  for (Index i = 0; i < box.size(); ++i) {
    if (can_halve<T>(box[i]) && (!widest || share(i) > share(*widest))) widest = i;
  }
  return widest;
}

/// Picks the input whose halving should raise a bound the most.
///
/// The bound's own slopes say little: splitting does not tighten what is linear. What it loses, it loses
/// in relaxations. So each one's loss is shared among the inputs by how far they move that neuron.
template <class T>
class InputChooser {
 public:
  /// `rows` has taken the bound, in `lane`, down to the input, where it has `slopes`.
  std::optional<Index> choose(const Bounds<T>& bounds, const Substitution<T>& rows, std::size_t lane, const Box& box,
                              std::span<const double> slopes, const Formula& unsafe);
  /// One of the points that `choose` evaluated that seemed unsafe; empty if none did.
  [[nodiscard]] const std::vector<double>& unsafe_point() const { return unsafe_point_; }

 private:
  struct Loss {
    LayerId layer = 0;
    Index neuron = 0;
    double amount = 0;
  };

  void collect_losses(const Bounds<T>& bounds, const Substitution<T>& rows, std::size_t lane);
  void evaluate_points(const Bounds<T>& bounds, const Formula& unsafe);

  std::vector<Loss> losses_;
  std::vector<Index> free_;
  std::vector<std::vector<double>> points_;  ///< The centre, the bound's corner, then one per free input.
  std::vector<T> values_;                    ///< [loss][point]
  std::vector<double> unsafe_point_;
};

}  // namespace polycert
