#include "network/vector_product.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "numeric/kernels.hpp"
#include "numeric/pool.hpp"

namespace polycert {
namespace {

/// Work below this is not worth sharing among threads.
constexpr Ticks task_ticks = 30'000;

/// Calls work(begin, end) on pieces of [0, count) that each cost at least about `task_ticks`.
void in_pieces(Index count, Ticks total, const auto& work) {
  const auto pieces = static_cast<Index>(std::min<Ticks>({count, total / task_ticks, max_threads}));
  spend(total);
  if (pieces < 2) return work(Index{0}, count);
  parallel_for(pieces, [&](std::size_t piece) {
    work(static_cast<Index>(Ticks{count} * piece / pieces), static_cast<Index>(Ticks{count} * (piece + 1) / pieces));
  });
}

template <class T, std::size_t Parts>
void add_map(const BothWays<SparseDirection<T>>& map, std::array<const T*, Parts> in, std::array<T*, Parts> out) {
  const SparseDirection<T>& rows = map.forward;
  const auto count = static_cast<Index>(rows.starts.size() - 1);
  in_pieces(count, (2 + Parts) * (Ticks{count} + rows.neurons.size()), [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) {
      std::array<T, Parts> sums{};
      for (Index entry = rows.starts[row]; entry < rows.starts[row + 1]; ++entry) {
        const T weight = rows.weights[entry];
        sums[0] += weight * in[0][rows.neurons[entry]];
        for (std::size_t part = 1; part < Parts; ++part) sums[part] += std::abs(weight) * in[part][rows.neurons[entry]];
      }
      for (std::size_t part = 0; part < Parts; ++part) out[part][row] += sums[part];
    }
  });
}

/// A stencil's non-zero inputs, by position.
template <class T, std::size_t Parts>
struct Factors {
  std::vector<RowTerm<T, Parts>> terms;
  std::vector<Index> starts;

  void collect(const StencilDirection<T>& forward, std::array<const T*, Parts> in) {
    const Grid grid = forward.from;
    if (terms.size() <= grid.size()) terms.resize(grid.size() + 1);
    starts.resize(grid.positions + 1);
    Index count = 0;
    for (Index position = 0; position < grid.positions; ++position) {
      for (Index channel = 0; channel < grid.channels; ++channel) {
        const Index neuron = (position * grid.position_stride()) + (channel * grid.channel_stride());
        for (std::size_t part = 0; part < Parts; ++part) terms[count].parts[part] = in[part][neuron];
        terms[count].row = channel * forward.taps * forward.to.channels;
        count += static_cast<Index>(in[Parts - 1][neuron] != 0);
      }
      starts[position + 1] = count;
    }
  }
};

/// Adds up output channels from `first` tile to `last` tile at one position.
template <class T, std::size_t Parts>
void add_position(const BothWays<StencilDirection<T>>& map, const Factors<T, Parts>& factors, Index position,
                  Index first, Index last, std::array<T*, Parts> out) {
  constexpr Index width = Lanes<T>::count;
  // A few rows at a time across all tiles, so that the weights stream through the cache once.
  constexpr Index rows_at_once = 32;
  const Grid grid = map.forward.to;
  auto& sums = scratch<std::vector<std::array<Lanes<T>, Parts>>>();
  std::array<Lanes<T>, Parts> zero;
  zero.fill(T{0});
  sums.assign(last - first, zero);
  for (Index link = map.forward.starts[position]; link < map.forward.starts[position + 1]; ++link) {
    const auto [source, tap] = map.forward.links[link];
    const T* const weights = map.backward.weights.data() + (std::size_t{tap} * grid.channels);
    const Index end = factors.starts[source + 1];
    for (Index begin = factors.starts[source]; begin < end; begin += rows_at_once) {
      const std::span terms(factors.terms.data() + begin, std::min(rows_at_once, end - begin));
      for (Index tile = first; tile < last; ++tile) {
        add_rows<T, Parts>(terms, weights + (std::size_t{tile} * width), sums[tile - first]);
      }
    }
  }
  const Index stride = grid.channel_stride();
  for (Index tile = first; tile < last; ++tile) {
    const Index count = std::min(width, grid.channels - (tile * width));
    for (std::size_t part = 0; part < Parts; ++part) {
      const auto values = sums[tile - first][part].array();
      T* const target = out[part] + (position * grid.position_stride()) + (tile * width * stride);
      for (Index lane = 0; lane < count; ++lane) target[std::size_t{lane} * stride] += values[lane];
    }
  }
}

template <class T, std::size_t Parts>
void add_map(const BothWays<StencilDirection<T>>& map, std::array<const T*, Parts> in, std::array<T*, Parts> out) {
  const StencilDirection<T>& forward = map.forward;
  auto& factors = scratch<Factors<T, Parts>>();
  factors.collect(forward, in);
  const Index tiles = (forward.to.channels + Lanes<T>::count - 1) / Lanes<T>::count;
  const Ticks terms = Ticks{factors.starts.back()} * forward.links.size() / forward.from.positions;
  const Ticks ticks = ((terms * tiles) + forward.from.size() + forward.to.size()) * (1 + Parts);
  if (forward.to.positions == 1) {
    in_pieces(tiles, ticks, [&](Index begin, Index end) { add_position(map, factors, 0, begin, end, out); });
    return;
  }
  in_pieces(forward.to.positions, ticks, [&](Index begin, Index end) {
    for (Index position = begin; position < end; ++position) add_position(map, factors, position, 0, tiles, out);
  });
}

}  // namespace

template <class T, std::size_t Parts>
void add_product(const PackedMap<T>& map, std::array<const T*, Parts> in, std::array<T*, Parts> out) {
  std::visit([&](const auto& kind) { add_map<T, Parts>(kind, in, out); }, map);
}

template void add_product(const PackedMap<float>&, std::array<const float*, 1>, std::array<float*, 1>);
template void add_product(const PackedMap<float>&, std::array<const float*, 3>, std::array<float*, 3>);
template void add_product(const PackedMap<double>&, std::array<const double*, 1>, std::array<double*, 1>);
template void add_product(const PackedMap<double>&, std::array<const double*, 3>, std::array<double*, 3>);

}  // namespace polycert
