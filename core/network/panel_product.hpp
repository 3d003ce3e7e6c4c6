#pragma once

#include <cstdint>
#include <vector>

#include "network/packed_map.hpp"
#include "network/panel.hpp"
#include "numeric/kernels.hpp"

namespace polycert {

/// The inputs of a stencil that are worth computing, by position.
struct LiveInputs {
  std::vector<Index> starts;
  std::vector<Index> neurons;

  /// Lists those where `live` is not zero. A sparse map needs no list.
  template <class T>
  void collect(const PackedMap<T>& map, const T* live);
};

/// Multiplies panels by a map or its transpose. It holds only scratch space.
template <class T>
class PanelProduct {
 public:
  /// Fills `out` with the transpose times `in`, at each neuron that `in` reaches and where `live` is
  /// not zero. `inputs` was collected from the same. Returns the most terms in any one sum.
  Index backward(const PackedMap<T>& map, const Panel<T>& in, const T* live, const LiveInputs& inputs, Panel<T>& out);
  /// Sets `out.values` to the map times `in`, at the neurons that `out` already names.
  void forward(const PackedMap<T>& map, const Panel<T>& in, Panel<T>& out);

 private:
  struct Run {
    Index begin = 0;
    Index end = 0;
  };

  void group(const Grid& grid, const Panel<T>& in);
  bool group_in_order(const Grid& grid, const Panel<T>& in);
  void reach(const StencilDirection<T>& forward, const LiveInputs& inputs, Panel<T>& out);
  static void spread(const SparseDirection<T>& forward, const Panel<T>& in, const T* live, Panel<T>& out);
  void reach(const BothWays<SparseDirection<T>>& map, const Panel<T>& in, const T* live, Panel<T>& out);
  Index apply(const StencilDirection<T>& direction, Panel<T>& out);
  void apply(const SparseDirection<T>& direction, std::size_t in_size, const Panel<T>& in, Panel<T>& out);
  std::span<const LaneTerm<T>> terms_at(const StencilDirection<T>& direction, Index position);

  std::vector<LaneTerm<T>> grouped_;  ///< The input's entries, by position.
  std::vector<Run> runs_;             ///< Each position's part of `grouped_`.
  std::vector<Index> occupied_;       ///< The positions that have any.
  std::vector<LaneTerm<T>> terms_;
  std::vector<std::uint8_t> marks_;
  std::vector<Index> slots_;
};

}  // namespace polycert
