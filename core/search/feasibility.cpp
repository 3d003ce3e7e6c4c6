#include "search/feasibility.hpp"

#include <algorithm>
#include <numeric>

#include "numeric/pool.hpp"

namespace polycert {
namespace {

/// The bounds over the box mapped to [-1, 1] in each input, each scaled to unit length.
class System {
 public:
  System(const Box& box, std::span<const LinearBound* const> bounds, double depth)
      : inputs_(box.size()), rows_(bounds.size() * box.size()), scales_(bounds.size()), constants_(bounds.size()) {
    for (std::size_t k = 0; k < bounds.size(); ++k) {
      double length = 0;
      double at_centre = bounds[k]->constant;
      for (std::size_t i = 0; i < inputs_; ++i) {
        row(k)[i] = bounds[k]->slopes[i] * box[i].width() / 2;
        length += row(k)[i] * row(k)[i];
        at_centre += bounds[k]->slopes[i] * box[i].middle();
      }
      const bool is_usable = length > 0 && std::isfinite(length + at_centre);
      scales_[k] = is_usable ? 1 / std::sqrt(length) : 0;
      constants_[k] = is_usable ? (at_centre * scales_[k]) + depth : 0;
      for (double& entry : row(k)) entry = is_usable ? entry * scales_[k] : 0;
    }
  }

  /// Fills in the excesses at `y` and their gradient. Returns the least of Σ excess · bound on the box.
  double evaluate(std::span<const double> y, std::span<double> excesses, std::span<double> gradient) {
    std::ranges::fill(gradient, 0);
    double least = 0;
    for (std::size_t k = 0; k < excesses.size(); ++k) {
      excesses[k] = std::max(0.0, std::inner_product(y.begin(), y.end(), row(k).begin(), constants_[k]));
      if (excesses[k] == 0) continue;
      least += excesses[k] * constants_[k];
      for (std::size_t i = 0; i < inputs_; ++i) gradient[i] += excesses[k] * row(k)[i];
    }
    for (const double slope : gradient) least -= std::abs(slope);
    spend(40 + (4 * rows_.size()) + (8 * inputs_));
    return least;
  }

  [[nodiscard]] double scale(std::size_t k) const { return scales_[k]; }

 private:
  std::span<double> row(std::size_t k) { return std::span(rows_).subspan(k * inputs_, inputs_); }

  std::size_t inputs_;
  std::vector<double> rows_;
  std::vector<double> scales_;
  std::vector<double> constants_;
};

}  // namespace

Feasibility seek_feasible(const Box& box, std::span<const LinearBound* const> bounds, int steps, double depth) {
  System system(box, bounds, depth);
  Feasibility result{.point = std::vector<double>(box.size()), .weights = std::vector<double>(bounds.size())};
  std::vector<double>& y = result.point;
  std::vector<double> ahead = y;
  std::vector<double> gradient = y;
  // Rows of unit length make their number a bound on the curvature.
  const double rate = 1 / static_cast<double>(bounds.size());
  for (int step = 0, run = 0; step < steps; ++step, ++run) {
    const double least = system.evaluate(ahead, result.weights, gradient);
    const double squares =
        std::inner_product(result.weights.begin(), result.weights.end(), result.weights.begin(), 0.0);
    // At the minimum the two are equal; half of it leaves the certificate room for rounding.
    if (least > squares / 2) break;
    double uphill = 0;
    double moved = 0;
    const double momentum = run / (run + 3.0);
    for (std::size_t i = 0; i < y.size(); ++i) {
      const double next = std::clamp(ahead[i] - (rate * gradient[i]), -1.0, 1.0);
      uphill += (ahead[i] - next) * (next - y[i]);
      moved += std::abs(next - y[i]);
      ahead[i] = next + (momentum * (next - y[i]));
      y[i] = next;
    }
    if (moved == 0) break;
    if (uphill > 0) run = -1;
  }
  for (std::size_t i = 0; i < y.size(); ++i) y[i] = box[i].middle() + (y[i] * box[i].width() / 2);
  for (std::size_t k = 0; k < bounds.size(); ++k) result.weights[k] *= system.scale(k);
  return result;
}

}  // namespace polycert
