#pragma once

#include <array>
#include <cstddef>

#include "network/packed_map.hpp"

namespace polycert {

/// out[0] += W in[0], and out[part] += |W| in[part] for any further parts, in one pass over the weights.
/// Neurons whose last part is zero are skipped, so their other parts must be zero too.
template <class T, std::size_t Parts>
void add_product(const PackedMap<T>& map, std::array<const T*, Parts> in, std::array<T*, Parts> out);

}  // namespace polycert
