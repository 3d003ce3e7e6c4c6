#include "search/escalation.hpp"

#include <algorithm>
#include <utility>

namespace polycert {
namespace {

/// The attack's share of the work.
constexpr double attack_share = 0.08;
constexpr Ticks shortest_turn = 10'000'000;

/// Halving inputs converges whatever the network, but takes a number of boxes exponential in their count.
template <class T>
double share_for_input_splitting(const Task<T>& task) {
  if (!task.region->is_box()) return 0;
  const Box& box = task.region->box();
  // A range that only encloses one decimal is not worth splitting.
  const auto free = std::ranges::count_if(box, [](Interval x) { return x.width() > 0x1p-22 * x.magnitude(); });
  const bool has_unsplittable = std::ranges::any_of(task.goal->graph(), [](const Node<T>* node) {
    return node->template as<Product>() || node->template as<Maximum>();
  });
  if (free <= 6) return 0.98;
  if (free <= 20) return has_unsplittable ? 0.9 : 0.5;
  return has_unsplittable && free <= 100 ? 0.5 : 0;
}

}  // namespace

template <class T>
Escalation<T>::Escalation(Task<T> task, Knowledge<T> known)
    : task_(std::move(task)), known_(std::move(known)), input_share_(share_for_input_splitting(task_)) {
  attack_ = std::make_unique<Attack<T>>(task_, open_clauses(task_.goal->unsafe().formula, known_.violations).open);
  if (input_share_ > 0) inputs_ = std::make_unique<InputSearch<T>>(task_, known_);
}

template <class T>
void Escalation<T>::absorb(const Standing& other) {
  standing_.margin = std::max(standing_.margin, other.margin);
  standing_.settled = std::max(standing_.settled, std::min(other.settled, 1.0));
  standing_.offer(other.witness);
}

template <class T>
void Escalation<T>::step_attack() {
  standing_.offer(attack_->step());
}

template <class T>
void Escalation<T>::step_inputs() {
  inputs_->step();
  absorb(inputs_->standing());
}

template <class T>
void Escalation<T>::finish_tightening() {
  const auto tightening = std::exchange(tightening_, nullptr);
  if (tightening->has_failed()) {
    neurons_gave_up_ = Reason::rounding;
    return;
  }
  known_ = tightening->knowledge();
  const Formula& formula = task_.goal->unsafe().formula;
  const double margin = distance_from_holding(formula, [&](Index k) { return known_.violations[k]; });
  absorb({.margin = margin});
  if (margin > 0) return;

  // A tree that was grown on nearly as good bounds is worth more than a fresh one.
  const bool is_worth_restarting = !neurons_ || margin > root_margin_ * 0.85;
  turn_ = static_cast<double>(neuron_ticks_ - round_began_ + shortest_turn) * (is_worth_restarting ? 1 : 10);
  searched_ = 0;
  if (!is_worth_restarting) return;
  if (neurons_) past_subproblems_ += neurons_->standing().subproblems;
  neurons_.reset();
  const Clauses clauses = open_clauses(formula, known_.violations);
  attack_->aim_at(clauses.open);
  neurons_ = std::make_unique<NeuronSearch<T>>(task_, tightening, clauses, *attack_);
  root_margin_ = margin;
}

template <class T>
void Escalation<T>::step_neurons() {
  // The more of its tree a search has closed, the longer it may go on before the next, dearer tightening.
  const auto has_had_its_turn = [this] {
    const double turn = turn_ * (0.2 + (8 * neurons_->standing().settled));
    return static_cast<double>(searched_) > turn;
  };
  if (!tightening_ && (!neurons_ || has_had_its_turn())) {
    const int splits = round_ == 0 ? 0 : 4 << std::min(2 * (round_ - 1), 8);
    tightening_ = std::make_shared<Tightening<T>>(task_, known_, splits);
    round_began_ = neuron_ticks_;
    ++round_;
  }
  if (tightening_) {
    tightening_->step();
    if (tightening_->is_done()) finish_tightening();
    return;
  }
  const Ticks before = ticks_spent();
  neurons_->step();
  searched_ += ticks_spent() - before;
  absorb(neurons_->standing());
  neurons_gave_up_ = neurons_->standing().gave_up;
}

template <class T>
void Escalation<T>::step() {
  const auto charged = [this](Ticks& account, void (Escalation::*technique)()) {
    const Ticks before = ticks_spent();
    (this->*technique)();
    account += ticks_spent() - before + 1;
  };
  const auto proving = static_cast<double>(input_ticks_ + neuron_ticks_);
  const bool can_prove = can_split_inputs() || can_split_neurons();
  constexpr std::size_t last_attack_rounds = 8;
  if (static_cast<double>(attack_ticks_) < attack_share * proving ||
      (!can_prove && attack_->rounds_done() < last_attack_rounds)) {
    charged(attack_ticks_, &Escalation::step_attack);
  } else if (can_split_inputs() &&
             (!can_split_neurons() || static_cast<double>(input_ticks_) <= input_share_ * proving)) {
    charged(input_ticks_, &Escalation::step_inputs);
  } else if (can_split_neurons()) {
    charged(neuron_ticks_, &Escalation::step_neurons);
  } else {
    standing_.gave_up = known_.bounds ? neurons_gave_up_ : Reason::rounding;
  }
  // Input splitting gives up only where even a single point cannot be certified.
  if (inputs_ && !can_split_inputs()) neurons_gave_up_ = Reason::rounding;
  standing_.subproblems = past_subproblems_ + (inputs_ ? inputs_->standing().subproblems : 0) +
                          (neurons_ ? neurons_->standing().subproblems : 0);
}

template class Escalation<float>;
template class Escalation<double>;

}  // namespace polycert
