#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace polycert {

/// Replaces one run of scores with their softmax, or its logarithm.
template <class T>
void apply_softmax(std::span<T> scores, bool logarithm) {
  const double top = std::ranges::max(scores);
  double sum = 0;
  for (const T score : scores) sum += std::exp(score - top);
  for (T& score : scores) score = static_cast<T>(logarithm ? score - top - std::log(sum) : std::exp(score - top) / sum);
}

}  // namespace polycert
