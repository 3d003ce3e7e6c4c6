#pragma once

#include <memory>
#include <string>
#include <vector>

#include "problem/query.hpp"
#include "problem/region_spec.hpp"

// Every function here throws InputError for a region that `validate` refuses.

namespace polycert {

/// Regions whose union is `spec`. There is one, except for a patch at every place: then region
/// y * (picture width - patch width + 1) + x has the patch's top left corner at (x, y).
std::vector<RegionPtr> make_regions(const LocalInput& input, const RegionSpec& spec);

/// That no member of the region has its output in `unsafe`. The reference point is the input.
Query local_query(const LocalInput& input, const RegionSpec& spec, const std::shared_ptr<const UnsafeSet>& unsafe,
                  bool on_scores);

/// A noun phrase, such as "the picture with each value moved by up to 0.01, then rotated by -5° to 5°".
std::string describe_region(const LocalInput& input, const RegionSpec& spec);

/// How a region grows. Without lighting or geometry its size is ε, a number of pixels, a patch's longer
/// side or a factor on a box. With them it is a factor on their ranges, and the noise stays.
struct Sizes {
  double stated = 0;   ///< The size of the region as it was given.
  double largest = 0;  ///< Beyond this, it grows no more.
  bool whole = false;  ///< Whether sizes are whole numbers.
};

Sizes sizes_of(const LocalInput& input, const RegionSpec& spec);

/// `spec` at a size from 0 to `largest`. A larger size gives a region that contains the smaller one's.
RegionSpec with_size(const LocalInput& input, RegionSpec spec, double size);

}  // namespace polycert
