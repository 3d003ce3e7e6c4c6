#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "problem/region.hpp"
#include "problem/transforms/noise_pullback.hpp"
#include "problem/transforms/planes.hpp"
#include "problem/transforms/scene.hpp"

namespace polycert {

/// A noisy picture after lighting and geometry, for parameters within some ranges.
/// Its bounds are made when they are first used, so that a part that waits its turn costs next to nothing.
class TransformedRegion final : public Region {
 public:
  TransformedRegion(std::shared_ptr<const Scene> scene, const Ranges& ranges);

  [[nodiscard]] const Box& box() const override { return bounds().box; }
  [[nodiscard]] bool is_box() const override { return scene_->boxes; }
  [[nodiscard]] double lowest(LinearForm form, std::span<double> where) const override;

  [[nodiscard]] Point centre() const override;
  [[nodiscard]] Point sample(Random& random) const override;
  [[nodiscard]] Point nearest(std::span<const double> input) const override;
  void descend(Point& point, std::span<const double> gradient, double step) const override;

  [[nodiscard]] std::vector<Parameter> parameters() const override;
  [[nodiscard]] std::vector<RegionPtr> split() const override;

 private:
  struct Bounds {
    Box box;
    /// Of the picture without noise if there is a pullback, else with it.
    std::optional<Planes> planes{};
    std::optional<NoisePullback> pullback{};
  };

  [[nodiscard]] const Bounds& bounds() const;
  [[nodiscard]] Bounds make_bounds() const;
  [[nodiscard]] Settings middle() const;
  [[nodiscard]] Settings settings_near(std::span<const double> input) const;
  /// The point's `hidden` is the noise's point: its input, and then its own `hidden`.
  [[nodiscard]] Point point_at(const Settings& settings, const Point& noise) const;

  std::shared_ptr<const Scene> scene_;
  Ranges ranges_;
  mutable std::once_flag once_;
  mutable Bounds bounds_;
};

}  // namespace polycert
