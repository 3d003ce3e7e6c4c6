#pragma once

#include <functional>
#include <memory>

#include "problem/noise_budget.hpp"
#include "problem/region.hpp"

namespace polycert {

/// The part of a box that noise on a budget can reach from the input.
class BudgetRegion : public Region {
 public:
  [[nodiscard]] const Box& box() const override { return enclosure_->box(); }
  [[nodiscard]] bool is_box() const override { return false; }
  [[nodiscard]] double lowest(LinearForm form, std::span<double> where) const override {
    return budget_.lowest(form, where);
  }
  [[nodiscard]] Point centre() const override { return enclosure_->nearest(budget_.origin()); }

  [[nodiscard]] const NoiseBudget& budget() const { return budget_; }

 protected:
  BudgetRegion(const LocalInput& input, RegionPtr enclosure, NoiseBudget::Kind kind, double amount);

  [[nodiscard]] const Region& enclosure() const { return *enclosure_; }

 private:
  RegionPtr enclosure_;
  NoiseBudget budget_;
};

/// Within an L1 or L2 distance of the input. `enclosure` is the L∞ region of the same size.
class BallRegion final : public BudgetRegion {
 public:
  BallRegion(const LocalInput& input, RegionPtr enclosure, BallNoise noise);

  [[nodiscard]] bool has_witnesses() const override;
  [[nodiscard]] Point sample(Random& random) const override;
  [[nodiscard]] Point nearest(std::span<const double> input) const override;
  void descend(Point& point, std::span<const double> gradient, double step) const override;

 private:
  /// At least the distance from the stated input.
  [[nodiscard]] double distance(const std::vector<float>& input) const;

  BallNoise noise_;
  /// What is left of ε for certain once the input is rounded to float32.
  double spare_;
};

/// The picture with up to some of its `candidates`, but never all, in any colour. `enclosure` has all of them so.
class PixelRegion final : public BudgetRegion {
 public:
  /// Makes the region of the same noise on fewer candidates.
  using Narrow = std::function<RegionPtr(std::vector<Index> candidates)>;

  PixelRegion(const LocalInput& input, RegionPtr enclosure, PixelNoise noise, std::vector<Index> candidates,
              Narrow narrow);

  [[nodiscard]] std::vector<RegionPtr> split() const override;
  [[nodiscard]] Point sample(Random& random) const override;
  [[nodiscard]] Point nearest(std::span<const double> input) const override;
  void descend(Point& point, std::span<const double> gradient, double step) const override;

 private:
  Picture picture_;
  Index pixels_;
  std::vector<Index> candidates_;
  Narrow narrow_;
};

}  // namespace polycert
