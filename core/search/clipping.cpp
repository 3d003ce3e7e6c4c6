#include "search/clipping.hpp"

#include <algorithm>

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

/// Weights that make the weighted mean's least value high, by multiplicative updates.
std::vector<double> choose_weights(const Box& box, std::span<const LinearBound* const> bounds) {
  constexpr int rounds = 24;
  std::vector<double> spans;
  for (const LinearBound* bound : bounds) {
    double span = 1e-300;
    for (std::size_t i = 0; i < box.size(); ++i) span += std::abs(bound->slopes[i]) * box[i].width();
    spans.push_back(span);
  }
  std::vector<double> weights(bounds.size(), 1);
  std::vector<double> best = weights;
  std::vector<double> values(bounds.size());
  double best_value = -infinity;
  for (int round = 0; round < rounds; ++round) {
    std::ranges::transform(bounds, values.begin(), &LinearBound::constant);
    for (std::size_t i = 0; i < box.size(); ++i) {
      double slope = 0;
      for (std::size_t k = 0; k < bounds.size(); ++k) slope += weights[k] / spans[k] * bounds[k]->slopes[i];
      const double x = slope < 0 ? box[i].upper : box[i].lower;
      for (std::size_t k = 0; k < bounds.size(); ++k) values[k] += bounds[k]->slopes[i] * x;
    }
    double total = 0;
    double mean = 0;
    for (std::size_t k = 0; k < bounds.size(); ++k) {
      total += weights[k];
      mean += weights[k] * values[k] / spans[k];
    }
    mean /= total;
    if (mean > best_value) best = weights;
    best_value = std::max(best_value, mean);
    if (best_value > 0 || best_value < -0.5) break;
    for (std::size_t k = 0; k < bounds.size(); ++k) {
      weights[k] *= 1 + std::clamp(((values[k] / spans[k]) - mean) * 8 / (round + 4), -0.7, 2.0);
    }
    spend(30 + (4 * bounds.size() * (box.size() + 6)));
  }
  for (std::size_t k = 0; k < bounds.size(); ++k) best[k] /= spans[k];
  return best;
}

/// Where every bound is at most the margin, so is any mean of them.
LinearBound weighted_mean(const Box& box, std::span<const LinearBound* const> bounds, std::vector<double> weights) {
  double total = 0;
  for (const double weight : weights) total += weight;
  // Just under a mean, so that rounding cannot make the weights sum to more than one.
  for (double& weight : weights) weight = weight / total * (1 - 0x1p-20);
  LinearBound mean{.slopes = std::vector<double>(box.size())};
  double magnitude = 0;
  double reach = 1;
  for (std::size_t k = 0; k < bounds.size(); ++k) {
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

bool clip(Box& box, std::span<const LinearBound* const> bounds) {
  const auto clip_by_each = [&] {
    return std::ranges::all_of(bounds, [&](const LinearBound* bound) { return clip_by(box, *bound); });
  };
  if (!clip_by_each()) return false;
  if (bounds.size() < 2) return true;
  return clip_by(box, weighted_mean(box, bounds, choose_weights(box, bounds))) && clip_by_each();
}

}  // namespace polycert
