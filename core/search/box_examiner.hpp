#pragma once

#include <memory>
#include <vector>

#include "domains/substitution.hpp"
#include "search/clauses.hpp"
#include "search/clipping.hpp"
#include "search/input_choice.hpp"
#include "search/task.hpp"

namespace polycert {

/// A box of what the model is given, with what is known there. Its ends are values of T.
template <class T>
struct InputBox {
  Box ranges;
  std::vector<Index> clauses;  ///< Those still open.
  std::shared_ptr<const Snapshot<T>> known;
  double bound = -infinity;
  double share = 1;
  int depth = 0;
};

/// What became of some boxes.
template <class T>
struct BoxFindings {
  std::vector<InputBox<T>> open;
  Standing standing;                   ///< `margin` is not used.
  double closed_margin = infinity;     ///< Of all that was ruled out.
  double abandoned_margin = infinity;  ///< Of boxes that rounding keeps open at any size.
  std::size_t abandoned = 0;
  std::vector<Box> cleared;  ///< Certified boxes, if the report has detail.
};

/// Bounds one box, shrinks it by the linear bounds found, tests it for a witness and halves it.
template <class T>
class BoxExaminer {
 public:
  /// `task` and `clauses` must outlive it.
  BoxExaminer(const Task<T>& task, const std::vector<Clause>& clauses);

  void examine(InputBox<T> box, BoxFindings<T>& findings);

 private:
  bool bound_constraints(const InputBox<T>& box);
  void bound_panel(std::span<const Index> constraints);
  void drop_closed_clauses(InputBox<T>& box, BoxFindings<T>& findings);
  bool is_lost_to_rounding(const InputBox<T>& box);
  std::optional<Index> probe(const InputBox<T>& box, Standing& standing);

  const Task<T>* task_;
  const std::vector<Clause>* clauses_;
  Propagation<T> propagation_;
  std::vector<Index> constraints_;
  std::vector<double> violations_;
  std::vector<LinearBound> linear_;
  std::vector<Index> last_panel_;
  InputChooser<T> chooser_;
};

}  // namespace polycert
