#include "network/packed_map.hpp"

#include <algorithm>
#include <limits>
#include <new>
#include <numeric>

#include "numeric/lanes.hpp"

namespace polycert {
namespace {

Index longest_row(const std::vector<Index>& starts) {
  Index longest = 0;
  for (std::size_t row = 0; row + 1 < starts.size(); ++row) longest = std::max(longest, starts[row + 1] - starts[row]);
  return longest;
}

/// Transposes compressed rows: returns the columns' starts, and calls place(new entry, row, old entry).
std::vector<Index> transpose_rows(const std::vector<Index>& starts, Index columns, const auto& column_of,
                                  const auto& place) {
  std::vector<Index> result(columns + 1);
  for (Index entry = 0; entry < starts.back(); ++entry) ++result[column_of(entry) + 1];
  std::partial_sum(result.begin(), result.end(), result.begin());
  std::vector<Index> next = result;
  for (Index row = 0; row + 1 < starts.size(); ++row) {
    for (Index entry = starts[row]; entry < starts[row + 1]; ++entry) place(next[column_of(entry)]++, row, entry);
  }
  return result;
}

template <class T>
PackedMap<T> pack_map(const SparseMap& map) {
  BothWays<SparseDirection<T>> packed;
  auto& [forward, backward] = packed;
  forward = {.starts = map.row_starts,
             .neurons = map.columns,
             .weights = {map.weights.begin(), map.weights.end()},
             .longest = longest_row(map.row_starts)};
  backward.neurons.resize(map.columns.size());
  backward.weights.resize(map.columns.size());
  backward.starts = transpose_rows(
      map.row_starts, map.inputs, [&](Index entry) { return map.columns[entry]; },
      [&](Index to, Index row, Index entry) {
        backward.neurons[to] = row;
        backward.weights[to] = forward.weights[entry];
      });
  backward.longest = longest_row(backward.starts);
  return packed;
}

template <class T>
void swap_channels(const Stencil& stencil, const std::vector<T>& by_input, std::vector<T>& by_output) {
  constexpr std::size_t block = 16;  // a cache line of floats
  const std::size_t inputs = stencil.input.channels;
  const std::size_t outputs = stencil.output.channels;
  for (std::size_t tap = 0; tap < stencil.taps; ++tap) {
    for (std::size_t first = 0; first < inputs; first += block) {
      for (std::size_t out = 0; out < outputs; ++out) {
        for (std::size_t in = first; in < std::min(inputs, first + block); ++in) {
          by_output[(((out * stencil.taps) + tap) * inputs) + in] =
              by_input[(((in * stencil.taps) + tap) * outputs) + out];
        }
      }
    }
  }
}

template <class T>
PackedMap<T> pack_map(const Stencil& stencil) {
  BothWays<StencilDirection<T>> packed;
  auto& [forward, backward] = packed;
  forward.from = backward.to = stencil.input;
  forward.to = backward.from = stencil.output;
  forward.taps = backward.taps = stencil.taps;
  forward.starts = stencil.link_starts;
  forward.links = stencil.links;
  backward.links.resize(stencil.links.size());
  backward.starts = transpose_rows(
      stencil.link_starts, stencil.input.positions, [&](Index link) { return stencil.links[link].position; },
      [&](Index to, Index position, Index link) {
        backward.links[to] = {.position = position, .tap = stencil.links[link].tap};
      });
  for (auto* direction : {&forward, &backward}) {
    direction->weights.resize(stencil.weights.size() + Lanes<T>::count);
    const std::uint64_t terms = std::uint64_t{longest_row(direction->starts)} * direction->from.channels;
    // The kernels list one sum's terms in memory, and count them in 32 bits.
    if (terms > std::numeric_limits<Index>::max() / 2) throw std::bad_alloc();
    direction->longest = static_cast<Index>(terms);
  }
  std::ranges::transform(stencil.weights, backward.weights.begin(), [](double w) { return static_cast<T>(w); });
  swap_channels(stencil, backward.weights, forward.weights);
  return packed;
}

}  // namespace

template <class T>
PackedMap<T> pack(const LinearMap& map) {
  return std::visit([](const auto& kind) { return pack_map<T>(kind); }, map);
}

template PackedMap<float> pack(const LinearMap&);
template PackedMap<double> pack(const LinearMap&);

}  // namespace polycert
