#pragma once

#include <array>
#include <deque>
#include <memory>

#include "search/part.hpp"

namespace polycert {

/// All parts of a query that are still open, and the sum of those that are not.
template <class T>
class Agenda {
 public:
  /// `model` and `query` must outlive it.
  Agenda(const Model& model, const Query& query, Options options);

  /// Works on the parts of the cheapest stage that has any.
  void step();
  [[nodiscard]] bool is_finished() const;
  [[nodiscard]] bool has_bounded_every_case() const { return unbounded_cases_ == 0; }
  [[nodiscard]] Report report() const;

 private:
  using Stage = Part<T>::Stage;
  using Queue = std::deque<std::unique_ptr<Part<T>>>;

  void work_on(Queue& queue, Stage stage);
  void record_first_pass(const Part<T>& part);
  void file(std::unique_ptr<Part<T>> part);

  Request<T> request_;
  std::array<Queue, 3> queues_;  ///< By stage.
  std::array<double, 3> part_cost_{1e9, 1e9, 1e9};
  bool has_begun_ = false;
  std::size_t unbounded_cases_ = 0;
  bool maps_ = false;  ///< Whether bounding goes on after a witness.

  Standing closed_{.margin = infinity};  ///< Of the parts that are done.
  Box outputs_;
  bool has_outputs_ = true;
  Report first_case_;  ///< What the report takes from the first case's pass.
  std::vector<Cell> cells_;
};

}  // namespace polycert
