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
void PanelProduct<T>::group(const Grid& grid, const Panel<T>& in) {
  for (const Index position : occupied_) runs_[position] = {};
  occupied_.clear();
  occupied_.reserve(grid.positions);
  grow(grouped_, in.size);
  grow(runs_, grid.positions);
  if (grid.positions == 1) {
    for (Index k = 0; k < in.size; ++k) grouped_[k] = {&in.values[k], in.neurons[k]};
    runs_[0] = {.begin = 0, .end = in.size};
    occupied_.push_back(0);
    spend(in.size);
    return;
  }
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
    grouped_[runs_[place.position].end++] = {&in.values[k], place.channel};
  }
  spend(Ticks{12} * in.size);
}

template <class T>
void PanelProduct<T>::reach(const BothWays<StencilDirection<T>>& map, const T* live, Panel<T>& out) {
  const Grid grid = map.backward.to;
  grow(marks_, grid.positions);
  Index first = grid.positions;
  Index last = 0;
  for (const Index position : occupied_) {
    for (Index link = map.forward.starts[position]; link < map.forward.starts[position + 1]; ++link) {
      const Index target = map.forward.links[link].position;
      marks_[target] = 1;
      first = std::min(first, target);
      last = std::max(last, target);
    }
  }
  Index size = 0;
  Index* const neurons = out.neurons.data();
  const Index stride = grid.channel_stride();
  for (Index position = first; position <= last; ++position) {
    if (std::exchange(marks_[position], 0) == 0) continue;
    for (Index channel = 0, neuron = position * grid.position_stride(); channel < grid.channels;
         ++channel, neuron += stride) {
      neurons[size] = neuron;
      size += static_cast<Index>(live == nullptr || live[neuron] != 0);
    }
  }
  out.size = size;
}

template <class T>
std::span<const LaneTerm<T>> PanelProduct<T>::terms_at(const StencilDirection<T>& direction, Index position) {
  const std::span links(direction.links.data() + direction.starts[position],
                        direction.links.data() + direction.starts[position + 1]);
  if (links.size() == 1 && links[0].tap == 0) {
    const Run run = runs_[links[0].position];
    return {grouped_.data() + run.begin, grouped_.data() + run.end};
  }
  LaneTerm<T>* next = terms_.data();
  for (const Stencil::Link link : links) {
    const Run run = runs_[link.position];
    const Index offset = link.tap * direction.from.channels;
    for (const LaneTerm<T> term : std::span(grouped_.data() + run.begin, grouped_.data() + run.end)) {
      *next++ = {term.value, term.weight + offset};
    }
  }
  return {terms_.data(), next};
}

template <class T>
Index PanelProduct<T>::apply(const StencilDirection<T>& direction, Panel<T>& out) {
  grow(terms_, direction.longest);
  const std::size_t row_length = std::size_t{direction.taps} * direction.from.channels;
  std::size_t longest = 0;
  Ticks ticks = 60;
  for (Index k = 0; k < out.size;) {
    const Index position = place_of(direction.to, out.neurons[k]).position;
    const auto terms = terms_at(direction, position);
    longest = std::max(longest, terms.size());
    ticks += 20 + (2 * terms.size());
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
      const auto wanted = static_cast<std::uint8_t>(live == nullptr || live[neuron] != 0);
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
Index PanelProduct<T>::backward(const PackedMap<T>& map, const Panel<T>& in, const T* live, Panel<T>& out) {
  return std::visit(Overloaded{[&](const BothWays<SparseDirection<T>>& sparse) {
                                 reach(sparse, in, live, out);
                                 apply(sparse.backward, sparse.forward.starts.size(), in, out);
                                 return sparse.backward.longest;
                               },
                               [&](const BothWays<StencilDirection<T>>& stencil) {
                                 group(stencil.backward.from, in);
                                 reach(stencil, live, out);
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

template class PanelProduct<float>;
template class PanelProduct<double>;

}  // namespace polycert
