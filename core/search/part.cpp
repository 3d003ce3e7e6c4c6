#include "search/part.hpp"

#include <algorithm>
#include <utility>

namespace polycert {

template <class T>
Part<T>::Part(Task<T> task, Place place, double margin)
    : task_(std::move(task)), place_(place), standing_{.margin = margin} {}

template <class T>
void Part<T>::step() {
  spend(500);
  const Ticks before = ticks_spent();
  take_step();
  ticks_ += ticks_spent() - before;
}

template <class T>
void Part<T>::take_step() {
  switch (stage_) {
    case Stage::bounding:
      return optimiser_ ? step_optimiser() : step_pass();
    case Stage::attacking:
      return step_attack();
    case Stage::searching:
      return step_search();
    case Stage::done:
      return;
  }
}

template <class T>
void Part<T>::step_pass() {
  const Request<T>& request = *task_.request;
  if (!pass_) {
    if (!task_.goal) task_.goal = request.goal_for(task_.unsafe);
    known_.violations.assign(task_.unsafe->constraints.size(), -infinity);
    standing_.margin = std::max(standing_.margin, proved_margin());  // an unsafe set may be empty as written
    pass_ = std::make_unique<Propagation<T>>(task_.setting());
    pass_->start(task_.region->box(), task_.region.get());
    pass_->finish_with_rows(place_.is_whole_case ? std::optional(request.outputs()) : std::nullopt);
  }
  if (!pass_->is_done()) pass_->step();
  if (!pass_->is_done()) return;
  standing_.subproblems = 1;
  const auto pass = std::move(pass_);
  if (!pass->has_failed()) {
    const std::vector<T>& violations = pass->bounds().layers.back().lower;
    known_.violations.assign(violations.begin(), violations.end());
    learn(pass->bounds());
    const bool goes_on = request.options.method == Method::complete && standing_.margin <= 0;
    if (goes_on || request.options.method == Method::optimized) known_.bounds = pass->snapshot();
    if (request.options.method == Method::optimized) {
      optimiser_ = std::make_unique<Tightening<T>>(task_, known_, 0);
      return;
    }
  }
  is_broken_by_rounding_ = pass->has_failed();
  leave_bounding();
}

template <class T>
void Part<T>::step_optimiser() {
  optimiser_->step();
  if (!optimiser_->is_done()) return;
  if (!optimiser_->has_failed()) {
    known_.violations = optimiser_->knowledge().violations;
    learn(optimiser_->bounds());
  }
  optimiser_.reset();
  leave_bounding();
}

template <class T>
double Part<T>::proved_margin() const {
  return distance_from_holding(task_.unsafe->formula, [this](Index k) { return known_.violations[k]; });
}

template <class T>
void Part<T>::learn(const Bounds<T>& bounds) {
  standing_.margin = std::max(standing_.margin, proved_margin());
  if (place_.keeps_pass) kept_pass_ = std::make_unique<Bounds<T>>(bounds);
  if (!place_.is_whole_case) return;
  const LayerId id = task_.request->outputs();
  outputs_.resize(bounds.graph[id]->size(), Interval::everything());
  for (Index i = 0; i < outputs_.size(); ++i) outputs_[i] = intersect(outputs_[i], executed_bounds(bounds, id, i));
}

template <class T>
void Part<T>::examine_centre() {
  const Point centre = task_.region->centre();
  const Judge judge = task_.judge();
  const Request<T>& request = *task_.request;
  const bool is_known = centre.input == request.reference;
  if (!judge.looks_broken(centre.input, is_known ? request.prediction : run_model(*request.model, centre.input)))
    return;
  standing_.offer(judge.examine(*task_.region, centre));
  is_broken_by_rounding_ |= !standing_.witness;
}

template <class T>
void Part<T>::leave_bounding() {
  const Request<T>& request = *task_.request;
  stage_ = Stage::done;
  if (standing_.margin > 0) return;
  // A clipped region's centre is not the input that it was drawn around, which may be misclassified.
  if (place_.is_whole_case && place_.case_index == 0 &&
      task_.judge().looks_broken(request.reference, request.prediction)) {
    const std::vector<double> reference(request.reference.begin(), request.reference.end());
    standing_.offer(task_.judge().examine(*task_.region, task_.region->nearest(reference)));
  }
  if (!standing_.witness) examine_centre();
  if (request.options.method != Method::complete) {
    if (!standing_.witness) standing_.gave_up = is_broken_by_rounding_ ? Reason::rounding : Reason::imprecise;
  } else if (is_broken_by_rounding_ && !task_.region->has_witnesses()) {
    standing_.gave_up = Reason::rounding;
  } else if (standing_.witness ? !standing_.witness->is_clear : place_.is_whole_case || !divide()) {
    stage_ = Stage::attacking;
  } else if (standing_.witness && is_worth_mapping()) {
    divide();
  }
}

template <class T>
bool Part<T>::is_worth_mapping() const {
  constexpr double finest_share = 1.0 / 64;
  return task_.request->options.maps_parameters && place_.share > finest_share && !task_.region->parameters().empty();
}

template <class T>
bool Part<T>::divide() {
  const std::vector<RegionPtr> regions = task_.region->split();
  for (const RegionPtr& region : regions) {
    const Place place{.case_index = place_.case_index,
                      .share = place_.share / static_cast<double>(regions.size()),
                      .is_whole_case = false};
    children_.push_back(
        std::make_unique<Part>(Task<T>{task_.request, region, task_.unsafe, task_.goal}, place, standing_.margin));
  }
  return !regions.empty();
}

template <class T>
void Part<T>::step_attack() {
  if (!attack_) {
    attack_ = std::make_unique<Attack<T>>(task_, open_clauses(task_.unsafe->formula, known_.violations).open);
  }
  const std::optional<Witness> found = attack_->step();
  if (!found && attack_->rounds_done() < attack_->rounds_per_sweep()) return;
  standing_.offer(found);
  attack_.reset();
  const bool may_divide = standing_.witness ? is_worth_mapping() : place_.is_whole_case;
  if (may_divide && task_.region->parameters().empty()) {
    // Halving a choice of pixels always pays. More parts may not, so the search first gets a spell without them.
    constexpr Ticks spell_per_part = 1'000'000'000;
    const std::size_t parts = task_.region->split().size();
    if (parts > 2) divides_at_ = (parts - 2) * spell_per_part;
  }
  const bool is_divided = may_divide && !divides_at_ && divide();
  stage_ = standing_.witness || is_divided ? Stage::done : Stage::searching;
}

template <class T>
void Part<T>::step_search() {
  if (!search_) search_ = std::make_unique<Escalation<T>>(task_, known_);
  search_->step();
  const double margin = standing_.margin;
  standing_ = search_->standing();
  standing_.margin = std::max(standing_.margin, margin);
  ++standing_.subproblems;
  if (standing_.gave_up != Reason::none && is_broken_by_rounding_) standing_.gave_up = Reason::rounding;
  const bool is_open = !standing_.witness && standing_.margin <= 0;
  const bool is_divided = is_open && divides_at_ && (standing_.is_final() || ticks_ > *divides_at_) && divide();
  if (is_divided || standing_.is_final()) stage_ = Stage::done;
}

template <class T>
std::vector<Cell> Part<T>::partition() const {
  if (is_choice()) return {};
  Cell whole{.verdict = standing_.margin > 0 ? Verdict::certified : Verdict::unknown};
  if (standing_.witness) whole.verdict = Verdict::falsified;
  for (const Parameter& parameter : task_.region->parameters()) whole.ranges.push_back(parameter.range);
  std::vector<Cell> cells = search_ && whole.ranges.empty() ? search_->partition() : std::vector<Cell>();
  // If another technique finished the proof, the boxes that were still open are covered too.
  if (cells.empty()) cells.push_back(whole);
  for (Cell& cell : cells) {
    cell.case_index = place_.case_index;
    if (whole.verdict == Verdict::certified) cell.verdict = Verdict::certified;
    if (!standing_.witness || cell.verdict != Verdict::unknown) continue;
    const std::vector<float>& input = standing_.witness->counterexample.input;
    if (std::ranges::equal(cell.ranges, input, &Interval::contains)) cell.verdict = Verdict::falsified;
  }
  return cells;
}

template class Part<float>;
template class Part<double>;

}  // namespace polycert
