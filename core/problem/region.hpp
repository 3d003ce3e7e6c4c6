#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "network/linear_map.hpp"
#include "numeric/interval.hpp"
#include "numeric/random.hpp"

namespace polycert {

/// A member of a region, as the attack carries it.
struct Point {
  /// What the network is given. It lies in the region, or is the nearest float32 where a coordinate's
  /// range holds none; for a transformation it is the exact picture, rounded.
  std::vector<float> input;
  std::vector<double> parameters{};  ///< One for each of Region::parameters().
  std::vector<double> hidden{};      ///< Whatever else the region needs to move the point.
};

/// A number that moves many inputs together, such as an angle.
struct Parameter {
  std::string name;
  Interval range;
};

/// Σ coefficients[k] * x[inputs[k]], with no input twice.
struct LinearForm {
  std::span<const Index> inputs;
  std::span<const double> coefficients;
};

class Region;
using RegionPtr = std::shared_ptr<const Region>;

/// A non-empty, bounded set of real inputs. Rounding them to float32 is the domains' concern.
/// A region never changes, and threads share it.
class Region {
 public:
  Region() = default;
  Region(const Region&) = delete;
  Region(Region&&) = delete;
  Region& operator=(const Region&) = delete;
  Region& operator=(Region&&) = delete;
  virtual ~Region() = default;

  /// Encloses the region.
  [[nodiscard]] virtual const Box& box() const = 0;
  /// Whether `lowest` knows no more than `box`, so that the domains need not call it.
  [[nodiscard]] virtual bool is_box() const = 0;
  /// At most the least value of `form` on the region, rounding included. Unless `where` is empty, it
  /// receives, in the form's order, roughly the inputs at which the bound is reached.
  [[nodiscard]] virtual double lowest(LinearForm form, std::span<double> where) const = 0;

  /// False if float32 has no point to offer as a witness. The points below are then only near the region.
  [[nodiscard]] virtual bool has_witnesses() const { return true; }
  [[nodiscard]] virtual Point centre() const = 0;
  [[nodiscard]] virtual Point sample(Random& random) const = 0;
  /// A member close to `input`, which need not be one.
  [[nodiscard]] virtual Point nearest(std::span<const double> input) const = 0;
  /// Moves `point` against `gradient`, which is with respect to its input, by about `step` of the region's width.
  virtual void descend(Point& point, std::span<const double> gradient, double step) const = 0;

  [[nodiscard]] virtual std::vector<Parameter> parameters() const { return {}; }
  /// Regions with narrower parameter ranges, or fewer pixels to choose from, that together cover this one. None if
  /// narrowing them further would not tighten `box` or `lowest` noticeably.
  [[nodiscard]] virtual std::vector<RegionPtr> split() const { return {}; }
};

}  // namespace polycert
