#include "search/branching.hpp"

#include <algorithm>
#include <utility>

#include "numeric/knob.hpp"

namespace polycert {
namespace {

constexpr int alpha_steps = 127;

/// The few greatest scores seen, the greatest first.
template <class T>
class Leaders {
 public:
  static constexpr std::size_t count = 8;

  [[nodiscard]] T threshold() const { return entries_.back().first; }
  void offer(T score, Index knob) {
    if (!(score > threshold())) return;
    entries_.back() = {score, knob};
    for (std::size_t k = count - 1; k > 0 && entries_[k].first > entries_[k - 1].first; --k) {
      std::swap(entries_[k], entries_[k - 1]);
    }
  }
  [[nodiscard]] std::optional<Index> at(std::size_t rank) const {
    return entries_[rank].first > 0 ? std::optional(entries_[rank].second) : std::nullopt;
  }

 private:
  std::array<std::pair<T, Index>, count> entries_{};
};

}  // namespace

template <class T>
const Activation& Brancher<T>::function_of(Index knob) const {
  return bounds_->graph[(*knobs_)[knob].layer]->template as<Elementwise>()->function((*knobs_)[knob].neuron);
}

template <class T>
Interval Brancher<T>::range_of(const Subproblem<T>& subproblem, Index knob) const {
  const auto split = std::ranges::find(subproblem.splits, knob, &Subproblem<T>::Split::knob);
  if (split != subproblem.splits.end()) return {split->lower, split->upper};
  return bounds_->layers[bounds_->graph[(*knobs_)[knob].layer]->sources[0]].at((*knobs_)[knob].neuron);
}

template <class T>
void Brancher<T>::split(const Subproblem<T>& parent, std::vector<Subproblem<T>>& halves) const {
  const Choice& choice = parent.choice;
  const Interval range = range_of(parent, choice.knob);
  for (const bool is_above : {false, true}) {
    Subproblem<T>& half = halves.emplace_back(parent);
    half.share /= 2;
    half.choice = {};
    std::erase_if(half.splits, [&](const auto& split) { return split.knob == choice.knob; });
    half.splits.push_back({.knob = choice.knob,
                           .lower = is_above ? choice.point : static_cast<T>(range.lower),
                           .upper = is_above ? static_cast<T>(range.upper) : choice.point,
                           .multiplier = choice.multipliers[is_above ? 1 : 0],
                           .stride = choice.stride});
  }
  spend(600);
}

template <class T>
void Brancher<T>::load(Ascent<T>& ascent, std::span<const Subproblem<T>* const> lanes) const {
  ascent.start(*bounds_, *knobs_, id_);
  Tuning<T>& tuning = ascent.tuning();
  for (Index knob = 0; knob < knobs_->size(); ++knob) {
    auto alphas = tuning.dials[knob].alpha.value.array();
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      if (!lanes[lane]->alphas.empty()) alphas[lane] = lanes[lane]->alphas[knob] / T{alpha_steps};
    }
    tuning.dials[knob].alpha.value = Lanes<T>::load(alphas.data());
  }
  spend(Ticks{30} * knobs_->size());
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    for (const auto& [neuron, weight] : lanes[lane]->terms) ascent.add_term(neuron, lane, weight);
    for (const auto& [knob, lower, upper, multiplier, stride] : lanes[lane]->splits) {
      tuning.confine(*bounds_, knob, lane, {lower, upper}, multiplier, stride);
    }
  }
}

template <class T>
void Brancher<T>::save(Ascent<T>& ascent, std::span<Subproblem<T>> subproblems) const {
  const Tuning<T>& tuning = ascent.tuning();
  for (std::size_t lane = 0; lane < subproblems.size(); ++lane) {
    Subproblem<T>& subproblem = subproblems[lane];
    if (subproblem.is_closed()) continue;
    subproblem.alphas.resize(knobs_->size());
    for (Index knob = 0; knob < knobs_->size(); ++knob) {
      // Truncating keeps it within the knob's range.
      subproblem.alphas[knob] = static_cast<std::int8_t>(tuning.dials[knob].alpha.value[lane] * alpha_steps);
    }
    spend(Ticks{4} * knobs_->size());
    for (auto& [neuron, weight] : subproblem.terms) weight = ascent.weight(neuron, lane);
    for (auto& split : subproblem.splits) split.multiplier = tuning.cuts[tuning.dials[split.knob].cut].multiplier.value[lane];
  }
}

template <class T>
std::optional<typename Subproblem<T>::Choice> Brancher<T>::propose(const Tuning<T>& tuning,
                                                                   const Subproblem<T>& subproblem, std::size_t lane,
                                                                   Index knob, T typical) const {
  const Activation& function = function_of(knob);
  const Interval range = range_of(subproblem, knob);
  const auto point = static_cast<T>(function.split_point(range).value_or(range.lower));
  if (!(range.lower < point && point < range.upper)) return std::nullopt;
  const Dial<T>& dial = tuning.dials[knob];
  const T coefficient = dial.coefficient[lane];
  const auto lines = tuning.lines(knob);
  const T slope = coefficient < 0 ? lines.slope_upper[lane] : lines.slope_lower[lane];
  const T multiplier = dial.cut == Knobs<T>::none ? 0 : tuning.cuts[dial.cut].multiplier.value[lane];
  Choice choice{.knob = knob, .point = point,
                .stride = static_cast<T>(KNOB("STRIDE", 1.0)) * (std::abs(coefficient) + (static_cast<T>(KNOB("TYP", 1.0)) * typical))};
  for (const std::size_t side : {0, 1}) {
    const double inside = (point + (side == 0 ? range.lower : range.upper)) / 2;
    choice.multipliers[side] = multiplier + (coefficient * (slope - static_cast<T>(function.derivative(inside))));
    if (!std::isfinite(choice.multipliers[side])) choice.multipliers[side] = 0;
  }
  return choice;
}

/// Two cheap estimates of what a neuron's relaxation costs the bound: at its worst point, as in BaBSR
/// (Bunel et al., JMLR 2020), and where the relaxed optimum lies. Each nominates in turn.
template <class T>
auto Brancher<T>::shortlist(const Tuning<T>& tuning, std::span<const Subproblem<T>> subproblems) const
    -> std::vector<std::vector<Choice>> {
  std::array<std::array<Leaders<T>, 2>, Lanes<T>::count> leaders;
  Lanes<T> total = T{0};
  for (Index number = 0; number < knobs_->size(); ++number) {
    const Knob<T>& knob = (*knobs_)[number];
    const Dial<T>& dial = tuning.dials[number];
    const auto lines = tuning.lines(number);
    const Lanes<T> size = abs(dial.coefficient);
    total += size;
    // Between the lines, a kinked function is farthest from the one in use at its kink.
    const Lanes<T> at_kink = if_negative(dial.coefficient, (lines.slope_upper * knob.kink) + lines.offset_upper - knob.at_kink,
                                         Lanes<T>(knob.at_kink) - (lines.slope_lower * knob.kink) - lines.offset_lower);
    const Lanes<T> x = min(max(dial.input, knob.lower), knob.upper);
    const Lanes<T> between = ((lines.slope_upper - lines.slope_lower) * x) + lines.offset_upper - lines.offset_lower;
    const bool is_settled_by_cut = dial.cut != Knobs<T>::none;
    const Lanes<T> worst = is_settled_by_cut ? min(at_kink, between) : at_kink;
    const std::array scores{(size * worst).array(), (((size + T(1e-12)) * between)).array()};
    for (std::size_t lane = 0; lane < subproblems.size(); ++lane) {
      for (std::size_t kind = 0; kind < scores.size(); ++kind) leaders[lane][kind].offer(scores[kind][lane], number);
    }
  }
  spend(Ticks{50} * knobs_->size());

  std::vector<std::vector<Choice>> lists(subproblems.size());
  for (std::size_t lane = 0; lane < subproblems.size(); ++lane) {
    if (subproblems[lane].is_closed()) continue;
    std::vector<Choice>& list = lists[lane];
    const T typical = total[lane] / static_cast<T>(knobs_->size() + 1);
    const auto consider = [&](std::optional<Index> knob) {
      if (!knob || list.size() == candidates_ || std::ranges::contains(list, *knob, &Choice::knob)) return;
      if (const auto choice = propose(tuning, subproblems[lane], lane, *knob, typical)) list.push_back(*choice);
    };
    for (std::size_t rank = 0; rank < Leaders<T>::count; ++rank) {
      if (KNOB("KIND", 3) != 2) consider(leaders[lane][0].at(rank));
      if (KNOB("KIND", 3) != 1) consider(leaders[lane][1].at(rank));
    }
    for (Index knob = 0; knob < knobs_->size() && list.empty(); ++knob) consider(knob);
  }
  return lists;
}

/// Tries each candidate's two halves for a few passes (De Palma et al., 2021) and keeps the best.
template <class T>
void Brancher<T>::look_ahead(Ascent<T>& ascent, Subproblem<T>& subproblem, std::span<const Choice> candidates) const {
  subproblem.choice = candidates.empty() ? Choice{} : candidates.front();
  if (candidates.size() < 2) return;
  constexpr std::size_t per_panel = Lanes<T>::count / 2;
  double best = -infinity;
  for (std::size_t first = 0; first < candidates.size(); first += per_panel) {
    const auto group = candidates.subspan(first, std::min(per_panel, candidates.size() - first));
    const std::vector<const Subproblem<T>*> lanes(2 * group.size(), &subproblem);
    load(ascent, lanes);
    for (std::size_t k = 0; k < group.size(); ++k) {
      const auto& [knob, point, multipliers, stride] = group[k];
      const Interval range = range_of(subproblem, knob);
      ascent.tuning().confine(*bounds_, knob, 2 * k, {range.lower, point}, multipliers[0], stride);
      ascent.tuning().confine(*bounds_, knob, (2 * k) + 1, {point, range.upper}, multipliers[1], stride);
    }
    PerLane<T> never;
    never.fill(infinity);
    const PerLane<T> bounds = ascent.run({.passes = static_cast<int>(KNOB("LP", 1)), .rate = KNOB("LR", 0.1)}, never);
    for (std::size_t k = 0; k < group.size(); ++k) {
      const auto [worse, better] = std::minmax(bounds[2 * k], bounds[(2 * k) + 1]);
      const double score = worse + (KNOB("LW", 0.3) * better);
      if (score > best) subproblem.choice = group[k];
      best = std::max(best, score);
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
  const auto lists = shortlist(ascent.tuning(), subproblems);
  if (corners != nullptr) *corners = ascent.minimising_inputs();
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) look_ahead(ascent, subproblems[lane], lists[lane]);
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
  for (const auto& term : subproblem.terms) limits.push_back({id_, term.neuron, 1, 0});
  Subproblem<T> plain = subproblem;
  for (auto& split : plain.splits) {
    split.multiplier = 0;
    const Knob<T>& knob = (*knobs_)[split.knob];
    const LayerId source = bounds_->graph[knob.layer]->sources[0];
    if (split.lower > knob.lower) limits.push_back({source, knob.neuron, -1, -split.lower});
    if (split.upper < knob.upper) limits.push_back({source, knob.neuron, 1, split.upper});
  }
  auto& ascent = scratch<Ascent<T>>();
  load(ascent, std::vector<const Subproblem<T>*>(Lanes<T>::count, &plain));
  auto& rows = scratch<Substitution<T>>();
  std::vector<LinearBound> bounds(limits.size());
  for (std::size_t first = 0; first < limits.size(); first += Lanes<T>::count) {
    const auto panel = std::span(limits).subspan(first, std::min(Lanes<T>::count, limits.size() - first));
    rows.start(*bounds_, &ascent.tuning());
    for (std::size_t lane = 0; lane < panel.size(); ++lane) rows.seed(panel[lane].layer, panel[lane].neuron, lane, panel[lane].sign);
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
