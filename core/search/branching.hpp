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
    Index knob = 0;
    T lower = 0;
    T upper = 0;
    T multiplier = 0;
    T stride = 0;
  };
  /// The next neuron to split, and where. Each half starts from the multiplier that keeps this bound.
  struct Choice {
    Index knob = Knobs<T>::none;
    T point = 0;
    std::array<T, 2> multipliers{};
    T stride = 0;
  };

  std::vector<Term> terms;
  Index owner = 0;          ///< The caller's number for the row.
  double target = 0;        ///< It is closed once its bound is above this.
  double bound = -infinity;
  double share = 1;
  std::vector<Split> splits{};
  std::vector<std::int8_t> alphas{};  ///< Where the ascent ended; empty for DeepPoly's lines.
  Choice choice{};                    ///< No knob if nothing is left to split.

  [[nodiscard]] bool is_closed() const { return bound > target; }
  [[nodiscard]] bool can_split() const { return choice.knob != Knobs<T>::none; }
};

/// Bounds and splits subproblems on fixed intermediate bounds, a panel at a time. Threads may share it.
template <class T>
class Brancher {
 public:
  /// Rows are over layer `id`, and each split is the best of `candidates`. `bounds` and `knobs` must outlive it.
  Brancher(const Bounds<T>& bounds, const Knobs<T>& knobs, LayerId id, std::size_t candidates)
      : bounds_(&bounds), knobs_(&knobs), id_(id), candidates_(candidates) {}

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
  [[nodiscard]] std::vector<std::vector<Choice>> shortlist(const Tuning<T>& tuning,
                                                           std::span<const Subproblem<T>> subproblems) const;
  [[nodiscard]] std::optional<Choice> propose(const Tuning<T>& tuning, const Subproblem<T>& subproblem,
                                              std::size_t lane, Index knob, T typical) const;
  void look_ahead(Ascent<T>& ascent, Subproblem<T>& subproblem, std::span<const Choice> candidates) const;
  [[nodiscard]] Interval range_of(const Subproblem<T>& subproblem, Index knob) const;
  [[nodiscard]] const Activation& function_of(Index knob) const;

  const Bounds<T>* bounds_;
  const Knobs<T>* knobs_;
  LayerId id_;
  std::size_t candidates_;
};

}  // namespace polycert
