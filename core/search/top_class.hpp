#pragma once

#include <memory>
#include <optional>

#include "network/network.hpp"
#include "problem/query.hpp"

namespace polycert {

/// A property of Softmax or LogSoftmax outputs that says one class stays above all others.
///
/// Bounding each share by itself would lose most such proofs. But if that class leads every score by a
/// small gap, it has at least 1/n of the total, far from saturating, and leads every output too.
class TopClass {
 public:
  /// Nothing unless every case of `query` has that form.
  static std::optional<TopClass> recognise(const Network& network, const Query& query);

  /// The same comparisons, of scores and with the gap.
  [[nodiscard]] std::shared_ptr<const UnsafeSet> on_scores(const UnsafeSet& unsafe) const;
  /// Turns the margin of `on_scores` into one for the outputs, of the same sign.
  [[nodiscard]] double margin_of_outputs(double margin) const;

 private:
  TopClass(Index classes, bool logarithm);

  double classes_;
  bool logarithm_;
  double allowance_;  ///< On a difference of two outputs.
  double gap_;
};

}  // namespace polycert
