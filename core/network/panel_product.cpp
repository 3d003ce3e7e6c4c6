#include "network/panel_product.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "numeric/overloaded.hpp"
#include "numeric/pool.hpp"

namespace polycert {
namespace {

struct Place {
  Index position;
  Index channel;
};

Place place_of(const Grid& grid, Index neuron) {
  if (grid.positions == 1) return {.position = 0, .channel = neuron};
  if (grid.channels_last) return {.position = neuron / grid.channels, .channel = neuron % grid.channels};
  return {.position = neuron % grid.positions, .channel = neuron / grid.positions};
}

void grow(auto& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(size);
}

constexpr std::size_t tile = 4;

template <class T>
void multiply_tile(std::span<const LaneTerm<T>> terms, const T* const* rows, std::size_t count, Lanes<T>* out) {
  switch (count) {
    case 1:
      return multiply_lanes<1>(terms, rows, out);
    case 2:
      return multiply_lanes<2>(terms, rows, out);
    case 3:
      return multiply_lanes<3>(terms, rows, out);
    default:
      return multiply_lanes<tile>(terms, rows, out);
  }
}

}  // namespace

template <class T>
void LiveInputs::collect(const PackedMap<T>& map, const T* live) {
  const auto* stencil = std::get_if<BothWays<StencilDirection<T>>>(&map);
  if (stencil == nullptr) return;
  const Grid grid = stencil->forward.from;
  starts.resize(grid.positions + 1);
  neurons.resize(grid.size() + 1);
  Index* const list = neurons.data();
  const Index stride = grid.channel_stride();
  Index count = 0;
  for (Index position = 0; position < grid.positions; ++position) {
    for (Index channel = 0, neuron = position * grid.position_stride(); channel < grid.channels;
         ++channel, neuron += stride) {
      list[count] = neuron;
      count += static_cast<Index>(live[neuron] != 0);
    }
    starts[position + 1] = count;
  }
  spend(Ticks{3} * grid.size());
}

/// A panel that came from a stencil is in order of position already. False if this one is not.
template <class T>
bool PanelProduct<T>::group_in_order(const Grid& grid, const Panel<T>& in) {
  LaneTerm<T>* const grouped = grouped_.data();
  for (Index k = 0; k < in.size;) {
    const Index position = place_of(grid, in.neurons[k]).position;
    if (runs_[position].end != 0) return false;
    occupied_.push_back(position);
    const Index begin = k;
    for (; k < in.size; ++k) {
      const Place place = place_of(grid, in.neurons[k]);
      if (place.position != position) break;
      grouped[k] = {&in.values[k], place.channel * sizeof(T)};
    }
    runs_[position] = {.begin = begin, .end = k};
  }
  return true;
}

template <class T>
void PanelProduct<T>::group(const Grid& grid, const Panel<T>& in) {
  const auto clear_runs = [this] {
    for (const Index position : occupied_) runs_[position] = {};
    occupied_.clear();
  };
  clear_runs();
  occupied_.reserve(grid.positions);
  grow(grouped_, in.size + term_padding);
  grow(runs_, grid.positions);
  spend(Ticks{grid.positions == 1 ? 2U : 8U} * in.size);
  if (group_in_order(grid, in)) return;
  clear_runs();
  for (Index k = 0; k < in.size; ++k) {
    const Index position = place_of(grid, in.neurons[k]).position;
    if (runs_[position].end++ == 0) occupied_.push_back(position);
  }
  Index next = 0;
  for (const Index position : occupied_) {
    const Index count = runs_[position].end;
    runs_[position] = {.begin = next, .end = next};
    next += count;
  }
  for (Index k = 0; k < in.size; ++k) {
    const Place place = place_of(grid, in.neurons[k]);
    grouped_[runs_[place.position].end++] = {&in.values[k], place.channel * sizeof(T)};
  }
  spend(Ticks{6} * in.size);
}

template <class T>
void PanelProduct<T>::reach(const StencilDirection<T>& forward, const LiveInputs& inputs, Panel<T>& out) {
  grow(marks_, forward.from.positions + 1);
  std::uint8_t* const marks = marks_.data();
  Index first = forward.from.positions;
  Index last = 0;
  for (const Index position : occupied_) {
    const Stencil::Link* const links = forward.links.data();
    for (const Stencil::Link link : std::span(links + forward.starts[position], links + forward.starts[position + 1])) {
      marks[link.position] = 1;
      first = std::min(first, link.position);
      last = std::max(last, link.position);
    }
  }
  out.size = 0;
  for (Index position = first; position <= last; ++position) {
    const Index begin = inputs.starts[position];
    while (marks[position] != 0) marks[position++] = 0;
    std::copy_n(inputs.neurons.data() + begin, inputs.starts[position] - begin, out.neurons.data() + out.size);
    out.size += inputs.starts[position] - begin;
  }
}

template <class T>
std::span<const LaneTerm<T>> PanelProduct<T>::terms_at(const StencilDirection<T>& direction, Index position) {
  const std::span links(direction.links.data() + direction.starts[position],
                        direction.links.data() + direction.starts[position + 1]);
  const LaneTerm<T>* const grouped = grouped_.data();
  const Run* const runs = runs_.data();
  if (links.size() == 1 && links[0].tap == 0) {
    return {grouped + runs[links[0].position].begin, grouped + runs[links[0].position].end};
  }
  LaneTerm<T>* next = terms_.data();
  const std::size_t channels = direction.from.channels;
  for (const Stencil::Link link : links) {
    const Run run = runs[link.position];
    next = append_shifted(grouped + run.begin, run.end - run.begin, link.tap * channels * sizeof(T), next);
  }
  return {terms_.data(), next};
}

/// Where no input is read twice, as in scaling, a residual sum or pooling, there is nothing to add up.
template <class T>
void PanelProduct<T>::spread(const SparseDirection<T>& forward, const Panel<T>& in, const T* live, Panel<T>& out) {
  const Index* const starts = forward.starts.data();
  const Index* const sources = forward.neurons.data();
  const T* const weights = forward.weights.data();
  Index* const neurons = out.neurons.data();
  Lanes<T>* const values = out.values.data();
  Index size = 0;
  for (Index k = 0, count = in.size; k < count; ++k) {
    const Lanes<T> value = in.values[k];
    for (Index entry = starts[in.neurons[k]], end = starts[in.neurons[k] + 1]; entry < end; ++entry) {
      const Index neuron = sources[entry];
      neurons[size] = neuron;
      values[size] = value * weights[entry];
      size += static_cast<Index>(live[neuron] != 0);
    }
  }
  out.size = size;
  spend(20 + (Ticks{4} * (in.size + size)));
}

template <class T>
Index PanelProduct<T>::apply(const StencilDirection<T>& direction, Panel<T>& out) {
  grow(terms_, direction.longest + term_padding);
  const std::size_t row_length = std::size_t{direction.taps} * direction.from.channels;
  std::size_t longest = 0;
  Ticks ticks = 60;
  for (Index k = 0; k < out.size;) {
    const Index position = place_of(direction.to, out.neurons[k]).position;
    const auto terms = terms_at(direction, position);
    longest = std::max(longest, terms.size());
    ticks += 40 + terms.size();
    for (std::size_t count = tile; count == tile;) {
      std::array<const T*, tile> rows{};
      for (count = 0; count < tile && k + count < out.size; ++count) {
        const Place place = place_of(direction.to, out.neurons[k + count]);
        if (place.position != position) break;
        rows[count] = direction.weights.data() + (place.channel * row_length);
      }
      if (count > 0) multiply_tile(terms, rows.data(), count, &out.values[k]);
      k += static_cast<Index>(count);
      ticks += count * (terms.size() + 10);
    }
  }
  spend(ticks);
  return static_cast<Index>(longest);
}

template <class T>
void PanelProduct<T>::reach(const BothWays<SparseDirection<T>>& map, const Panel<T>& in, const T* live, Panel<T>& out) {
  grow(marks_, map.backward.starts.size());
  Index size = 0;
  for (Index k = 0; k < in.size; ++k) {
    for (Index entry = map.forward.starts[in.neurons[k]]; entry < map.forward.starts[in.neurons[k] + 1]; ++entry) {
      const Index neuron = map.forward.neurons[entry];
      const auto wanted = static_cast<std::uint8_t>(live[neuron] != 0);
      out.neurons[size] = neuron;
      size += static_cast<Index>(wanted > std::exchange(marks_[neuron], wanted));
    }
  }
  out.size = size;
  for (Index k = 0; k < size; ++k) marks_[out.neurons[k]] = 0;
}

template <class T>
void PanelProduct<T>::apply(const SparseDirection<T>& direction, std::size_t in_size, const Panel<T>& in,
                            Panel<T>& out) {
  const Slots<T> slots(slots_, in, in_size);
  Ticks entries = 0;
  for (Index k = 0; k < out.size; ++k) {
    const Index begin = direction.starts[out.neurons[k]];
    const Index end = direction.starts[out.neurons[k] + 1];
    Lanes<T> sum = T{0};
    for (Index entry = begin; entry < end; ++entry) {
      sum += slots.value(direction.neurons[entry]) * direction.weights[entry];
    }
    out.values[k] = sum;
    entries += end - begin;
  }
  spend(40 + (6 * (entries + out.size + in.size)));
}

template <class T>
Index PanelProduct<T>::backward(const PackedMap<T>& map, const Panel<T>& in, const T* live, const LiveInputs& inputs,
                                Panel<T>& out) {
  return std::visit(Overloaded{[&](const BothWays<SparseDirection<T>>& sparse) {
                                 if (sparse.backward.longest <= 1) {
                                   spread(sparse.forward, in, live, out);
                                 } else {
                                   reach(sparse, in, live, out);
                                   apply(sparse.backward, sparse.forward.starts.size(), in, out);
                                 }
                                 return sparse.backward.longest;
                               },
                               [&](const BothWays<StencilDirection<T>>& stencil) {
                                 group(stencil.backward.from, in);
                                 reach(stencil.forward, inputs, out);
                                 return apply(stencil.backward, out);
                               }},
                    map);
}

template <class T>
void PanelProduct<T>::forward(const PackedMap<T>& map, const Panel<T>& in, Panel<T>& out) {
  std::visit(Overloaded{[&](const BothWays<SparseDirection<T>>& sparse) {
                          apply(sparse.forward, sparse.backward.starts.size(), in, out);
                        },
                        [&](const BothWays<StencilDirection<T>>& stencil) {
                          group(stencil.forward.from, in);
                          apply(stencil.forward, out);
                        }},
             map);
}

template void LiveInputs::collect(const PackedMap<float>&, const float*);
template void LiveInputs::collect(const PackedMap<double>&, const double*);
template class PanelProduct<float>;
template class PanelProduct<double>;

}  // namespace polycert
