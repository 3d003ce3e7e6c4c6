#include "search/tightening.hpp"

#include <algorithm>
#include <utility>

#include "search/clauses.hpp"

namespace polycert {
namespace {

constexpr Schedule neuron_schedule{.passes = 5, .rate = 0.5, .decay = 0.75};
constexpr Schedule goal_schedule{.passes = 30, .rate = 0.4, .decay = 0.92};
/// A half starts from its parent's numbers, so many splits gain more than many passes.
constexpr Schedule split_schedule{.passes = 2, .rate = 0.25};

constexpr auto is_higher = [](const auto& a, const auto& b) { return a.bound > b.bound; };

}  // namespace

template <class T>
Tightening<T>::Tightening(const Task<T>& task, const Knowledge<T>& known, int splits)
    : task_(task), splits_(splits), propagation_(task.setting()), violations_(known.violations) {
  propagation_.start(task.region->box(), task.region.get(), known.bounds ? &*known.bounds : nullptr);
}

template <class T>
void Tightening<T>::queue_rows() {
  const LayerId id = propagation_.layer();
  rows_.clear();
  next_row_ = 0;
  bends_.extend(bounds(), id + 1);
  if (id == task_.goal->id()) {
    std::vector<bool> is_wanted(violations_.size(), task_.request->options.method == Method::optimized);
    for (const Clause& clause : open_clauses(task_.goal->unsafe().formula, violations_).open) {
      for (const Index k : clause) is_wanted[k] = true;
    }
    for (Index k = 0; k < violations_.size(); ++k) {
      if (is_wanted[k]) rows_.push_back({.layer = id, .neuron = k});
    }
  } else if (propagation_.demand(id) != Demand::none && bends_.size() > 0) {
    std::vector<Index> open;
    list_open(bounds(), id, OpenTest<T>(bounds(), id, propagation_.demand(id)), open);
    for (const Index neuron : open) {
      for (const bool is_upper : {false, true}) rows_.push_back({.layer = id, .neuron = neuron, .is_upper = is_upper});
    }
  }
  panel_cost_ = 0;
  for (LayerId below = 0; below <= id; ++below) panel_cost_ += 10 * bounds().graph[below]->cost;
}

/// A ReLU's row has nothing more to gain once it shows the sign.
template <class T>
double Tightening<T>::target_of(const Row& row) const {
  if (row.layer == task_.goal->id()) return task_.request->options.method == Method::optimized ? infinity : 0;
  const OpenTest<T> is_open(bounds(), row.layer, propagation_.demand(row.layer));
  const Interval range = bounds().layers[row.layer].at(row.neuron);
  return is_open(row.neuron, row.is_upper ? Interval{range.lower, 0} : Interval{0, range.upper}) ? infinity : 0;
}

template <class T>
void Tightening<T>::begin(Batch& batch) const {
  const LayerId id = propagation_.layer();
  const bool is_goal = id == task_.goal->id();
  std::vector<Subproblem<T>> roots;
  for (std::size_t k = batch.first_row; k < std::min(rows_.size(), batch.first_row + Lanes<T>::count); ++k) {
    const Row& row = rows_[k];
    roots.push_back({.terms = {{.neuron = row.neuron, .weight = row.is_upper ? T{-1} : T{1}}},
                     .owner = static_cast<Index>(roots.size()),
                     .target = target_of(row)});
  }
  batch.splits_left = is_goal ? 0 : splits_;
  Brancher<T>(bounds(), bends_, id).bound(roots, is_goal ? goal_schedule : neuron_schedule, batch.splits_left > 0);
  for (Subproblem<T>& root : roots) batch.trees.push_back({.open = {std::move(root)}});
}

/// Splits the lowest subproblem of each row that is still worth it.
template <class T>
void Tightening<T>::deepen(Batch& batch) const {
  const Brancher<T> brancher(bounds(), bends_, propagation_.layer());
  // A neuron's two rows are neighbours. Once either shows the sign, the other hardly matters.
  std::array<bool, Lanes<T>::count / 2> is_settled{};
  for (std::size_t k = 0; k < batch.trees.size(); ++k) is_settled[k / 2] |= batch.trees[k].open.front().is_closed();
  std::vector<Subproblem<T>> halves;
  for (std::size_t k = 0; k < batch.trees.size(); ++k) {
    std::vector<Subproblem<T>>& open = batch.trees[k].open;
    if (is_settled[k / 2] || !open.front().can_split()) continue;
    std::ranges::pop_heap(open, is_higher);
    brancher.split(open.back(), halves);
    open.pop_back();
  }
  batch.splits_left = halves.empty() ? 0 : batch.splits_left - 1;
  for (std::size_t first = 0; first < halves.size(); first += Lanes<T>::count) {
    brancher.bound(std::span(halves).subspan(first, std::min(Lanes<T>::count, halves.size() - first)), split_schedule,
                   batch.splits_left > 0);
  }
  for (Subproblem<T>& half : halves) {
    std::vector<Subproblem<T>>& open = batch.trees[half.owner].open;
    open.push_back(std::move(half));
    std::ranges::push_heap(open, is_higher);
  }
}

template <class T>
void Tightening<T>::apply(const Batch& batch) {
  for (std::size_t k = 0; k < batch.trees.size(); ++k) {
    const Row& row = rows_[batch.first_row + k];
    const double bound = batch.trees[k].open.front().bound;
    if (row.layer == task_.goal->id()) {
      violations_[row.neuron] = std::max(violations_[row.neuron], bound);
    } else {
      const Interval found = row.is_upper ? Interval{-infinity, -bound} : Interval{bound, infinity};
      propagation_.bounds().layers[row.layer].tighten(row.neuron, found);
    }
  }
  next_row_ += batch.trees.size();
}

template <class T>
void Tightening<T>::step() {
  if (next_row_ == rows_.size()) {
    propagation_.step();
    if (!has_failed() && propagation_.is_layer_done()) queue_rows();
    return;
  }
  if (batches_.empty()) {
    for (std::size_t row = next_row_; row < rows_.size() && batches_.size() < tasks_per_step(panel_cost_);
         row += Lanes<T>::count) {
      batches_.push_back({.first_row = row});
    }
  }
  const Ticks before = ticks_spent();
  parallel_for(batches_.size(), [&](std::size_t k) {
    if (batches_[k].trees.empty()) {
      begin(batches_[k]);
    } else if (batches_[k].splits_left > 0) {
      deepen(batches_[k]);
    }
  });
  panel_cost_ =
      std::max(panel_cost_ / 2, static_cast<double>(ticks_spent() - before) / static_cast<double>(batches_.size()));
  if (std::ranges::any_of(batches_, [](const Batch& batch) { return batch.splits_left > 0; })) return;
  for (const Batch& batch : batches_) apply(batch);
  batches_.clear();
}

template class Tightening<float>;
template class Tightening<double>;

}  // namespace polycert
