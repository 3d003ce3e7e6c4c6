#pragma once

#include <memory>
#include <vector>

#include "search/attack.hpp"
#include "search/tightening.hpp"

namespace polycert {

/// Branch and bound on activations' inputs, for each open clause, on the bounds of a finished tightening.
template <class T>
class NeuronSearch {
 public:
  /// Open subproblems suggest starting points to `attack`, which must have the same clauses and outlive it.
  NeuronSearch(const Task<T>& task, std::shared_ptr<const Tightening<T>> tightening, const Clauses& clauses,
               Attack<T>& attack);

  /// One round, whose content does not depend on the number of threads.
  void step();
  [[nodiscard]] const Standing& standing() const { return standing_; }

 private:
  struct Job {
    std::vector<Subproblem<T>> subproblems;
    Schedule schedule;
    std::vector<Point> points;  ///< Where the bounds were reached, if it was asked to look.
    Standing found;
    bool looks = false;
  };

  [[nodiscard]] std::vector<Job> take_jobs();
  void run(Job& job) const;
  void step_jobs();
  void step_leaves();
  void decide(Subproblem<T>& leaf, Standing& found) const;
  void file(Subproblem<T> subproblem);
  Subproblem<T> pop();

  Task<T> task_;
  std::shared_ptr<const Tightening<T>> tightening_;
  Brancher<T> brancher_;
  Attack<T>* attack_;
  std::vector<Subproblem<T>> unbounded_;  ///< One root per clause, until it has been bounded.
  std::vector<Subproblem<T>> heap_;       ///< The lowest bound on top.
  std::vector<Subproblem<T>> stack_;      ///< Once the heap is full, the search goes depth first.
  std::vector<Subproblem<T>> leaves_;     ///< With nothing to split, and waiting to be decided.
  std::size_t capacity_;
  double closed_margin_;
  double abandoned_margin_ = infinity;
  std::size_t abandoned_ = 0;
  double job_cost_ = 1e9;
  Standing standing_;
};

}  // namespace polycert
