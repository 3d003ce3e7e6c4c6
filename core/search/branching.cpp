#include "search/branching.hpp"

#include <algorithm>
#include <utility>

namespace polycert {
namespace {

constexpr int alpha_steps = 127;

}  // namespace

template <class T>
const Activation& Brancher<T>::function_of(Index bend) const {
  return bounds_->graph[(*bends_)[bend].layer]->template as<Elementwise>()->function((*bends_)[bend].neuron);
}

template <class T>
Interval Brancher<T>::range_of(const Subproblem<T>& subproblem, Index bend) const {
  const auto split = std::ranges::find(subproblem.splits, bend, &Subproblem<T>::Split::bend);
  if (split != subproblem.splits.end()) return {split->lower, split->upper};
  return bounds_->layers[bounds_->graph[(*bends_)[bend].layer]->sources[0]].at((*bends_)[bend].neuron);
}

template <class T>
void Brancher<T>::split(const Subproblem<T>& parent, std::vector<Subproblem<T>>& halves) const {
  const Choice& choice = parent.choice;
  const Interval range = range_of(parent, choice.bend);
  for (const bool is_above : {false, true}) {
    Subproblem<T>& half = halves.emplace_back(parent);
    half.share /= 2;
    half.choice = {};
    std::erase_if(half.splits, [&](const auto& split) { return split.bend == choice.bend; });
    half.splits.push_back({.bend = choice.bend,
                           .lower = is_above ? choice.point : static_cast<T>(range.lower),
                           .upper = is_above ? static_cast<T>(range.upper) : choice.point,
                           .multiplier = choice.multipliers[is_above ? 1 : 0],
                           .stride = choice.stride});
  }
  spend(600);
}

template <class T>
void Brancher<T>::load(Ascent<T>& ascent, std::span<const Subproblem<T>* const> lanes) const {
  ascent.start(*bounds_, *bends_, id_);
  Tuning<T>& tuning = ascent.tuning();
  for (Index bend = 0; bend < bends_->size(); ++bend) {
    auto alphas = tuning.dials[bend].alpha.value.array();
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      if (!lanes[lane]->alphas.empty()) alphas[lane] = lanes[lane]->alphas[bend] / T{alpha_steps};
    }
    tuning.dials[bend].alpha.value = Lanes<T>::load(alphas.data());
  }
  spend(Ticks{30} * bends_->size());
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    for (const auto& [neuron, weight] : lanes[lane]->terms) ascent.add_term(neuron, lane, weight);
    for (const auto& [bend, lower, upper, multiplier, stride] : lanes[lane]->splits) {
      tuning.confine(*bounds_, bend, lane, {lower, upper}, multiplier, stride);
    }
  }
}

template <class T>
void Brancher<T>::save(Ascent<T>& ascent, std::span<Subproblem<T>> subproblems) const {
  const Tuning<T>& tuning = ascent.tuning();
  for (std::size_t lane = 0; lane < subproblems.size(); ++lane) {
    Subproblem<T>& subproblem = subproblems[lane];
    if (subproblem.is_closed()) continue;
    subproblem.alphas.resize(bends_->size());
    for (Index bend = 0; bend < bends_->size(); ++bend) {
      // Truncating keeps it within the bend's range.
      subproblem.alphas[bend] = static_cast<std::int8_t>(tuning.dials[bend].alpha.value[lane] * alpha_steps);
    }
    spend(Ticks{4} * bends_->size());
    for (auto& [neuron, weight] : subproblem.terms) weight = ascent.weight(neuron, lane);
    for (auto& split : subproblem.splits)
      split.multiplier = tuning.cuts[tuning.dials[split.bend].cut].multiplier.value[lane];
  }
}

template <class T>
auto Brancher<T>::propose(const Tuning<T>& tuning, const Subproblem<T>& subproblem, std::size_t lane, Index bend,
                          T typical) const -> Choice {
  const Activation& function = function_of(bend);
  const Interval range = range_of(subproblem, bend);
  const auto point = static_cast<T>(function.split_point(range).value_or(range.lower));
  if (!(range.lower < point && point < range.upper)) return {};
  const Dial<T>& dial = tuning.dials[bend];
  const T coefficient = dial.coefficient[lane];
  const auto lines = tuning.lines(bend);
  const T slope = coefficient < 0 ? lines.slope_upper[lane] : lines.slope_lower[lane];
  const T multiplier = dial.cut == Bends<T>::none ? 0 : tuning.cuts[dial.cut].multiplier.value[lane];
  Choice choice{.bend = bend, .point = point, .stride = std::abs(coefficient) + typical};
  for (const std::size_t side : {0, 1}) {
    const double inside = (point + (side == 0 ? range.lower : range.upper)) / 2;
    choice.multipliers[side] = multiplier + (coefficient * (slope - static_cast<T>(function.derivative(inside))));
    if (!std::isfinite(choice.multipliers[side])) choice.multipliers[side] = 0;
  }
  return choice;
}

/// Splits the neuron whose line costs the bound most at its worst point, as BaBSR does (Bunel et al.,
/// JMLR 2020), but with the optimised coefficients. Trying several candidates first costs more than it saves.
template <class T>
void Brancher<T>::choose_splits(const Tuning<T>& tuning, std::span<Subproblem<T>> subproblems) const {
  Lanes<T> total = T{0};
  Lanes<T> best_score = T{-1};
  Lanes<T> best = T{0};
  for (Index number = 0; number < bends_->size(); ++number) {
    const Bend<T>& bend = (*bends_)[number];
    const Dial<T>& dial = tuning.dials[number];
    const auto lines = tuning.lines(number);
    const Lanes<T> above = (lines.slope_upper * bend.kink) + lines.offset_upper - bend.at_kink;
    const Lanes<T> below = Lanes<T>(bend.at_kink) - (lines.slope_lower * bend.kink) - lines.offset_lower;
    // The gap where the relaxed optimum lies breaks ties, and still means something once a neuron is cut.
    const Lanes<T> x = min(max(dial.input, bend.lower), bend.upper);
    const Lanes<T> gap = ((lines.slope_upper - lines.slope_lower) * x) + lines.offset_upper - lines.offset_lower;
    Lanes<T> loss = if_negative(dial.coefficient, above, below) + (gap * T(0.01));
    if (dial.cut != Bends<T>::none) loss = if_negative(tuning.cuts[dial.cut].applies, gap / T{2}, loss);
    const Lanes<T> score = (abs(dial.coefficient) + T(1e-12)) * loss;
    best = if_negative(best_score - score, static_cast<T>(number), best);
    best_score = max(best_score, score);
    total += abs(dial.coefficient);
  }
  spend(Ticks{25} * bends_->size());
  for (std::size_t lane = 0; lane < subproblems.size(); ++lane) {
    Subproblem<T>& subproblem = subproblems[lane];
    if (subproblem.is_closed() || bends_->size() == 0) continue;
    const T typical = total[lane] / static_cast<T>(bends_->size());
    subproblem.choice =
        propose(tuning, subproblem, lane, std::min(static_cast<Index>(best[lane]), bends_->size() - 1), typical);
    for (Index bend = 0; bend < bends_->size() && !subproblem.can_split(); ++bend) {
      subproblem.choice = propose(tuning, subproblem, lane, bend, typical);
    }
  }
}

template <class T>
void Brancher<T>::bound(std::span<Subproblem<T>> subproblems, Schedule schedule, bool will_split,
                        std::vector<std::vector<double>>* corners) const {
  auto& ascent = scratch<Ascent<T>>();
  std::vector<const Subproblem<T>*> lanes;
  PerLane<T> targets{};
  for (const Subproblem<T>& subproblem : subproblems) {
    targets[lanes.size()] = subproblem.target;
    lanes.push_back(&subproblem);
  }
  load(ascent, lanes);
  schedule.ends_with_gradient = will_split;
  const PerLane<T> bounds = ascent.run(schedule, targets);
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    subproblems[lane].bound = std::max(subproblems[lane].bound, bounds[lane]);
  }
  if (!will_split || std::ranges::all_of(subproblems, &Subproblem<T>::is_closed)) return;
  save(ascent, subproblems);
  choose_splits(ascent.tuning(), subproblems);
  if (corners != nullptr) *corners = ascent.minimising_inputs();
}

template <class T>
std::vector<LinearBound> Brancher<T>::linearise(const Subproblem<T>& subproblem) const {
  struct Limit {
    LayerId layer;
    Index neuron;
    T sign;
    double end;  ///< sign * neuron is at most this.
  };
  std::vector<Limit> limits;
  limits.reserve(subproblem.terms.size() + subproblem.splits.size());
  for (const auto& term : subproblem.terms) limits.push_back({id_, term.neuron, 1, 0});
  Subproblem<T> plain = subproblem;
  for (auto& split : plain.splits) {
    split.multiplier = 0;
    const Bend<T>& bend = (*bends_)[split.bend];
    const LayerId source = bounds_->graph[bend.layer]->sources[0];
    if (split.lower > bend.lower) limits.push_back({source, bend.neuron, -1, -split.lower});
    if (split.upper < bend.upper) limits.push_back({source, bend.neuron, 1, split.upper});
  }
  auto& ascent = scratch<Ascent<T>>();
  load(ascent, std::vector<const Subproblem<T>*>(Lanes<T>::count, &plain));
  auto& rows = scratch<Substitution<T>>();
  std::vector<LinearBound> bounds(limits.size());
  for (std::size_t first = 0; first < limits.size(); first += Lanes<T>::count) {
    const auto panel = std::span(limits).subspan(first, std::min(Lanes<T>::count, limits.size() - first));
    rows.start(*bounds_, &ascent.tuning());
    for (std::size_t lane = 0; lane < panel.size(); ++lane)
      rows.seed(panel[lane].layer, panel[lane].neuron, lane, panel[lane].sign);
    while (rows.front() > 0) rows.step();
    for (std::size_t lane = 0; lane < panel.size(); ++lane) {
      LinearBound& bound = bounds[first + lane];
      read_linear_bound(rows, lane, bounds_->graph[0]->size(), bound);
      bound.constant = add_down(bound.constant, -panel[lane].end);
    }
  }
  return bounds;
}

template class Brancher<float>;
template class Brancher<double>;

}  // namespace polycert
