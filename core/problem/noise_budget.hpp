#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "problem/region.hpp"
#include "problem/region_spec.hpp"

namespace polycert {

/// How far noise can lower a linear form, when it has a budget to spend in a box around the input.
///
/// Every bound is weak duality. Split each rate in two: one part is charged at the whole room that the box
/// leaves, and the rest at the budget times its dual norm. Any split is sound, so choosing it needs no rigour.
class NoiseBudget {
 public:
  enum class Kind : std::uint8_t { l1, l2, pixels };

  /// Moving `input` by up to `room` lowers the form by up to `rate` per unit.
  struct Pull {
    Index input = 0;
    Index term = 0;  ///< For the caller.
    double rate = 0;
    double room = 0;
  };

  /// `amount` is at least the budget, and `box` encloses the input and all that it may become.
  NoiseBudget(const LocalInput& input, const Box& box, Kind kind, double amount);

  [[nodiscard]] const std::vector<double>& origin() const { return origin_; }
  /// At least how far an input can move to lower a term with this coefficient.
  [[nodiscard]] double room(Index input, double coefficient) const {
    return rooms_[(2 * std::size_t{input}) + (coefficient < 0 ? 1 : 0)];
  }

  /// At least the most that noise can lower the form. If `traced`, each pull's room is replaced by
  /// roughly how far the worst noise moves its input.
  [[nodiscard]] double most_harm(std::span<Pull> pulls, bool traced) const;
  /// As Region::lowest.
  [[nodiscard]] double lowest(LinearForm form, std::span<double> where) const;
  /// Roughly the member that lies furthest against `gradient`.
  [[nodiscard]] std::vector<double> furthest_against(std::span<const double> gradient) const;

 private:
  [[nodiscard]] double l1_harm(std::span<Pull> pulls, bool traced) const;
  [[nodiscard]] double l2_harm(std::span<Pull> pulls, bool traced) const;
  [[nodiscard]] double pixel_harm(std::span<Pull> pulls, bool traced) const;

  std::vector<double> origin_;
  std::vector<double> rooms_;  ///< Downward, then upward, for each input.
  std::vector<Index> pixels_;  ///< Each input's pixel, if pixels are counted.
  Kind kind_;
  double amount_;
};

}  // namespace polycert
