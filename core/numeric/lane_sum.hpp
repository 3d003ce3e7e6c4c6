#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "numeric/lanes.hpp"
#include "numeric/pool.hpp"
#include "numeric/rounding.hpp"

namespace polycert {

/// A long sum in each lane, with a bound on its own rounding.
///
/// Short runs are added in T and the runs in float64, so the error does not grow with the length.
template <class T>
class LaneSum {
 public:
  /// Adds term(0) to term(count - 1). Each may be off by two roundings, relatively, and by underflow.
  void add(std::size_t count, const auto& term) {
    Lanes<T> magnitude = T{0};
    for (std::size_t begin = 0; begin < count; begin += run) {
      Lanes<T> partial = T{0};
      for (std::size_t k = begin, end = std::min(count, begin + run); k < end; ++k) {
        const Lanes<T> value = term(k);
        partial += value;
        magnitude += abs(value);
      }
      const auto partials = partial.array();
      for (std::size_t lane = 0; lane < Lanes<T>::count; ++lane) {
        total_[lane] += partials[lane];
        error_[lane] += std::abs(total_[lane]) * Precision::of<double>().unit;
      }
    }
    const auto terms = static_cast<double>(count);
    const double relative = own.gamma(std::min<double>(terms, run) + 2) * (1 + own.gamma(terms + 2));
    const auto magnitudes = magnitude.array();
    for (std::size_t lane = 0; lane < Lanes<T>::count; ++lane) error_[lane] += relative * magnitudes[lane];
    charge(terms * own.tiny);
    spend(40 + (count * 5));
  }

  /// Allows for an error of `amount` in every lane.
  void charge(double amount) { common_error_ += amount; }

  /// At most the exact sum; -infinity where anything overflowed or was NaN.
  [[nodiscard]] PerLane<T> lower() const {
    PerLane<T> result;
    for (std::size_t lane = 0; lane < Lanes<T>::count; ++lane) {
      // The factor covers 2^30 roundings in the error sums, and the unit the subtraction's own.
      const double error = (error_[lane] + common_error_ + (std::abs(total_[lane]) * 0x1p-52)) * (1 + 0x1p-20);
      const double bound = total_[lane] - error;
      result[lane] = std::abs(bound) < infinity ? bound : -infinity;
    }
    return result;
  }

 private:
  static constexpr std::size_t run = 32;
  static constexpr Precision own = Precision::of<T>();

  PerLane<T> total_{};
  PerLane<T> error_{};
  double common_error_ = 0;
};

}  // namespace polycert
