#include "problem/transforms/planes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace polycert {
namespace {

constexpr Precision float64 = Precision::of<double>();

// Rows are padded to one of these lengths, so that the sum over rows is unrolled into whole vectors.
constexpr std::size_t short_row = 4;
constexpr std::size_t long_row = 10;

}  // namespace

Planes::Planes(const Box& box, std::size_t parameters)
    : parameters_(parameters),
      stride_(first_slope + parameters <= short_row ? short_row : long_row),
      rows_(2 * box.size() * stride_) {
  for (std::size_t i = 0; i < box.size(); ++i) {
    std::ranges::fill(floor(i, false).first(first_slope), box[i].lower);
    std::ranges::fill(floor(i, true).first(first_slope), -box[i].upper);
  }
}

void Planes::finish() {
  double largest = 0;
  for (std::size_t start = 0; start < rows_.size(); start += stride_) {
    const std::span row = std::span(rows_).subspan(start, stride_);
    if (!(row[constant] > row[least])) {
      row[constant] = row[least];
      std::ranges::fill(row.subspan(first_slope), 0);
    }
    double sum = 0;
    for (const double entry : row) sum += std::abs(entry);
    largest = std::max(largest, sum);
  }
  magnitude_ = inflate(largest);
}

Box Planes::box() const {
  Box box(size());
  for (std::size_t i = 0; i < box.size(); ++i) box[i] = {floor(i, false)[least], 0 - floor(i, true)[least]};
  return box;
}

double Planes::lowest(LinearForm form, std::span<double> where) const {
  return stride_ == short_row ? lowest_with<short_row>(form, where) : lowest_with<long_row>(form, where);
}

template <std::size_t Stride>
double Planes::lowest_with(LinearForm form, std::span<double> where) const {
  std::array<double, Stride> sums{};
  double weight = 0;
  for (std::size_t k = 0; k < form.inputs.size(); ++k) {
    const double rate = std::abs(form.coefficients[k]);
    const std::size_t row = ((2 * std::size_t{form.inputs[k]}) + (form.coefficients[k] < 0 ? 1 : 0)) * Stride;
    for (std::size_t lane = 0; lane < Stride; ++lane) sums[lane] += rate * rows_[row + lane];
    weight += rate;
  }
  double tilted = sums[constant];
  for (std::size_t lane = first_slope; lane < Stride; ++lane) tilted -= std::abs(sums[lane]);
  const bool level = sums[least] > tilted;

  for (std::size_t k = 0; k < where.size(); ++k) {
    const bool negated = form.coefficients[k] < 0;
    const std::span row = floor(form.inputs[k], negated);
    double value = row[level ? least : constant];
    for (std::size_t lane = first_slope; !level && lane < row.size(); ++lane) {
      value += sums[lane] < 0 ? row[lane] : -row[lane];
    }
    where[k] = negated ? -value : value;
  }

  // Twice the roundings, because `weight` is itself a rounded sum.
  const auto roundings = static_cast<double>(2 * (form.inputs.size() + Stride));
  const double scale = inflate(weight * magnitude_);
  if (!(scale < float64.largest / 2)) return -infinity;
  const double error = inflate((float64.gamma(roundings) * scale) + (roundings * Stride * float64.tiny));
  return add_down(level ? sums[least] : tilted, -error);
}

/// The simplex method: the knot furthest below the line replaces its support on that side of zero.
double slope_beneath(std::span<const Knot> knots) {
  constexpr int most_pivots = 8;
  constexpr double negligible = 1e-9;
  Knot left = knots.front();
  Knot right = knots.back();
  double slope = 0;
  for (int pivot = 0; pivot < most_pivots && left.position < right.position; ++pivot) {
    slope = (right.value - left.value) / (right.position - left.position);
    double lowest = left.value - (slope * left.position) - (negligible * std::abs(left.value));
    const Knot* deepest = nullptr;
    for (const Knot& knot : knots) {
      const double intercept = knot.value - (slope * knot.position);
      if (intercept < lowest) {
        lowest = intercept;
        deepest = &knot;
      }
    }
    if (deepest == nullptr) break;
    (deepest->position < 0 ? left : right) = *deepest;
  }
  return std::isfinite(slope) ? slope : 0;
}

double intercept_beneath(std::span<const Knot> knots, double slope) {
  double lowest = infinity;
  double magnitude = float64.tiny;
  for (const Knot& knot : knots) {
    const double rise = slope * knot.position;
    lowest = std::min(lowest, knot.value - rise);
    magnitude = std::max(magnitude, std::abs(knot.value) + std::abs(rise));
  }
  return add_down(lowest, -inflate(float64.gamma(4) * magnitude));
}

}  // namespace polycert
