#include "search/attack.hpp"

#include <algorithm>
#include <utility>

#include "network/flow.hpp"

namespace polycert {
namespace {

constexpr int first_round_length = 20;
constexpr int later_round_length = 60;
constexpr std::size_t most_suggestions = 8;

/// A step as a share of the region's width: long at first, then ever finer.
double step_size(int iteration, int length) {
  const double left = 1 - (static_cast<double>(iteration) / length);
  return (0.3 * left * left * left) + (0.1 / length * left);
}

}  // namespace

template <class T>
Attack<T>::Attack(Task<T> task, std::vector<Clause> clauses)
    : task_(std::move(task)), clauses_(std::move(clauses)), random_(task_.request->options.seed) {}

template <class T>
std::size_t Attack<T>::rounds_per_sweep() const {
  const std::size_t per_round = squads_.size() * Lanes<T>::count;
  return std::clamp<std::size_t>((clauses_.size() + per_round - 1) / per_round, 1, 4);
}

template <class T>
void Attack<T>::aim_at(std::vector<Clause> clauses) {
  clauses_ = std::move(clauses);
  suggested_.clear();
  iteration_ = 0;
}

template <class T>
void Attack<T>::suggest(Point point, std::size_t clause) {
  if (suggested_.size() == most_suggestions) suggested_.erase(suggested_.begin());
  suggested_.push_back({.point = {}, .clause = clause});
  suggested_.back().point = std::move(point);
}

template <class T>
void Attack<T>::begin_round() {
  round_length_ = round_ < rounds_per_sweep() ? first_round_length : later_round_length;
  for (Squad& squad : squads_) {
    for (Runner& runner : squad.runners) {
      if (suggested_.empty()) {
        const bool is_first_try = launched_ < clauses_.size();
        runner = {.point = is_first_try ? task_.region->centre() : task_.region->sample(random_),
                  .clause = launched_++ % clauses_.size()};
      } else {
        runner = std::move(suggested_.back());
        suggested_.pop_back();
      }
    }
  }
}

template <class T>
void Attack<T>::move(Squad& squad, int iteration) const {
  auto& flow = scratch<Flow<T>>();
  const std::span<Lanes<T>> input = flow.start(task_.goal->graph());
  for (std::size_t i = 0; i < input.size(); ++i) {
    std::array<T, Lanes<T>::count> values;
    for (std::size_t lane = 0; lane < values.size(); ++lane) values[lane] = squad.runners[lane].point.input[i];
    input[i] = Lanes<T>::load(values.data());
  }
  flow.forward();
  const auto violations = flow.values(task_.goal->id());
  std::vector<Lanes<T>> weights(violations.size(), T{0});
  std::pair nearest{infinity, std::size_t{0}};
  for (std::size_t lane = 0; lane < Lanes<T>::count; ++lane) {
    const auto violation = [&](Index k) -> double { return violations[k][lane]; };
    nearest = std::min(nearest, {distance_from_holding(task_.goal->unsafe().formula, violation), lane});
    const Clause& clause = clauses_[squad.runners[lane].clause];
    double worst = -infinity;
    for (const Index k : clause) worst = std::max(worst, violation(k));
    // The worst constraint leads; others within its own size of it share the push, which damps zigzags.
    for (const Index k : clause) {
      weights[k].set(lane, static_cast<T>(std::max(0.0, 1 - ((worst - violation(k)) / (std::abs(worst) + 1e-30)))));
    }
  }
  const auto [distance, lane] = nearest;
  if (distance <= 0 && distance < squad.nearest_miss) {
    squad.found.offer(task_.judge().examine(*task_.region, squad.runners[lane].point));
  }
  if (distance > -infinity) squad.nearest_miss = std::min(squad.nearest_miss, distance);

  const auto gradients = flow.backward(weights);
  std::vector<double> gradient(gradients.size());
  for (std::size_t runner = 0; runner < Lanes<T>::count; ++runner) {
    std::ranges::transform(gradients, gradient.begin(), [runner](const Lanes<T>& lanes) { return lanes[runner]; });
    task_.region->descend(squad.runners[runner].point, gradient, step_size(iteration, round_length_));
  }
  spend(100 * (input.size() + violations.size()));
}

template <class T>
std::optional<Witness> Attack<T>::step() {
  if (iteration_ == 0) begin_round();
  double cost = 1;
  for (const Node<T>* node : task_.goal->graph()) cost += 2 * node->cost;
  const int end = std::min(round_length_, iteration_ + static_cast<int>(std::clamp(1e7 / cost, 1.0, 20.0)));
  parallel_for(squads_.size(), [&](std::size_t number) {
    Squad& squad = squads_[number];
    if (iteration_ == 0) squad.nearest_miss = infinity;
    for (int iteration = iteration_; iteration < end; ++iteration) {
      move(squad, iteration);
      if (squad.found.witness && squad.found.witness->is_clear) break;
    }
  });
  iteration_ = end % round_length_;
  if (iteration_ == 0) ++round_;
  Standing found;
  for (const Squad& squad : squads_) found.offer(squad.found.witness);
  return found.witness && (found.witness->is_clear || iteration_ == 0) ? found.witness : std::nullopt;
}

template class Attack<float>;
template class Attack<double>;

}  // namespace polycert
