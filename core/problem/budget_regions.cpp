#include "problem/budget_regions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/pool.hpp"
#include "problem/stated_number.hpp"

namespace polycert {

BudgetRegion::BudgetRegion(const LocalInput& input, RegionPtr enclosure, NoiseBudget::Kind kind, double amount)
    : enclosure_(std::move(enclosure)), budget_(input, enclosure_->box(), kind, amount) {}

double BallRegion::distance(const std::vector<float>& input) const {
  constexpr Precision float64 = Precision::of<double>();
  const std::vector<double>& origin = budget().origin();
  spend(12 * origin.size());
  double sum = 0;
  for (std::size_t i = 0; i < origin.size(); ++i) {
    const double gap = std::abs(input[i] - origin[i]) + (2 * float64.unit * std::abs(origin[i]));
    sum += noise_.norm == Norm::l1 ? gap : gap * gap;
  }
  const double roundings = static_cast<double>(origin.size()) + 8;
  sum = inflate((sum + (roundings * float64.tiny)) * (1 + float64.gamma(roundings)));
  return noise_.norm == Norm::l1 ? sum : up(std::sqrt(sum));
}

BallRegion::BallRegion(const LocalInput& input, RegionPtr enclosure, BallNoise noise)
    : BudgetRegion(input, std::move(enclosure), noise.norm == Norm::l1 ? NoiseBudget::Kind::l1 : NoiseBudget::Kind::l2,
                   stated(noise.eps).upper),
      noise_(noise),
      spare_(noise.eps - distance(BudgetRegion::centre().input)) {}

/// No float32 point is nearer than the rounded input. A value whose own range holds no float32 does not count.
bool BallRegion::has_witnesses() const {
  if (spare_ > 0) return true;
  const Point rounded = centre();
  double sum = 0;
  for (std::size_t i = 0; i < rounded.input.size(); ++i) {
    const double share = std::abs(rounded.input[i] - budget().origin()[i]) / noise_.eps;
    if (share <= 1) sum += noise_.norm == Norm::l1 ? share : share * share;
  }
  return sum <= 1;
}

Point BallRegion::sample(Random& random) const {
  // Nearly all of a ball's volume is near its surface, and an L1 ball's extremes are sparse.
  std::vector<double> gradient(box().size());
  for (double& slope : gradient) slope = random.uniform(-1, 1);
  std::vector<double> target = budget().furthest_against(gradient);
  const double share = random.uniform(0.5, 1);
  for (std::size_t i = 0; i < target.size(); ++i) target[i] = std::lerp(budget().origin()[i], target[i], share);
  return nearest(target);
}

/// Clips to the box, and draws back toward the input until the rounded point is inside for certain.
Point BallRegion::nearest(std::span<const double> input) const {
  const std::vector<double>& origin = budget().origin();
  const double eps = stated(noise_.eps).lower;
  Point clipped = enclosure().nearest(input);
  const double length = distance(clipped.input);
  if (length <= eps) return clipped;

  std::vector<double> target(origin.size());
  for (const double caution : {0x1p-18, 0x1p-12, 0x1p-6, 0.5}) {
    const double share = std::max(0.0, spare_) * (1 - caution) / length;
    for (std::size_t i = 0; i < origin.size(); ++i) target[i] = origin[i] + (share * (clipped.input[i] - origin[i]));
    Point point = enclosure().nearest(target);
    if (distance(point.input) <= eps) return point;
  }
  return centre();
}

void BallRegion::descend(Point& point, std::span<const double> gradient, double step) const {
  std::vector<double> target = budget().furthest_against(gradient);
  for (std::size_t i = 0; i < target.size(); ++i) {
    target[i] = point.input[i] + (2 * step * (target[i] - budget().origin()[i]));
  }
  point = nearest(target);
}

PixelRegion::PixelRegion(const LocalInput& input, RegionPtr enclosure, PixelNoise noise, std::vector<Index> candidates,
                         Narrow narrow)
    : BudgetRegion(input, std::move(enclosure), NoiseBudget::Kind::pixels, noise.pixels),
      picture_(input.picture.value_or(Picture{})),
      pixels_(std::min(noise.pixels, picture_.pixels())),
      candidates_(std::move(candidates)),
      narrow_(std::move(narrow)) {}

/// Of k + 1 runs of the candidates, any k pixels miss one, so each part leaves out a run.
std::vector<RegionPtr> PixelRegion::split() const {
  // Beyond this, parts shrink too slowly for their number.
  constexpr Index most_pixels = 3;
  if (pixels_ > most_pixels) return {};
  const auto run_start = [this](std::size_t run) {
    return static_cast<std::ptrdiff_t>(run * candidates_.size() / (pixels_ + 1));
  };
  std::vector<RegionPtr> parts;
  for (std::size_t run = 0; run <= pixels_; ++run) {
    std::vector<Index> others = candidates_;
    others.erase(others.begin() + run_start(run), others.begin() + run_start(run + 1));
    spend(100 * box().size());
    parts.push_back(narrow_(std::move(others)));
  }
  return parts;
}

Point PixelRegion::sample(Random& random) const {
  std::vector<double> target = budget().origin();
  for (Index k = 0; k < pixels_; ++k) {
    const Index pixel = random.below(picture_.pixels());
    for (Index channel = 0; channel < picture_.channels; ++channel) {
      // A third of the values lie at each end of the range.
      target[picture_.index(pixel, channel)] = picture_.range.lower + (random.uniform(-1, 2) * picture_.range.width());
    }
  }
  return enclosure().nearest(target);
}

Point PixelRegion::nearest(std::span<const double> input) const {
  spend(30 * input.size());
  const Point wanted = enclosure().nearest(input);
  Point point = centre();
  std::vector<std::pair<double, Index>> changes(picture_.pixels());
  for (Index i = 0; i < point.input.size(); ++i) {
    const Index pixel = picture_.pixel_of(i);
    changes[pixel] = {changes[pixel].first - std::abs(wanted.input[i] - point.input[i]), pixel};
  }
  std::ranges::nth_element(changes, changes.begin() + pixels_);
  for (const auto& [change, pixel] : std::span(changes).first(pixels_)) {
    for (Index channel = 0; channel < picture_.channels; ++channel) {
      const Index i = picture_.index(pixel, channel);
      point.input[i] = wanted.input[i];
    }
  }
  return point;
}

/// A pixel is changed or not, so the small step is taken in a running mean of the gradients.
void PixelRegion::descend(Point& point, std::span<const double> gradient, double step) const {
  std::vector<double> mean = std::move(point.hidden);
  if (mean.empty()) mean.assign(gradient.begin(), gradient.end());
  for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += std::min(1.0, 2 * step) * (gradient[i] - mean[i]);
  point = nearest(budget().furthest_against(mean));
  point.hidden = std::move(mean);
}

}  // namespace polycert
