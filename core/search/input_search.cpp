#include "search/input_search.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace polycert {
namespace {

constexpr std::size_t tasks_per_round = 16;
constexpr Ticks task_ticks = 2'000'000;
constexpr std::size_t most_abandoned = 200;
constexpr std::size_t most_cells = 20'000;
/// Up to this many open boxes, the loosest go first, which finds witnesses and raises the margin evenly.
/// Beyond it the deepest go first, which bounds memory.
constexpr std::size_t most_boxes_in_breadth = 2000;

}  // namespace

template <class T>
InputSearch<T>::InputSearch(Task<T> task, const Knowledge<T>& known)
    : task_(std::move(task)), clauses_(open_clauses(task_.goal->unsafe().formula, known.violations)) {
  // From here on, boxes hold what the model is given: the region's members after rounding.
  Bounds<T> rounded = task_.setting();
  const bool fits = bound_input(rounded, task_.region->box());
  InputBox<T> root{.clauses = std::vector<Index>(clauses_.open.size())};
  for (Index i = 0; i < task_.region->box().size(); ++i) root.ranges.push_back(rounded.layers[0].at(i));
  std::iota(root.clauses.begin(), root.clauses.end(), 0);
  if (known.bounds) root.known = std::make_shared<Snapshot<T>>(*known.bounds);
  all_.closed_margin = clauses_.closed_margin;
  all_.open.push_back(std::move(root));
  if (!fits) standing_.gave_up = Reason::rounding;
}

template <class T>
void InputSearch<T>::merge(BoxFindings<T>& findings) {
  std::ranges::move(findings.open, std::back_inserter(all_.open));
  if (all_.cleared.size() < most_cells) std::ranges::move(findings.cleared, std::back_inserter(all_.cleared));
  all_.closed_margin = std::min(all_.closed_margin, findings.closed_margin);
  all_.abandoned_margin = std::min(all_.abandoned_margin, findings.abandoned_margin);
  all_.abandoned += findings.abandoned;
  standing_.settled += findings.standing.settled;
  standing_.subproblems += findings.standing.subproblems;
  standing_.offer(std::move(findings.standing.witness));
}

template <class T>
void InputSearch<T>::step() {
  const bool is_broad = all_.open.size() < most_boxes_in_breadth;
  std::ranges::stable_sort(all_.open, {}, [&](const InputBox<T>& box) { return is_broad ? -box.bound : box.depth; });
  std::vector<BoxFindings<T>> findings(std::min(tasks_per_round, all_.open.size()));
  // Deal the front of the queue round, so that a task whose box closes early still has work.
  for (std::size_t k = 0, count = std::min(all_.open.size(), 4 * findings.size()); k < count; ++k) {
    auto& hand = findings[k % findings.size()].open;
    hand.insert(hand.begin(), std::move(all_.open.back()));
    all_.open.pop_back();
  }
  examiners_.resize(std::max(examiners_.size(), findings.size()));
  const Ticks allowance = findings.size() < tasks_per_round ? task_ticks / 8 : task_ticks;
  parallel_for(findings.size(), [&](std::size_t k) {
    if (!examiners_[k]) examiners_[k] = std::make_unique<BoxExaminer<T>>(task_, clauses_.open);
    BoxFindings<T>& own = findings[k];
    for (const Ticks end = ticks_spent() + allowance;
         !own.open.empty() && !own.standing.witness && ticks_spent() < end;) {
      InputBox<T> box = std::move(own.open.back());
      own.open.pop_back();
      examiners_[k]->examine(std::move(box), own);
    }
  });
  for (BoxFindings<T>& own : findings) merge(own);
  spend(100 * all_.open.size());

  standing_.margin = std::min(all_.closed_margin, all_.abandoned_margin);
  for (const InputBox<T>& box : all_.open) standing_.margin = std::min(standing_.margin, box.bound);
  if (all_.abandoned >= most_abandoned || (all_.abandoned > 0 && all_.open.empty()))
    standing_.gave_up = Reason::rounding;
}

template <class T>
std::vector<Cell> InputSearch<T>::partition() const {
  std::vector<Cell> cells;
  cells.reserve(all_.cleared.size());
  for (const Box& box : all_.cleared) cells.push_back({.ranges = box, .verdict = Verdict::certified});
  for (const InputBox<T>& box : all_.open) cells.push_back({.ranges = box.ranges});
  return cells;
}

template class InputSearch<float>;
template class InputSearch<double>;

}  // namespace polycert
