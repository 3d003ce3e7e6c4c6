#include "domains/substitution.hpp"

#include <algorithm>
#include <utility>

#include "numeric/overloaded.hpp"

namespace polycert {
namespace {

/// coefficient * (coefficient < 0 ? if_below : if_above), with one rounding, keeping a NaN.
template <class T>
Lanes<T> times_by_sign(Lanes<T> coefficient, Lanes<T> if_above, Lanes<T> if_below) {
  const Lanes<T> positive = max(coefficient, T{0});
  return (positive * if_above) + ((coefficient - positive) * if_below);
}

/// Their coefficients are exactly zero. Any that was not finite has already made the offset so.
template <class T>
void drop_constant_neurons(const Lines<T>* lines, Panel<T>& panel) {
  Index kept = 0;
  for (Index k = 0; k < panel.size; ++k) {
    const Lines<T>& line = lines[panel.neurons[k]];
    panel.neurons[kept] = panel.neurons[k];
    panel.values[kept] = panel.values[k];
    kept += static_cast<Index>(line.slope_lower != 0) | static_cast<Index>(line.slope_upper != 0);
  }
  panel.size = kept;
}

template <class T>
constexpr T sign_of_way(std::size_t way) {
  return way == 0 ? 1 : -1;
}

/// Adds term(neuron, coefficient) for each neuron of `in`, with the coefficients negated in the second way.
template <class T>
void add_terms(LaneSum<T>& sum, std::size_t way, const Panel<T>& in, const auto& term) {
  sum.add(in.size, [&term, sign = sign_of_way<T>(way), neurons = in.neurons.data(),
                    values = in.values.data()](std::size_t k) { return term(neurons[k], values[k] * sign); });
}

}  // namespace

template <class T>
void Substitution<T>::start(const Bounds<T>& bounds, const Tuning<T>* tuning) {
  bounds_ = &bounds;
  tuning_ = tuning;
  if (panels_.size() < bounds.graph.size()) panels_.resize(bounds.graph.size());
  for (LayerId id = 0; id < bounds.graph.size(); ++id) panels_[id].reset(bounds.graph[id]->size());
  front_ = 0;
  pending_ = 0;
  offsets_ = {};
  ways_ = 1;
}

template <class T>
void Substitution<T>::start_both_ways(const Bounds<T>& bounds) {
  start(bounds);
  ways_ = 2;
}

template <class T>
void Substitution<T>::seed(LayerId id, Index neuron, Lanes<T> coefficients) {
  if (panels_[id].size == 0) ++pending_;
  front_ = std::max(front_, id);
  panels_[id].push(neuron, coefficients);
}

template <class T>
void Substitution<T>::seed(LayerId id, Index neuron, std::size_t lane, T coefficient) {
  Panel<T>& panel = panels_[id];
  const auto slot =
      std::find(panel.neurons.begin(), panel.neurons.begin() + panel.size, neuron) - panel.neurons.begin();
  if (std::cmp_equal(slot, panel.size)) seed(id, neuron, T{0});
  panel.values[slot].set(lane, coefficient);
}

/// Where to write a contribution to `source`: in place if it is the first.
template <class T>
Panel<T>& Substitution<T>::open(LayerId source, std::size_t capacity, bool may_repeat) {
  if (panels_[source].size == 0 && !may_repeat) return panels_[source];
  contribution_.reset(capacity);
  return contribution_;
}

template <class T>
void Substitution<T>::close(LayerId source, const Panel<T>& contribution) {
  Panel<T>& panel = panels_[source];
  const LayerBounds<T>& layer = bounds_->layers[source];
  const bool in_place = &contribution == &panel;
  if (contribution.size > 0 && (in_place || panel.size == 0)) ++pending_;
  // A new coefficient loses at most half the least subnormal per product, and is multiplied by its
  // neuron. `tiny` covers 2^24 products; a longer sum has no finite γ anyway.
  for (LaneSum<T>& offset : offsets_) offset.charge(Precision::of<T>().tiny * layer.mass);
  if (in_place) return;
  merged_.clear();
  merge(contribution, panel, Slots<T>(slots_, panel, layer.scale.size()),
        [&](Index k, Lanes<T> sum) { merged_.push_back(abs(sum) * layer.scale[contribution.neurons[k]]); });
  const T rounding = -2 * Precision::of<T>().unit;
  for (std::size_t way = 0; way < ways_; ++way) {
    offsets_[way].add(merged_.size(), [&](std::size_t k) { return merged_[k] * rounding; });
  }
  spend(Ticks{8} * contribution.size);
}

/// λ·z >= λ·b - |λ|·noise + (λW)·x, and rounding in λW moves that by at most γ(terms) |λ|·scale.
template <class T>
void Substitution<T>::replace(const Affine& /*affine*/) {
  const Node<T>& node = *bounds_->graph[front_];
  const Panel<T>& in = panels_[front_];
  Index terms = 0;
  for (std::size_t term = 0; term < node.maps.size(); ++term) {
    const LayerBounds<T>& source = bounds_->layers[node.sources[term]];
    Panel<T>& out = open(node.sources[term], source.scale.size());
    const LiveInputs& inputs = bounds_->layers[front_].live_inputs[term];
    terms = std::max(terms, product_.backward(node.maps[term], in, source.scale.data(), inputs, out));
    close(node.sources[term], out);
  }
  // Six more roundings cover those of the line below, where the two parts may cancel.
  const T relative = round_up_to<T>(Precision::of<T>().gamma(terms + 6) * (1 + 0x1p-20));
  const T* const bias = node.bias.data();
  const T* const noise = bounds_->layers[front_].noise.data();
  const T* const scale = bounds_->layers[front_].scale.data();
  for (std::size_t way = 0; way < ways_; ++way) {
    add_terms(offsets_[way], way, in, [=](Index i, Lanes<T> value) {
      return (value * bias[i]) - (abs(value) * (noise[i] + (relative * scale[i])));
    });
  }
}

template <class T>
void Substitution<T>::replace(const Elementwise& elementwise) {
  const Panel<T>& in = panels_[front_];
  Panel<T>& out = open(elementwise.source, in.size);
  out.size = in.size;
  std::copy_n(in.neurons.begin(), in.size, out.neurons.begin());
  const Lines<T>* const lines = bounds_->layers[front_].lines.data();
  const Index* const neurons = in.neurons.data();
  const auto through = [from = in.values.data(), to = out.values.data()](std::size_t k, const auto& line) {
    const Lanes<T> coefficient = from[k];
    to[k] = times_by_sign<T>(coefficient, line.slope_lower, line.slope_upper);
    return times_by_sign<T>(coefficient, line.offset_lower, line.offset_upper);
  };
  const Index* const bends = tuning_ == nullptr ? nullptr : tuning_->bends->of_layer(front_);
  if (bends == nullptr) {
    offsets_[0].add(in.size, [&](std::size_t k) { return through(k, lines[neurons[k]]); });
    add_offsets(1);
    if (!elementwise.is_relu()) drop_constant_neurons(lines, out);
  } else {
    cuts_.clear();
    offsets_[0].add(in.size, [&](std::size_t k) {
      const Index bend = bends[neurons[k]];
      if (bend == Bends<T>::none) return through(k, lines[neurons[k]]);
      const Index cut = tuning_->dials[bend].cut;
      if (cut != Bends<T>::none) cuts_.emplace_back(static_cast<Index>(k), &tuning_->cuts[cut]);
      return through(k, tuning_->lines(bend));
    });
    add_multipliers(elementwise.source, out);
    spend(Ticks{6} * in.size);
  }
  close(elementwise.source, out);
}

/// A cut constrains the executed value, so its multiplier joins the coefficient before noise is charged.
template <class T>
void Substitution<T>::add_multipliers(LayerId source, Panel<T>& out) {
  if (cuts_.empty()) return;
  offsets_[0].add(cuts_.size(), [&](std::size_t k) {
    const Cut<T>& cut = *cuts_[k].second;
    return times_by_sign(Lanes<T>(T{0}) - cut.multiplier.value, cut.lower, cut.upper);
  });
  const T rounding = -2 * Precision::of<T>().unit;
  offsets_[0].add(cuts_.size(), [&](std::size_t k) {
    const auto [slot, cut] = cuts_[k];
    out.values[slot] += cut->multiplier.value;
    return abs(out.values[slot]) * bounds_->layers[source].scale[out.neurons[slot]] * rounding;
  });
}

template <class T>
void Substitution<T>::add_offsets(std::size_t first_way) {
  for (std::size_t way = first_way; way < ways_; ++way) {
    add_terms(offsets_[way], way, panels_[front_],
              [lines = bounds_->layers[front_].lines.data()](Index i, Lanes<T> value) {
                return times_by_sign<T>(value, lines[i].offset_lower, lines[i].offset_upper);
              });
  }
}

template <class T>
void Substitution<T>::replace(const Product& product) {
  add_offsets();
  const Panel<T>& in = panels_[front_];
  const std::vector<Lines<T>>& lines = bounds_->layers[front_].lines;
  for (const auto& [source, factor] :
       {std::pair{product.left, &Lines<T>::slope_lower}, std::pair{product.right, &Lines<T>::slope_upper}}) {
    Panel<T>& out = open(source, in.size);
    for (Index k = 0; k < in.size; ++k) out.push(in.neurons[k], in.values[k] * (lines[in.neurons[k]].*factor));
    close(source, out);
  }
}

template <class T>
void Substitution<T>::replace(const Maximum& maximum) {
  add_offsets();
  const Panel<T>& in = panels_[front_];
  const LayerBounds<T>& layer = bounds_->layers[front_];
  Panel<T>& out = open(maximum.source, 2 * std::size_t{in.size}, true);
  for (Index k = 0; k < in.size; ++k) {
    const auto [below, above] = layer.members[in.neurons[k]];
    const Lines<T>& lines = layer.lines[in.neurons[k]];
    if (below == above) {
      out.push(below, times_by_sign<T>(in.values[k], lines.slope_lower, lines.slope_upper));
    } else {
      out.push(below, times_by_sign<T>(in.values[k], lines.slope_lower, T{0}));
      out.push(above, times_by_sign<T>(in.values[k], T{0}, lines.slope_upper));
    }
  }
  close(maximum.source, out);
}

template <class T>
void Substitution<T>::step() {
  std::visit(Overloaded{[](const Input&) {}, [this](const Softmax&) { add_offsets(); },
                        [this](const auto& operation) { this->replace(operation); }},
             bounds_->graph[front_]->layer->operation);
  --pending_;
  --front_;
  while (front_ > 0 && panels_[front_].size == 0) --front_;
}

template <class T>
PerLane<T> Substitution<T>::concretise(std::size_t way) {
  LaneSum<T> sum = offsets_[way];
  for (LayerId id = is_gathered() ? front_ : 0; id <= front_; ++id) {
    const Panel<T>& in = panels_[id];
    if (in.size == 0) continue;
    add_terms(sum, way, in,
              [lower = bounds_->layers[id].lower.data(), upper = bounds_->layers[id].upper.data()](
                  Index i, Lanes<T> value) { return min(value * lower[i], value * upper[i]); });
  }
  PerLane<T> bound = sum.lower();
  if (front_ == 0 && bounds_->region != nullptr) {
    const PerLane<T> in_region = concretise_region(way);
    for (std::size_t lane = 0; lane < bound.size(); ++lane) bound[lane] = std::max(bound[lane], in_region[lane]);
  }
  return bound;
}

template <class T>
PerLane<T> Substitution<T>::concretise_region(std::size_t way) {
  const Panel<T>& in = panels_[0];
  const std::vector<T>& scale = bounds_->layers[0].scale;
  LaneSum<T> sum = offsets_[way];
  // The region knows its real members; the model sees them rounded.
  const auto unit = static_cast<T>(bounds_->input_rounding.unit);
  const auto tiny = static_cast<T>(2 * bounds_->input_rounding.tiny);
  sum.add(in.size, [&](std::size_t k) { return abs(in.values[k]) * -((2 * unit * scale[in.neurons[k]]) + tiny); });
  PerLane<T> bound = sum.lower();
  coefficients_.resize(in.size);
  where_.resize(tuning_ == nullptr ? 0 : in.size);
  region_minimiser_.assign(where_.size(), {});
  for (std::size_t lane = 0; lane < bound.size(); ++lane) {
    if (bound[lane] == -infinity) continue;
    for (Index k = 0; k < in.size; ++k) coefficients_[k] = sign_of_way<T>(way) * in.values[k][lane];
    const double lowest =
        bounds_->region->lowest({.inputs = {in.neurons.data(), in.size}, .coefficients = coefficients_}, where_);
    bound[lane] = std::abs(lowest) < infinity ? add_down(bound[lane], lowest) : -infinity;
    for (std::size_t k = 0; k < where_.size(); ++k) region_minimiser_[k][lane] = static_cast<T>(where_[k]);
  }
  spend(Ticks{60} * in.size);
  return bound;
}

template <class T>
void Substitution<T>::minimiser(Lanes<T>* values) const {
  const Panel<T>& in = panels_[front_];
  const LayerBounds<T>& layer = bounds_->layers[front_];
  const bool is_in_region = bounds_->region != nullptr && tuning_ != nullptr;
  for (Index k = 0; k < in.size; ++k) {
    values[k] = is_in_region ? Lanes<T>::load(region_minimiser_[k].data())
                             : if_negative(in.values[k], layer.upper[in.neurons[k]], layer.lower[in.neurons[k]]);
  }
}

template class Substitution<float>;
template class Substitution<double>;

}  // namespace polycert
