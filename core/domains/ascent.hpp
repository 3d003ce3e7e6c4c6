#pragma once

#include <vector>

#include "domains/substitution.hpp"

namespace polycert {

struct Schedule {
  int passes = 1;
  double rate = 0.5;                ///< The first step, in units of a slope's range.
  double decay = 0.9;               ///< Of the rate, per pass.
  bool ends_with_gradient = false;  ///< Whether the dials describe the last pass too.
};

/// Raises each lane's bound by gradient ascent on slopes (α-CROWN: Xu et al., ICLR 2021), on the
/// multipliers of cuts (β-CROWN: Wang et al., NeurIPS 2021), and on the mix of a clause's constraints.
///
/// Every pass is an ordinary rigorous back-substitution, so only the choice of numbers is heuristic. The
/// adjoint of a pass is a forward run through the lines that it used, from the input that minimises it.
template <class T>
class Ascent {
 public:
  /// All rows will be over layer `id`. `bounds` and `bends` must outlive the ascent.
  void start(const Bounds<T>& bounds, const Bends<T>& bends, LayerId id);
  /// Adds weight * neuron to a lane's row. A lane with several terms bounds the greatest of them: its
  /// weights must be non-negative and sum to about one, and they are optimised too.
  void add_term(Index neuron, std::size_t lane, T weight);
  [[nodiscard]] T weight(Index neuron, std::size_t lane) const;
  [[nodiscard]] Tuning<T>& tuning() { return tuning_; }

  /// The best bound of each lane. It stops early once all lanes in use are above `target`.
  PerLane<T> run(const Schedule& schedule, const PerLane<T>& target);

  /// For each lane, the input at which the passes reached their bounds, on average. Near the optimum the
  /// corners alternate, and their mean is a point that satisfies the cuts.
  [[nodiscard]] std::vector<std::vector<double>> minimising_inputs();

 private:
  struct Term {
    Index neuron = 0;
    Variable<T> weight;
    Lanes<T> is_mixed = T{0};  ///< 1 in the lanes whose mix it belongs to.
  };
  struct Pace {
    T rate;
    T mean_scale;
    T square_scale;
    T blend;  ///< Of this pass into the averaged inputs.
  };

  PerLane<T> pass();
  void follow(const Pace& pace);
  void follow(const Affine& affine, LayerId id);
  void follow(const Elementwise& elementwise, LayerId id, const Pace& pace);
  void follow_offsets(LayerId id);
  void add_along(LayerId source, LayerId id, const auto& term);
  void turn(Index number, Lanes<T> coefficient, Lanes<T> input, const Pace& pace);
  void remix(const Pace& pace);

  const Bounds<T>* bounds_ = nullptr;
  LayerId id_ = 0;
  Tuning<T> tuning_;
  std::vector<Term> terms_;
  std::array<Index, Lanes<T>::count> term_counts_{};

  Substitution<T> substitution_;
  std::vector<Panel<T>> values_;  ///< Of the relaxed network at the minimiser, in the order of the rows' panels.
  std::vector<Lanes<T>> mean_minimiser_;  ///< On the front layer.
  PanelProduct<T> product_;
  Panel<T> term_values_;
  std::vector<Index> slots_;
};

}  // namespace polycert
