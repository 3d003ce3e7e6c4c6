#pragma once

#include <limits>
#include <vector>

#include "network/linear_map.hpp"
#include "numeric/lanes.hpp"

namespace polycert {

/// Lanes for some of a layer's neurons; the others are zero. As coefficients of a bound, those neurons
/// are the live part of the rows' receptive field.
template <class T>
struct Panel {
  Index size = 0;
  std::vector<Index> neurons;
  std::vector<Lanes<T>> values;

  /// Empties it and makes room, with one spare entry for writes that are not kept.
  void reset(std::size_t capacity) {
    size = 0;
    if (neurons.size() > capacity) return;
    neurons.resize(capacity + 1);
    values.resize(capacity + 1);
  }
  void push(Index neuron, Lanes<T> value) {
    neurons[size] = neuron;
    values[size++] = value;
  }
};

/// Where each neuron stands in a panel. Opening and closing cost the panel's size, not the layer's.
template <class T>
class Slots {
 public:
  static constexpr Index absent = std::numeric_limits<Index>::max();

  /// `table` is all `absent` before and after. Neurons added to `panel` meanwhile must be set here too.
  Slots(std::vector<Index>& table, const Panel<T>& panel, std::size_t layer_size) : table_(table), panel_(panel) {
    if (table.size() < layer_size) table.resize(layer_size, absent);
    for (Index k = 0; k < panel.size; ++k) table[panel.neurons[k]] = k;
  }
  Slots(const Slots&) = delete;
  Slots(Slots&&) = delete;
  Slots& operator=(const Slots&) = delete;
  Slots& operator=(Slots&&) = delete;
  ~Slots() {
    for (Index k = 0; k < panel_.size; ++k) table_[panel_.neurons[k]] = absent;
  }

  Index& operator[](Index neuron) const { return table_[neuron]; }
  [[nodiscard]] Lanes<T> value(Index neuron) const {
    return table_[neuron] == absent ? Lanes<T>(T{0}) : panel_.values[table_[neuron]];
  }

 private:
  std::vector<Index>& table_;
  const Panel<T>& panel_;
};

/// into += from, where `from` may name a neuron twice. `on_sum(k, sum)` sees each addition that can round.
template <class T>
void merge(const Panel<T>& from, Panel<T>& into, const Slots<T>& slots, const auto& on_sum) {
  for (Index k = 0; k < from.size; ++k) {
    Index& slot = slots[from.neurons[k]];
    if (slot == Slots<T>::absent) {
      slot = into.size;
      into.push(from.neurons[k], from.values[k]);
    } else {
      on_sum(k, into.values[slot] += from.values[k]);
    }
  }
}

}  // namespace polycert
