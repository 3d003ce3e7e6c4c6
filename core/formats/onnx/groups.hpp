#pragma once

#include "formats/onnx/builder.hpp"

// Sums, means and maxima over groups of elements: pooling and reductions.

namespace polycert::onnx {

/// For each element of a result, some elements of a tensor.
struct Groups {
  Shape shape;
  std::vector<Index> starts{0};  ///< One per element of the result, and the end.
  std::vector<Index> members{};

  /// The runs of equal length into which `size` elements divide, one for each element of `shape`.
  static Groups runs(Shape shape, Index size);

  [[nodiscard]] Index count() const { return static_cast<Index>(starts.size() - 1); }
  [[nodiscard]] std::span<const Index> operator[](Index group) const {
    return std::span(members).subspan(starts[group], starts[group + 1] - starts[group]);
  }
  void end_group() { starts.push_back(static_cast<Index>(members.size())); }
};

Tensor sum_over(Builder& builder, const Tensor& x, const Groups& groups);
Tensor mean_over(Builder& builder, const Tensor& x, const Groups& groups);
/// Each group's sum over `divisor(group)`.
Tensor divided_sums(Builder& builder, const Tensor& x, const Groups& groups,
                    const std::function<Index(Index)>& divisor);
/// Zero, give or take how far a runtime's variance of each group may be from the mean square of its deviations.
Tensor variance_doubt(Builder& builder, const Tensor& x, const Groups& groups);
Tensor maximum_over(Builder& builder, const Tensor& x, const Groups& groups);
Tensor minimum_over(Builder& builder, const Tensor& x, const Groups& groups);

/// A constant's groups, each put through `reduce`.
Tensor fold_over(const Tensor& x, const Groups& groups,
                 const std::function<Number(std::span<const Number>, Index group)>& reduce);

}  // namespace polycert::onnx
