#include "search/neuron_search.hpp"

#include <algorithm>
#include <utility>

namespace polycert {
namespace {

constexpr std::size_t heap_bytes = 200'000'000;
constexpr std::size_t most_jobs = 32;
/// In one step, since each may take as long as a job.
constexpr std::size_t most_leaves = 4;
constexpr std::size_t most_abandoned = 64;

constexpr Schedule split_schedule{.passes = 4, .rate = 0.2, .decay = 0.85};
constexpr Schedule root_schedule{.passes = 40, .rate = 0.4, .decay = 0.9};
/// For a subproblem with nothing to split that its linear bounds do not decide, as on a ball.
constexpr Schedule last_schedule{.passes = 1000, .rate = 0.4, .decay = 0.99};
constexpr double leaf_ticks = 1e7;

/// Whether splitting activations can make the layer exactly linear.
template <class T>
bool is_piecewise_linear(const Node<T>* node) {
  const auto* elementwise = node->template as<Elementwise>();
  if (elementwise != nullptr) return std::ranges::all_of(elementwise->functions, &Activation::is_piecewise_linear);
  return node->template as<Affine>() || node->template as<Input>();
}

constexpr auto is_higher = [](const auto& a, const auto& b) { return a.bound > b.bound; };

}  // namespace

template <class T>
NeuronSearch<T>::NeuronSearch(const Task<T>& task, std::shared_ptr<const Tightening<T>> tightening,
                              const Clauses& clauses, Attack<T>& attack)
    : task_(task),
      tightening_(std::move(tightening)),
      brancher_(tightening_->bounds(), tightening_->bends(), task.goal->id()),
      attack_(&attack),
      capacity_(heap_bytes / (tightening_->bends().size() + 1500)),
      closed_margin_(clauses.closed_margin) {
  const std::vector<double> violations = tightening_->knowledge().violations;
  for (const Clause& clause : clauses.open) {
    Subproblem<T>& root = unbounded_.emplace_back();
    root.owner = static_cast<Index>(unbounded_.size() - 1);
    root.share = 1 / static_cast<double>(clauses.open.size());
    for (const Index k : clause) {
      root.terms.push_back({.neuron = k, .weight = 1 / static_cast<T>(clause.size())});
      root.bound = std::max(root.bound, violations[k]);
    }
    if (clause.empty()) standing_.gave_up = Reason::imprecise;
  }
}

template <class T>
Subproblem<T> NeuronSearch<T>::pop() {
  std::vector<Subproblem<T>>& from = stack_.empty() ? heap_ : stack_;
  if (stack_.empty()) std::ranges::pop_heap(heap_, is_higher);
  Subproblem<T> subproblem = std::move(from.back());
  from.pop_back();
  return subproblem;
}

template <class T>
auto NeuronSearch<T>::take_jobs() -> std::vector<Job> {
  const std::size_t wanted = std::min(most_jobs, tasks_per_step(job_cost_));
  std::vector<Job> jobs;
  while (jobs.size() < wanted && !unbounded_.empty()) {
    Job& job = jobs.emplace_back();
    job.schedule = root_schedule;
    job.looks = true;
    while (job.subproblems.size() < Lanes<T>::count && !unbounded_.empty()) {
      job.subproblems.push_back(std::move(unbounded_.back()));
      unbounded_.pop_back();
    }
  }
  while (jobs.size() < wanted && !(heap_.empty() && stack_.empty())) {
    Job& job = jobs.emplace_back();
    job.schedule = split_schedule;
    while (job.subproblems.size() < Lanes<T>::count && !(heap_.empty() && stack_.empty())) {
      brancher_.split(pop(), job.subproblems);
    }
  }
  if (!jobs.empty()) jobs.front().looks = true;
  return jobs;
}

template <class T>
void NeuronSearch<T>::run(Job& job) const {
  std::vector<std::vector<double>> corners;
  brancher_.bound(job.subproblems, job.schedule, true, job.looks ? &corners : nullptr);
  for (std::size_t lane = 0; lane < std::min(corners.size(), job.subproblems.size()); ++lane) {
    job.points.push_back(task_.region->nearest(corners[lane]));
    if (!job.subproblems[lane].is_closed()) job.found.offer(task_.judge().examine(*task_.region, job.points.back()));
  }
}

/// With nothing left to split, a subproblem is a linear programme.
template <class T>
void NeuronSearch<T>::decide(Subproblem<T>& leaf, Standing& found) const {
  const std::vector<LinearBound> limits = brancher_.linearise(leaf);
  std::vector<const LinearBound*> list;
  list.reserve(limits.size());
  for (const LinearBound& limit : limits) list.push_back(&limit);
  const LayerBounds<T>& input = tightening_->bounds().layers[0];
  Box box;
  for (Index i = 0; i < input.lower.size(); ++i) box.push_back(input.at(i));
  const auto steps =
      static_cast<int>(std::clamp(leaf_ticks / static_cast<double>(4 * list.size() * box.size()), 50.0, 2e4));
  if (!clip(box, list, steps)) {
    leaf.bound = clipping_margin;
    return;
  }
  for (const double depth : {1e-2, 1e-4, 1e-6, 0.0}) {
    found.offer(
        task_.judge().examine(*task_.region, task_.region->nearest(seek_feasible(box, list, steps, depth).point)));
    if (found.witness) return;
  }
  brancher_.bound({&leaf, 1}, last_schedule, false);
}

template <class T>
void NeuronSearch<T>::file(Subproblem<T> subproblem) {
  if (subproblem.is_closed()) {
    closed_margin_ = std::min(closed_margin_, subproblem.bound);
    standing_.settled += subproblem.share;
  } else if (subproblem.can_split() && heap_.size() < capacity_ && stack_.empty()) {
    heap_.push_back(std::move(subproblem));
    std::ranges::push_heap(heap_, is_higher);
  } else if (subproblem.can_split()) {
    stack_.push_back(std::move(subproblem));
  } else {
    abandoned_margin_ = std::min(abandoned_margin_, subproblem.bound);
    ++abandoned_;
  }
}

template <class T>
void NeuronSearch<T>::step_leaves() {
  const std::span batch = std::span(leaves_).last(std::min(leaves_.size(), most_leaves));
  std::vector<Standing> found(batch.size());
  parallel_for(batch.size(), [&](std::size_t k) { decide(batch[k], found[k]); });
  for (std::size_t k = 0; k < batch.size(); ++k) {
    standing_.offer(std::move(found[k].witness));
    file(std::move(batch[k]));
  }
  leaves_.resize(leaves_.size() - batch.size());
}

template <class T>
void NeuronSearch<T>::step_jobs() {
  std::vector<Job> jobs = take_jobs();
  const Ticks before = ticks_spent();
  parallel_for(jobs.size(), [&](std::size_t k) { run(jobs[k]); });
  job_cost_ = static_cast<double>(ticks_spent() - before + 1) / static_cast<double>(jobs.size() + 1);
  for (Job& job : jobs) {
    standing_.offer(std::move(job.found.witness));
    standing_.subproblems += job.subproblems.size();
    for (std::size_t lane = 0; lane < job.subproblems.size(); ++lane) {
      Subproblem<T>& subproblem = job.subproblems[lane];
      if (lane < job.points.size() && !subproblem.is_closed())
        attack_->suggest(std::move(job.points[lane]), subproblem.owner);
      if (subproblem.is_closed() || subproblem.can_split()) {
        file(std::move(subproblem));
      } else {
        leaves_.push_back(std::move(subproblem));
      }
    }
  }
}

template <class T>
void NeuronSearch<T>::step() {
  if (leaves_.empty()) {
    step_jobs();
  } else {
    step_leaves();
  }
  double margin = std::min(closed_margin_, abandoned_margin_);
  if (!heap_.empty()) margin = std::min(margin, heap_.front().bound);
  for (const auto* list : {&stack_, &unbounded_, &leaves_}) {
    for (const Subproblem<T>& subproblem : *list) margin = std::min(margin, subproblem.bound);
  }
  standing_.margin = margin;
  const bool is_exhausted = heap_.empty() && stack_.empty() && unbounded_.empty() && leaves_.empty();
  if (abandoned_ >= most_abandoned || (abandoned_ > 0 && is_exhausted)) {
    const bool leaves_are_exact = (task_.region->is_box() || tightening_->bends().size() == 0) &&
                                  std::ranges::all_of(task_.goal->graph(), is_piecewise_linear<T>);
    standing_.gave_up = leaves_are_exact ? Reason::rounding : Reason::imprecise;
  }
}

template class NeuronSearch<float>;
template class NeuronSearch<double>;

}  // namespace polycert
