#pragma once

#include <memory>

#include "search/attack.hpp"
#include "search/input_search.hpp"
#include "search/neuron_search.hpp"
#include "search/tightening.hpp"

namespace polycert {

/// The complete search on one task. It shares work among the attack, input splitting, and rounds of
/// tightening and neuron splitting, by fixed proportions of counted work.
template <class T>
class Escalation {
 public:
  Escalation(Task<T> task, Knowledge<T> known);

  void step();
  [[nodiscard]] const Standing& standing() const { return standing_; }
  [[nodiscard]] std::vector<Cell> partition() const { return inputs_ ? inputs_->partition() : std::vector<Cell>(); }

 private:
  void step_attack();
  void step_inputs();
  void step_neurons();
  void finish_tightening();
  void absorb(const Standing& other);
  [[nodiscard]] bool can_split_neurons() const { return known_.bounds && neurons_gave_up_ == Reason::none; }
  [[nodiscard]] bool can_split_inputs() const { return inputs_ && inputs_->standing().gave_up == Reason::none; }

  Task<T> task_;
  Knowledge<T> known_;
  Standing standing_;

  std::unique_ptr<Attack<T>> attack_;
  std::unique_ptr<InputSearch<T>> inputs_;
  std::shared_ptr<Tightening<T>> tightening_;
  std::unique_ptr<NeuronSearch<T>> neurons_;
  double input_share_ = 0;
  Reason neurons_gave_up_ = Reason::none;
  int round_ = 0;
  double root_margin_ = -infinity;  ///< Of the bounds that `neurons_` works on.
  std::uint64_t past_subproblems_ = 0;

  Ticks attack_ticks_ = 0;
  Ticks input_ticks_ = 0;
  Ticks neuron_ticks_ = 0;
  Ticks round_began_ = 0;  ///< When the last tightening began.
  Ticks searched_ = 0;     ///< Since it ended.
  double turn_ = 0;        ///< The measure of how long to search before the next.
};

}  // namespace polycert
