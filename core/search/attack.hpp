#pragma once

#include <array>
#include <vector>

#include "numeric/lanes.hpp"
#include "search/clauses.hpp"
#include "search/task.hpp"

namespace polycert {

/// Projected gradient descent with restarts (Madry et al., ICLR 2018), one point per lane. Each lane
/// aims at one clause, and pushes on the constraints of it that do not hold yet.
template <class T>
class Attack {
 public:
  Attack(Task<T> task, std::vector<Clause> clauses);

  /// Begins a new round, on other clauses.
  void aim_at(std::vector<Clause> clauses);
  /// Has the next round start a lane from `point`, such as the corner that a bound points to.
  void suggest(Point point, std::size_t clause);
  /// Moves all points on by a few steps. A witness comes at once if it is clear of rounding, and
  /// otherwise when the round has failed to find a better one.
  std::optional<Witness> step();
  [[nodiscard]] std::size_t rounds_done() const { return round_; }
  /// How many rounds aim at every clause, or at the most promising of very many.
  [[nodiscard]] std::size_t rounds_per_sweep() const;

 private:
  struct Runner {
    Point point;
    std::size_t clause = 0;
  };
  struct Squad {
    std::array<Runner, Lanes<T>::count> runners;
    Standing found;
    double nearest_miss = infinity;
  };

  void begin_round();
  void move(Squad& squad, int iteration) const;

  Task<T> task_;
  std::vector<Clause> clauses_;
  Random random_;
  std::array<Squad, 2> squads_;
  std::vector<Runner> suggested_;
  std::size_t round_ = 0;
  std::size_t launched_ = 0;
  int iteration_ = 0;
  int round_length_ = 0;
};

}  // namespace polycert
