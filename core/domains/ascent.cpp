#include "domains/ascent.hpp"

#include <algorithm>

#include "numeric/overloaded.hpp"

namespace polycert {
namespace {

/// On a large network a run is cut short, so that a search stays quick to cancel.
constexpr Ticks longest_run = 40'000'000;

constexpr double mean_memory = 0.6;
constexpr double square_memory = 0.9;

/// Adam's direction (Kingma and Ba, ICLR 2015), of about unit size whatever the gradient's.
template <class T>
Lanes<T> direction(Variable<T>& variable, Lanes<T> gradient, const auto& pace) {
  variable.mean = (variable.mean * T(mean_memory)) + gradient;
  variable.square = (variable.square * T(square_memory)) + (gradient * gradient) + T(1e-30);
  return variable.mean * pace.mean_scale / sqrt(variable.square * pace.square_scale);
}

/// Within [least, most] even if `x` is NaN, since the proof relies on that.
template <class T>
Lanes<T> confined(Lanes<T> x, Lanes<T> least, Lanes<T> most) {
  return if_negative(least - x, if_negative(x - most, x, most), least);
}

template <class T>
Lanes<T> line_at(const auto& lines, Lanes<T> coefficient, Lanes<T> x) {
  return if_negative(coefficient, (x * lines.slope_upper) + lines.offset_upper,
                     (x * lines.slope_lower) + lines.offset_lower);
}

}  // namespace

template <class T>
void Ascent<T>::start(const Bounds<T>& bounds, const Bends<T>& bends, LayerId id) {
  bounds_ = &bounds;
  id_ = id;
  tuning_.reset(bends);
  terms_.clear();
  term_counts_ = {};
  values_.resize(std::max(values_.size(), bounds.graph.size()));
}

template <class T>
void Ascent<T>::add_term(Index neuron, std::size_t lane, T weight) {
  auto term = std::ranges::find(terms_, neuron, &Term::neuron);
  if (term == terms_.end()) term = terms_.insert(term, {.neuron = neuron});
  term->weight.value.set(lane, weight);
  term->is_mixed.set(lane, 1);
  ++term_counts_[lane];
}

template <class T>
T Ascent<T>::weight(Index neuron, std::size_t lane) const {
  return std::ranges::find(terms_, neuron, &Term::neuron)->weight.value[lane];
}

template <class T>
PerLane<T> Ascent<T>::pass() {
  substitution_.start(*bounds_, &tuning_);
  for (const Term& term : terms_) substitution_.seed(id_, term.neuron, term.weight.value);
  while (!substitution_.is_done()) substitution_.step();
  PerLane<T> bound = substitution_.concretise();
  for (std::size_t lane = 0; lane < bound.size(); ++lane) {
    if (term_counts_[lane] < 2 || bound[lane] == -infinity) continue;
    // The greatest term is at least the weighted mean.
    Interval total;
    for (const Term& term : terms_) total = total + Interval::point(term.weight.value[lane]);
    bound[lane] = (Interval::point(bound[lane]) / total).lower;
  }
  return bound;
}

template <class T>
PerLane<T> Ascent<T>::run(const Schedule& schedule, const PerLane<T>& target) {
  PerLane<T> best;
  best.fill(-infinity);
  const Ticks end = ticks_spent() + longest_run;
  double rate = schedule.rate;
  double mean_weight = 0;
  double square_weight = 0;
  for (int count = 1; count <= schedule.passes; ++count) {
    const PerLane<T> bound = pass();
    bool is_reached = true;
    for (std::size_t lane = 0; lane < best.size(); ++lane) {
      best[lane] = std::max(best[lane], bound[lane]);
      is_reached &= term_counts_[lane] == 0 || best[lane] > target[lane];
    }
    const bool is_last = count == schedule.passes || (count > 1 && ticks_spent() > end);
    if (is_reached || (is_last && !schedule.ends_with_gradient)) break;
    mean_weight = (mean_weight * mean_memory) + 1;
    square_weight = (square_weight * square_memory) + 1;
    follow({.rate = static_cast<T>(is_last ? 0 : rate),
            .mean_scale = static_cast<T>(1 / mean_weight),
            .square_scale = static_cast<T>(1 / square_weight),
            .blend = static_cast<T>(2.0 / (count + 1))});
    rate *= schedule.decay;
  }
  return best;
}

template <class T>
std::vector<std::vector<double>> Ascent<T>::minimising_inputs() {
  const LayerBounds<T>& input = bounds_->layers[0];
  std::vector<Lanes<T>> values(input.lower.size());
  for (Index i = 0; i < values.size(); ++i) values[i] = static_cast<T>(input.at(i).middle());
  // The front is a one-to-one image of the input's box, so each neuron's place in its range carries over.
  const LayerId front = substitution_.front();
  const Panel<T>& rows = substitution_.panel(front);
  for (Index k = 0; k < rows.size; ++k) {
    const Interval range = bounds_->layers[front].at(rows.neurons[k]);
    const auto origin = origin_of(bounds_->graph, front, rows.neurons[k]);
    if (!origin || !(range.width() > 0)) continue;
    const double stretch = (origin->is_negated ? -1 : 1) * input.at(origin->input).width() / range.width();
    values[origin->input] += (mean_minimiser_[k] - static_cast<T>(range.middle())) * static_cast<T>(stretch);
  }
  std::vector inputs(Lanes<T>::count, std::vector<double>(values.size()));
  for (Index i = 0; i < values.size(); ++i) {
    for (std::size_t lane = 0; lane < inputs.size(); ++lane) inputs[lane][i] = values[i][lane];
  }
  spend(50 * values.size());
  return inputs;
}

template <class T>
void Ascent<T>::follow(const Pace& pace) {
  const bool mixes = std::ranges::max(term_counts_) > 1;
  const LayerId front = substitution_.front();
  for (LayerId id = 0; id < std::max(front + 1, id_ + (mixes ? 1 : 0)); ++id) {
    const Panel<T>& rows = substitution_.panel(id);
    Panel<T>& values = values_[id];
    values.reset(rows.size);
    if (id < front || rows.size == 0) continue;
    values.size = rows.size;
    std::copy_n(rows.neurons.begin(), rows.size, values.neurons.begin());
    spend(Ticks{8} * rows.size);
    if (id == front) {
      substitution_.minimiser(values.values.data());
      if (pace.blend == 1) mean_minimiser_.assign(rows.size, T{0});
      for (Index k = 0; k < rows.size; ++k) mean_minimiser_[k] += (values.values[k] - mean_minimiser_[k]) * pace.blend;
      continue;
    }
    const LayerBounds<T>& layer = bounds_->layers[id];
    std::visit(Overloaded{[](const Input&) {}, [&](const Affine& affine) { follow(affine, id); },
                          [&](const Elementwise& elementwise) { follow(elementwise, id, pace); },
                          [&](const Product& product) {
                            follow_offsets(id);
                            add_along(product.left, id, [&](Index i, Lanes<T>, const Slots<T>& left) {
                              return left.value(i) * layer.lines[i].slope_lower;
                            });
                            add_along(product.right, id, [&](Index i, Lanes<T>, const Slots<T>& right) {
                              return right.value(i) * layer.lines[i].slope_upper;
                            });
                          },
                          [&](const Maximum& maximum) {
                            follow_offsets(id);
                            add_along(maximum.source, id, [&](Index i, Lanes<T> coefficient, const Slots<T>& in) {
                              return if_negative(coefficient,
                                                 in.value(layer.members[i][1]) * layer.lines[i].slope_upper,
                                                 in.value(layer.members[i][0]) * layer.lines[i].slope_lower);
                            });
                          },
                          [&](const Softmax&) { follow_offsets(id); }},
               bounds_->graph[id]->layer->operation);
  }
  if (mixes) remix(pace);
}

template <class T>
void Ascent<T>::follow_offsets(LayerId id) {
  const Panel<T>& rows = substitution_.panel(id);
  for (Index k = 0; k < rows.size; ++k) {
    values_[id].values[k] = line_at<T>(bounds_->layers[id].lines[rows.neurons[k]], rows.values[k], T{0});
  }
}

template <class T>
void Ascent<T>::add_along(LayerId source, LayerId id, const auto& term) {
  const Panel<T>& rows = substitution_.panel(id);
  const Slots<T> slots(slots_, values_[source], bounds_->graph[source]->size());
  for (Index k = 0; k < rows.size; ++k) values_[id].values[k] += term(rows.neurons[k], rows.values[k], slots);
}

template <class T>
void Ascent<T>::follow(const Affine& /*affine*/, LayerId id) {
  const Node<T>& node = *bounds_->graph[id];
  Panel<T>& values = values_[id];
  for (Index k = 0; k < values.size; ++k) values.values[k] = node.bias[values.neurons[k]];
  term_values_.reset(values.size);
  term_values_.size = values.size;
  std::copy_n(values.neurons.begin(), values.size, term_values_.neurons.begin());
  for (std::size_t term = 0; term < node.maps.size(); ++term) {
    product_.forward(node.maps[term], values_[node.sources[term]], term_values_);
    for (Index k = 0; k < values.size; ++k) values.values[k] += term_values_.values[k];
  }
}

template <class T>
void Ascent<T>::follow(const Elementwise& elementwise, LayerId id, const Pace& pace) {
  const Panel<T>& rows = substitution_.panel(id);
  const Panel<T>& in = values_[elementwise.source];
  Lanes<T>* const out = values_[id].values.data();
  // Unless another reader came first, the source's panel begins with the same neurons.
  if (in.size >= rows.size && std::equal(rows.neurons.begin(), rows.neurons.begin() + rows.size, in.neurons.begin())) {
    std::copy_n(in.values.begin(), rows.size, out);
  } else {
    const Slots<T> slots(slots_, in, bounds_->graph[id]->size());
    for (Index k = 0; k < rows.size; ++k) out[k] = slots.value(rows.neurons[k]);
  }
  const Lines<T>* const lines = bounds_->layers[id].lines.data();
  const Index* const bends = tuning_.bends->of_layer(id);
  Ticks turned = 0;
  for (Index k = 0; k < rows.size; ++k) {
    const Index bend = bends == nullptr ? Bends<T>::none : bends[rows.neurons[k]];
    const Lanes<T> input = out[k];
    if (bend == Bends<T>::none) {
      out[k] = line_at(lines[rows.neurons[k]], rows.values[k], input);
    } else {
      out[k] = line_at(tuning_.lines(bend), rows.values[k], input);
      turn(bend, rows.values[k], input, pace);
      ++turned;
    }
  }
  spend(35 * turned);
}

template <class T>
void Ascent<T>::turn(Index number, Lanes<T> coefficient, Lanes<T> input, const Pace& pace) {
  const Bend<T>& bend = (*tuning_.bends)[number];
  Dial<T>& dial = tuning_.dials[number];
  dial.coefficient = coefficient;
  dial.input += (input - dial.input) * pace.blend;
  Lanes<T> gradient;
  if (bend.only_lower_slope) {
    gradient = max(coefficient, T{0}) * input * bend.rise.slope_lower;
  } else {
    const Lanes<T> rising = coefficient * line_at(bend.rise, coefficient, input);
    const Lanes<T> falling = bend.least < 0 ? coefficient * line_at(bend.fall, coefficient, input) : rising;
    // At the usual lines, the objective has a corner: move only to a side that gains.
    const Lanes<T> at_corner = max(rising, T{0}) + min(falling, T{0});
    gradient =
        if_negative(dial.alpha.value, falling, if_negative(Lanes<T>(T{0}) - dial.alpha.value, rising, at_corner));
  }
  dial.alpha.value = confined<T>(dial.alpha.value + (direction(dial.alpha, gradient, pace) * pace.rate), bend.least, 1);
  if (dial.cut == Bends<T>::none) return;
  Cut<T>& cut = tuning_.cuts[dial.cut];
  const Lanes<T> multiplier = cut.multiplier.value;
  const Lanes<T> end =
      if_negative(multiplier, cut.lower,
                  if_negative(Lanes<T>(T{0}) - multiplier, cut.upper, min(max(input, cut.lower), cut.upper)));
  const Lanes<T> step = direction(cut.multiplier, input - end, pace) * cut.stride * pace.rate;
  cut.multiplier.value = confined(multiplier + step, cut.least, cut.most);
}

/// Moves weight toward the terms that are greatest at the minimiser.
template <class T>
void Ascent<T>::remix(const Pace& pace) {
  const Slots<T> values(slots_, values_[id_], bounds_->graph[id_]->size());
  Lanes<T> mean = T{0};
  for (const Term& term : terms_) mean += term.weight.value * values.value(term.neuron);
  Lanes<T> is_single;
  for (std::size_t lane = 0; lane < Lanes<T>::count; ++lane) is_single.set(lane, term_counts_[lane] < 2 ? -1 : 0);
  Lanes<T> total = T{0};
  for (Term& term : terms_) {
    const Lanes<T> weight = term.weight.value;
    const Lanes<T> step = direction(term.weight, values.value(term.neuron) - mean, pace) * pace.rate;
    // In proportion to the weight, since constraints come in very different units.
    const Lanes<T> moved = confined<T>(weight + (step * (weight + T(0.05))), T(1e-6), 2) * term.is_mixed;
    term.weight.value = if_negative(is_single, weight, moved);
    total += term.weight.value;
  }
  for (Term& term : terms_) term.weight.value = if_negative(is_single, term.weight.value, term.weight.value / total);
}

template class Ascent<float>;
template class Ascent<double>;

}  // namespace polycert
