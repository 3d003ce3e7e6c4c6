#pragma once

#include <cstdint>
#include <variant>
#include <vector>

namespace polycert {

using Index = std::uint32_t;

/// A matrix in compressed rows, for maps with few terms per output: scaling, moving, pooling, summing.
struct SparseMap {
  Index inputs = 0;
  std::vector<Index> row_starts{0};  ///< One per output, and the end.
  std::vector<Index> columns;
  std::vector<double> weights;

  [[nodiscard]] Index outputs() const { return static_cast<Index>(row_starts.size() - 1); }
  /// Adds a term to the row being written.
  void add(Index column, double weight) {
    columns.push_back(column);
    weights.push_back(weight);
  }
  void end_row() { row_starts.push_back(static_cast<Index>(columns.size())); }
};

/// A flat tensor seen as some channels at each of some positions.
struct Grid {
  Index positions = 1;
  Index channels = 0;
  bool channels_last = false;

  [[nodiscard]] Index size() const { return positions * channels; }
  [[nodiscard]] Index position_stride() const { return channels_last ? channels : 1; }
  [[nodiscard]] Index channel_stride() const { return channels_last ? 1 : positions; }
  /// Position by position, which is the order that the kernels work best in.
  void for_each_neuron(const auto& visit) const {
    for (Index position = 0; position < positions; ++position) {
      for (Index channel = 0; channel < channels; ++channel) {
        visit((position * position_stride()) + (channel * channel_stride()));
      }
    }
  }
};

/// A few channel-mixing matrices, the taps, shared among positions. A convolution of any kind has one
/// tap per kernel cell; a batched matrix product has one tap; a dense layer also has one position.
struct Stencil {
  /// An output position reads input `position` through matrix `tap`.
  struct Link {
    Index position = 0;
    Index tap = 0;
  };

  Grid input;
  Grid output;
  Index taps = 1;
  std::vector<Index> link_starts{0, 1};  ///< One per output position, and the end.
  std::vector<Link> links{Link{}};
  std::vector<double> weights;  ///< [input channel][tap][output channel]
};

using LinearMap = std::variant<SparseMap, Stencil>;

}  // namespace polycert
