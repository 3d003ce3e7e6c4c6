#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "domains/ascent.hpp"
#include "search/clipping.hpp"

namespace polycert {

/// A part of the region on which some neurons' inputs are confined, and a row to bound on it.
template <class T>
struct Subproblem {
  struct Term {
    Index neuron = 0;
    T weight = 0;
  };
  struct Split {
    Index bend = 0;
    T lower = 0;
    T upper = 0;
    T multiplier = 0;
    T stride = 0;
  };
  /// The next neuron to split, and where. Each half starts from the multiplier that keeps this bound.
  struct Choice {
    Index bend = Bends<T>::none;
    T point = 0;
    std::array<T, 2> multipliers{};
    T stride = 0;
  };

  std::vector<Term> terms;
  Index owner = 0;    ///< The caller's number for the row.
  double target = 0;  ///< It is closed once its bound is above this.
  double bound = -infinity;
  double share = 1;
  std::vector<Split> splits{};
  std::vector<std::int8_t> alphas{};  ///< Where the ascent ended; empty for DeepPoly's lines.
  Choice choice{};                    ///< No bend if nothing is left to split.

  [[nodiscard]] bool is_closed() const { return bound > target; }
  [[nodiscard]] bool can_split() const { return choice.bend != Bends<T>::none; }
};

/// Bounds and splits subproblems on fixed intermediate bounds, a panel at a time. Threads may share it.
template <class T>
class Brancher {
 public:
  /// Rows are over layer `id`. `bounds` and `bends` must outlive it.
  Brancher(const Bounds<T>& bounds, const Bends<T>& bends, LayerId id) : bounds_(&bounds), bends_(&bends), id_(id) {}

  /// Raises the bounds of at most a panel of subproblems. If `will_split`, those that stay open get a
  /// choice. Unless null, `corners` receives the input at which each one's bound is reached.
  void bound(std::span<Subproblem<T>> subproblems, Schedule schedule, bool will_split,
             std::vector<std::vector<double>>* corners = nullptr) const;
  /// Linear bounds over the input that are all at most zero wherever the subproblem's terms are.
  [[nodiscard]] std::vector<LinearBound> linearise(const Subproblem<T>& subproblem) const;
  /// Appends the two halves that `parent`'s choice makes.
  void split(const Subproblem<T>& parent, std::vector<Subproblem<T>>& halves) const;

 private:
  using Choice = Subproblem<T>::Choice;

  void load(Ascent<T>& ascent, std::span<const Subproblem<T>* const> lanes) const;
  void save(Ascent<T>& ascent, std::span<Subproblem<T>> subproblems) const;
  void choose_splits(const Tuning<T>& tuning, std::span<Subproblem<T>> subproblems) const;
  [[nodiscard]] Choice propose(const Tuning<T>& tuning, const Subproblem<T>& subproblem, std::size_t lane, Index bend,
                               T typical) const;
  [[nodiscard]] Interval range_of(const Subproblem<T>& subproblem, Index bend) const;
  [[nodiscard]] const Activation& function_of(Index bend) const;

  const Bounds<T>* bounds_;
  const Bends<T>* bends_;
  LayerId id_;
};

}  // namespace polycert
