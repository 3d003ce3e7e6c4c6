#pragma once

#include <memory>
#include <span>
#include <vector>

#include "formats/vnnlib/syntax.hpp"
#include "problem/region.hpp"

namespace polycert::vnnlib {

/// An input whose range holds no float32, with the comparisons that state its ends.
struct Pin {
  Index input = 0;
  NodeId lower = 0;
  NodeId upper = 0;
};

struct PinnedRegion {
  RegionPtr region;
  std::vector<Pin> pins;
};

/// Decides whether an input and its output meet the assertions as they were written.
///
/// Where a range holds no float32, the input may be a real member of the range, rounded. `pinned` only
/// suggests such members: both the rounding and the assertions are checked afresh.
class WitnessCheck {
 public:
  WitnessCheck(std::shared_ptr<const Syntax> syntax, std::vector<PinnedRegion> pinned, Index inputs, Index outputs);

  bool operator()(std::span<const float> input, std::span<const double> output) const;

 private:
  [[nodiscard]] bool holds_before_rounding(const PinnedRegion& pinned, std::span<const float> input,
                                           std::span<const double> output) const;

  std::shared_ptr<const Syntax> syntax_;
  std::shared_ptr<const std::vector<PinnedRegion>> pinned_;
  Index inputs_;
  Index outputs_;
};

}  // namespace polycert::vnnlib
