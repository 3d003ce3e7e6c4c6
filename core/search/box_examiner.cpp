#include "search/box_examiner.hpp"

#include <algorithm>
#include <utility>

namespace polycert {
namespace {

/// How many halvings per input pass between tests of whether rounding alone keeps a box open.
constexpr int halvings_between_point_tests = 10;
constexpr int combining_steps = 30;

/// Appends boxes that cover `whole` but for `kept`.
void add_margins(const Box& whole, const Box& kept, std::vector<Box>& boxes) {
  Box rest = whole;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    for (const Interval side : {Interval{whole[i].lower, kept[i].lower}, Interval{kept[i].upper, whole[i].upper}}) {
      rest[i] = side;
      if (side.lower < side.upper) boxes.push_back(rest);
    }
    rest[i] = kept[i];
  }
}

}  // namespace

template <class T>
BoxExaminer<T>::BoxExaminer(const Task<T>& task, const std::vector<Clause>& clauses)
    : task_(&task),
      clauses_(&clauses),
      propagation_(task.setting()),
      violations_(task.goal->unsafe().constraints.size()),
      linear_(violations_.size()) {}

template <class T>
void BoxExaminer<T>::bound_panel(std::span<const Index> constraints) {
  const Bounds<T>& bounds = propagation_.bounds();
  auto& substitution = scratch<Substitution<T>>();
  substitution.start(bounds);
  for (std::size_t lane = 0; lane < constraints.size(); ++lane) {
    substitution.seed(task_->goal->id(), constraints[lane], lane, 1);
    violations_[constraints[lane]] = bounds.layers.back().lower[constraints[lane]];
  }
  const auto concretise = [&] {
    const PerLane<T> bound = substitution.concretise();
    for (std::size_t lane = 0; lane < constraints.size(); ++lane) {
      violations_[constraints[lane]] = std::max(violations_[constraints[lane]], bound[lane]);
    }
  };
  for (; substitution.front() > 0; substitution.step()) {
    if (substitution.is_gathered() && !bounds.graph[substitution.front()]->template as<Affine>()) concretise();
  }
  concretise();
  for (std::size_t lane = 0; lane < constraints.size(); ++lane) {
    read_linear_bound(substitution, lane, bounds.graph[0]->size(), linear_[constraints[lane]]);
  }
  last_panel_.assign(constraints.begin(), constraints.end());
}

template <class T>
bool BoxExaminer<T>::bound_constraints(const InputBox<T>& box) {
  propagation_.start(box.ranges, nullptr, box.known.get());
  propagation_.run();
  if (propagation_.has_failed()) return false;
  constraints_.clear();
  for (const Index clause : box.clauses) {
    constraints_.insert(constraints_.end(), (*clauses_)[clause].begin(), (*clauses_)[clause].end());
  }
  std::ranges::sort(constraints_);
  constraints_.erase(std::ranges::unique(constraints_).begin(), constraints_.end());
  for (std::size_t first = 0; first < constraints_.size(); first += Lanes<T>::count) {
    bound_panel(std::span(constraints_).subspan(first, std::min(Lanes<T>::count, constraints_.size() - first)));
  }
  return true;
}

/// Leaves the open clauses, the farthest from closing first, and the hull of where they may hold.
template <class T>
void BoxExaminer<T>::drop_closed_clauses(InputBox<T>& box, BoxFindings<T>& findings) {
  std::vector<std::pair<double, Index>> open;
  std::vector<const LinearBound*> bounds;
  Box kept;
  Box clipped;
  for (const Index clause : box.clauses) {
    double margin = box.bound;
    bounds.clear();
    for (const Index k : (*clauses_)[clause]) {
      margin = std::max(margin, violations_[k]);
      bounds.push_back(&linear_[k]);
    }
    clipped = box.ranges;
    const bool is_open = margin <= 0 && clip(clipped, bounds, combining_steps);
    if (margin > 0 || !is_open || clipped != box.ranges) {
      findings.closed_margin = std::min(findings.closed_margin, margin > 0 ? margin : clipping_margin);
    }
    if (!is_open) continue;
    open.emplace_back(margin, clause);
    if (kept.empty()) kept = clipped;
    std::ranges::transform(kept, clipped, kept.begin(), [](Interval a, Interval b) { return hull(a, b); });
  }
  std::ranges::sort(open);
  box.clauses.clear();
  for (const auto& [margin, clause] : open) box.clauses.push_back(clause);
  const bool records = task_->request->options.detail;
  if (open.empty()) {
    findings.standing.settled += box.share;
    if (records) findings.cleared.push_back(box.ranges);
    return;
  }
  box.bound = open.front().first;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    kept[i] = {round_down_to<T>(kept[i].lower), round_up_to<T>(kept[i].upper)};
    const double left = box.ranges[i].width() > 0 ? kept[i].width() / box.ranges[i].width() : 1;
    findings.standing.settled += box.share * (1 - left);
    box.share *= left;
  }
  if (records) add_margins(box.ranges, kept, findings.cleared);
  box.ranges = std::move(kept);
}

/// If even the centre alone cannot be certified, no amount of splitting will certify the box.
template <class T>
bool BoxExaminer<T>::is_lost_to_rounding(const InputBox<T>& box) {
  InputBox<T> centre = box;
  for (Interval& range : centre.ranges) range = Interval::point(middle_of<T>(range));
  if (!bound_constraints(centre)) return true;
  return std::ranges::any_of(box.clauses, [&](Index clause) {
    return std::ranges::none_of((*clauses_)[clause], [&](Index k) { return violations_[k] > 0; });
  });
}

template <class T>
std::optional<Index> BoxExaminer<T>::probe(const InputBox<T>& box, Standing& standing) {
  const Clause& clause = (*clauses_)[box.clauses.front()];
  if (clause.empty()) return std::nullopt;
  const Index deciding = *std::ranges::max_element(clause, {}, [&](Index k) { return violations_[k]; });
  if (!std::ranges::contains(last_panel_, deciding)) bound_panel({&deciding, 1});
  const auto lane = static_cast<std::size_t>(std::ranges::find(last_panel_, deciding) - last_panel_.begin());
  const auto choice = chooser_.choose(propagation_.bounds(), scratch<Substitution<T>>(), lane, box.ranges,
                                      linear_[deciding].slopes, task_->goal->unsafe().formula);
  if (!chooser_.unsafe_point().empty()) {
    standing.offer(task_->judge().examine(*task_->region, task_->region->nearest(chooser_.unsafe_point())));
  }
  return choice;
}

template <class T>
void BoxExaminer<T>::examine(InputBox<T> box, BoxFindings<T>& findings) {
  ++findings.standing.subproblems;
  spend(3000);
  std::optional<Index> input;
  if (bound_constraints(box)) {
    drop_closed_clauses(box, findings);
    if (box.clauses.empty()) return;
    box.known = std::make_shared<Snapshot<T>>(propagation_.snapshot());
    input = probe(box, findings.standing);
  } else {
    // Loose bounds may overflow, or reach a pole, where those of the halves do not.
    input = widest_input<T>(box.ranges, task_->region->box());
  }
  const auto free = std::ranges::count_if(box.ranges, [](Interval range) { return range.width() > 0; });
  const bool is_due = ++box.depth % (halvings_between_point_tests * (free + 1)) == 0;
  if (!input || (is_due && is_lost_to_rounding(box))) {
    findings.abandoned_margin = std::min(findings.abandoned_margin, box.bound);
    ++findings.abandoned;
    return;
  }
  box.share /= 2;
  const double middle = middle_of<T>(box.ranges[*input]);
  InputBox<T> other = box;
  box.ranges[*input].upper = other.ranges[*input].lower = middle;
  // The half that the bound points to goes on top, as it is the likelier to hold a witness.
  const LinearBound* lead = last_panel_.empty() ? nullptr : &linear_[last_panel_.front()];
  if (lead != nullptr && lead->slopes[*input] < 0) std::swap(box, other);
  findings.open.push_back(std::move(other));
  findings.open.push_back(std::move(box));
}

template class BoxExaminer<float>;
template class BoxExaminer<double>;

}  // namespace polycert
