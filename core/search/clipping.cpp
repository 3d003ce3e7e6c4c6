#include "search/clipping.hpp"

#include <algorithm>
#include <numeric>

#include "numeric/pool.hpp"

namespace polycert {
namespace {

constexpr Precision own = Precision::of<double>();

/// From an input's best end, the bound rises by |slope| per unit, and may rise only by its room.
bool clip_by(Box& box, const LinearBound& bound) {
  const double room = add_up(clipping_margin, -lowest_on(bound, box));
  if (room < 0) return false;
  for (std::size_t i = 0; i < box.size(); ++i) {
    const double slope = bound.slopes[i];
    const double reach = up(room / std::abs(slope));
    if (!(reach < box[i].width())) continue;
    if (slope > 0) box[i].upper = std::min(box[i].upper, add_up(box[i].lower, reach));
    if (slope < 0) box[i].lower = std::max(box[i].lower, add_down(box[i].upper, -reach));
  }
  return true;
}

/// Where every bound is at most the margin, so is any mean of them.
LinearBound weighted_mean(const Box& box, std::span<const LinearBound* const> bounds, std::span<const double> weights) {
  LinearBound mean{.slopes = std::vector<double>(box.size())};
  double magnitude = 0;
  double reach = 1;
  for (std::size_t k = 0; k < bounds.size(); ++k) {
    if (weights[k] == 0) continue;
    mean.constant += weights[k] * bounds[k]->constant;
    magnitude += std::abs(weights[k] * bounds[k]->constant);
    for (std::size_t i = 0; i < box.size(); ++i) {
      mean.slopes[i] += weights[k] * bounds[k]->slopes[i];
      magnitude += std::abs(weights[k] * bounds[k]->slopes[i]) * box[i].magnitude();
      reach += box[i].magnitude();
    }
  }
  const double error = (2 * own.gamma(static_cast<double>(bounds.size()) + 1) * magnitude) + (own.tiny * reach);
  mean.constant = add_down(mean.constant, -error);
  return mean;
}

}  // namespace

double lowest_on(const LinearBound& bound, const Box& box) {
  double sum = bound.constant;
  double magnitude = std::abs(sum);
  for (std::size_t i = 0; i < box.size(); ++i) {
    const double term = bound.slopes[i] * (bound.slopes[i] < 0 ? box[i].upper : box[i].lower);
    sum += term;
    magnitude += std::abs(term);
  }
  spend(30 + (20 * box.size()));
  const double lowest = add_down(sum, -((2 * own.gamma(static_cast<double>(box.size()) + 1) * magnitude) + own.tiny));
  return std::abs(lowest) < infinity ? lowest : -infinity;
}

bool clip(Box& box, std::span<const LinearBound* const> bounds, int steps) {
  const auto clip_by_each = [&] {
    return std::ranges::all_of(bounds, [&](const LinearBound* bound) { return clip_by(box, *bound); });
  };
  if (!clip_by_each()) return false;
  if (bounds.size() < 2) return true;
  std::vector<double> weights = seek_feasible(box, bounds, steps).weights;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!(total > 0 && total < infinity)) return true;
  // Just under a mean, so that rounding cannot make the weights sum to more than one.
  for (double& weight : weights) weight = weight / total * (1 - 0x1p-20);
  return clip_by(box, weighted_mean(box, bounds, weights)) && clip_by_each();
}

}  // namespace polycert
