#pragma once

#include <vector>

#include "search/branching.hpp"
#include "search/task.hpp"

namespace polycert {

/// A DeepPoly pass in which each open neuron's rows also get slopes of their own, layer after layer.
///
/// Optimising each row for itself approaches its linear programme, which is all that optimising them
/// jointly could reach, at a fraction of the cost. With `splits` above zero, each row then gets a small
/// branch and bound too, which goes beyond any single-neuron relaxation.
template <class T>
class Tightening {
 public:
  /// `known` is the starting point, so the result is never looser. It must outlive the pass.
  Tightening(const Task<T>& task, const Knowledge<T>& known, int splits);

  void step();
  [[nodiscard]] bool is_done() const { return propagation_.is_done() && next_row_ == rows_.size(); }
  [[nodiscard]] bool has_failed() const { return propagation_.has_failed(); }

  [[nodiscard]] const Bounds<T>& bounds() const { return propagation_.bounds(); }
  [[nodiscard]] const Bends<T>& bends() const { return bends_; }
  [[nodiscard]] Knowledge<T> knowledge() const { return {violations_, propagation_.snapshot()}; }

 private:
  /// A row's subproblems, the lowest bound on top.
  struct Tree {
    std::vector<Subproblem<T>> open;
  };
  /// Rows that share a panel, and how far they have got.
  struct Batch {
    std::size_t first_row = 0;
    std::vector<Tree> trees;
    int splits_left = 0;
  };

  void queue_rows();
  void begin(Batch& batch) const;
  void deepen(Batch& batch) const;
  void apply(const Batch& batch);
  [[nodiscard]] double target_of(const Row& row) const;

  Task<T> task_;
  int splits_;
  Propagation<T> propagation_;
  Bends<T> bends_;
  std::vector<double> violations_;
  std::vector<Row> rows_;
  std::size_t next_row_ = 0;    ///< The first that is not finished.
  std::vector<Batch> batches_;  ///< Those under way.
  double panel_cost_ = 0;
};

}  // namespace polycert
