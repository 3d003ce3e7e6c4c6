#pragma once

#include <memory>
#include <vector>

#include "search/box_examiner.hpp"

namespace polycert {

/// Branch and bound on the inputs of a box region, for when there are few of them.
template <class T>
class InputSearch {
 public:
  InputSearch(Task<T> task, const Knowledge<T>& known);

  /// One round: a few boxes are each searched depth first for a fixed amount of work.
  void step();
  [[nodiscard]] const Standing& standing() const { return standing_; }
  /// Certified and open boxes. Past a limit, further certified ones are left out.
  [[nodiscard]] std::vector<Cell> partition() const;

 private:
  void merge(BoxFindings<T>& findings);

  Task<T> task_;
  Clauses clauses_;
  std::vector<std::unique_ptr<BoxExaminer<T>>> examiners_;  ///< One per task of a round, kept for its buffers.
  BoxFindings<T> all_;
  Standing standing_;
};

}  // namespace polycert
