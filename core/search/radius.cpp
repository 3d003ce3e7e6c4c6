#include "search/radius.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace polycert {
namespace {

/// The bracket is done when its ends agree to this share.
constexpr double precision = 1e-3;
/// Sizes below this share of the first guess are not told from zero.
constexpr double negligible = 1e-7;
/// A first guess where the region was stated without a size.
constexpr double default_share = 0.01;
constexpr double size_growth = 4;
/// Before the budget grows, the gaps beside the band are narrowed to this share of the bracket.
constexpr double gap_share = 0.125;
constexpr double budget_growth = 4;
/// The first budget is a multiple of the work that size zero took, within limits.
constexpr double first_budget_factor = 16;
constexpr Work least_budget = 100;
constexpr Work most_first_budget = 10'000;
/// Charged for making a probe, so that every step costs something.
constexpr Work probe_overhead = 0.125;

/// The number with the fewest decimal digits that is within `tolerance` of `size`. People read these.
double rounded(double size, double tolerance) {
  double scale = 1;
  for (int digits = 0; digits <= 22; ++digits, scale *= 10) {
    const double candidate = std::round(size * scale) / scale;
    if (std::abs(candidate - size) <= tolerance) return candidate;
  }
  return size;
}

double first_guess(const Sizes& sizes) {
  if (sizes.stated > 0) return std::min(sizes.stated, sizes.largest);
  return sizes.whole ? 1 : default_share * std::min(sizes.largest, 1.0);
}

}  // namespace

RadiusSearch::RadiusSearch(std::shared_ptr<const Model> model, LocalInput input, RegionSpec spec,
                           std::shared_ptr<const UnsafeSet> unsafe, bool on_scores, Options options)
    : model_(std::move(model)),
      input_(std::move(input)),
      spec_(std::move(spec)),
      unsafe_(std::move(unsafe)),
      on_scores_(on_scores),
      options_(options),
      sizes_(sizes_of(input_, spec_)),
      // Only `complete` can work without end.
      budget_(options.method == Method::complete ? most_first_budget : infinity) {
  options_.maps_parameters = false;
  start_probe();
}

void RadiusSearch::advance(Work total) {
  while (!finished_ && work() < total) {
    if (!probe_) start_probe();
    // One step at a time: `total - spent_` would round, and so depend on how the calls were sliced.
    probe_->advance(up(probe_->work()));
    if (probe_->finished() || probe_->work() >= budget_) end_probe();
  }
}

Work RadiusSearch::work() const { return spent_ + (probe_ ? probe_->work() : 0); }

Report RadiusSearch::report() const {
  Report report = best_ ? *best_ : probe_->report();
  if (!best_) return report;
  report.counterexample = counterexample_;
  report.work = work();
  report.subproblems = subproblems_;
  const double upper = bracket_.falsified.value_or(sizes_.largest);
  report.settled = finished_ ? 1 : bracket_.certified.value_or(0) / upper;
  return report;
}

void RadiusSearch::start_probe() {
  Query query = local_query(input_, with_size(input_, spec_, size_), unsafe_, on_scores_);
  probe_ = std::make_unique<Analysis>(model_, std::move(query), options_);
}

void RadiusSearch::end_probe() {
  Report report = probe_->report();
  const bool for_good = probe_->finished();
  spent_ += probe_->work() + probe_overhead;
  probe_.reset();
  subproblems_ += report.subproblems;
  if (!best_ && options_.method == Method::complete) {
    budget_ = std::clamp(first_budget_factor * report.work, least_budget, most_first_budget);
  }

  if (report.verdict == Verdict::certified) {
    bracket_.certified = size_;
    std::erase_if(band_, [&](Undecided other) { return other.size <= size_; });
  } else if (report.verdict == Verdict::falsified) {
    bracket_.falsified = size_;
    counterexample_ = report.counterexample;
    std::erase_if(band_, [&](Undecided other) { return other.size >= size_; });
  } else {
    band_.insert(std::ranges::upper_bound(band_, size_, {}, &Undecided::size), {size_, for_good});
  }
  if (size_ == 0 || report.verdict == Verdict::certified) best_ = std::move(report);

  std::optional<double> next = next_size();
  if (!next && std::erase_if(band_, [](Undecided other) { return !other.for_good; }) > 0) {
    budget_ *= budget_growth;
    next = next_size();
  }
  finished_ = !next;
  size_ = next.value_or(size_);
}

std::optional<double> RadiusSearch::next_size() const {
  if (bracket_.falsified == 0) return std::nullopt;
  if (!bracket_.certified && (band_.empty() || band_.front().size > 0)) return 0;
  const double certified = bracket_.certified.value_or(0);
  if (bracket_.falsified && *bracket_.falsified - certified <= precision * certified) return std::nullopt;
  if (band_.empty()) return above(certified, 0);

  const bool will_retry = !std::ranges::all_of(band_, &Undecided::for_good);
  const double extent = std::min(bracket_.falsified.value_or(band_.back().size), 2 * band_.front().size) - certified;
  const double close_enough = will_retry ? gap_share * extent : 0;
  if (const auto size = between(certified, band_.front().size, close_enough)) return size;
  // The other methods do not look for counterexamples.
  if (options_.method != Method::complete) return std::nullopt;
  return above(band_.back().size, will_retry ? gap_share * (band_.back().size - certified) : 0);
}

/// A size to try above `size` and below any that is falsified.
std::optional<double> RadiusSearch::above(double size, double close_enough) const {
  if (bracket_.falsified) return between(size, *bracket_.falsified, close_enough);
  if (size >= sizes_.largest) return std::nullopt;
  return size == 0 ? first_guess(sizes_) : std::min(size * size_growth, sizes_.largest);
}

std::optional<double> RadiusSearch::between(double lower, double upper, double close_enough) const {
  const double gap = upper - lower;
  if (sizes_.whole) return gap > 1 ? std::optional(std::floor(lower + (gap / 2))) : std::nullopt;
  // Half the precision, as there may be a gap on either side of a size that can never be decided.
  if (gap <= std::max({close_enough, precision / 2 * lower, negligible * std::min(first_guess(sizes_), 1.0)})) {
    return std::nullopt;
  }
  const double step = gap / (lower == 0 ? size_growth : 2);
  return rounded(lower + step, step / 5);
}

}  // namespace polycert
