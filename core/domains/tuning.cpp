#include "domains/tuning.hpp"

#include <algorithm>

#include "activations/relu.hpp"
#include "numeric/pool.hpp"

namespace polycert {
namespace {

template <class T>
Lines<T> difference(const Relaxation& to, const Relaxation& from) {
  return {.slope_lower = static_cast<T>(to.lower.slope - from.lower.slope),
          .slope_upper = static_cast<T>(to.upper.slope - from.upper.slope),
          .offset_lower = static_cast<T>(to.lower.intercept - from.lower.intercept),
          .offset_upper = static_cast<T>(to.upper.intercept - from.upper.intercept)};
}

template <class T>
Bend<T> make_bend(const Activation& function, Interval input, Precision runtime) {
  const Relaxation usual = function.relax(input, runtime);
  const bool is_kinked = function.is_piecewise_linear();
  const Relaxation low = function.relax_at(input, is_kinked ? 0 : 0.2, runtime);
  const Relaxation high = function.relax_at(input, is_kinked ? 1 : 0.8, runtime);
  const auto same = [](const Relaxation& a, const Relaxation& b) {
    return a.lower.slope == b.lower.slope && a.upper.slope == b.upper.slope;
  };
  // With one kink, the usual lines are an end of the range, and one segment spans it.
  const bool is_segment = same(usual, low) || same(usual, high);
  const Relaxation& base = is_segment ? low : usual;

  // Each blended number is at most three of the greatest in size, after at most six roundings.
  double size = 0;
  for (const Line& line : {usual.lower, usual.upper, low.lower, low.upper, high.lower, high.upper}) {
    size = std::max(size, inflate((std::abs(line.slope) * input.magnitude()) + std::abs(line.intercept)));
  }
  constexpr Precision own = Precision::of<T>();
  const double error = inflate((3 * own.gamma(6) * size) + (4 * own.tiny * (1 + input.magnitude())));
  Bend<T> bend{.base = {.slope_lower = static_cast<T>(base.lower.slope),
                        .slope_upper = static_cast<T>(base.upper.slope),
                        .offset_lower = round_down_to<T>(add_down(base.lower.intercept, -error)),
                        .offset_upper = round_up_to<T>(add_up(base.upper.intercept, error))},
               .rise = difference<T>(high, base),
               .fall = difference<T>(base, low),
               .least = is_segment ? T{0} : T{-1},
               .start = is_segment && !same(usual, low) ? T{1} : T{0}};
  bend.only_lower_slope = is_segment && high.upper == low.upper && high.lower.intercept == low.lower.intercept;
  bend.lower = static_cast<T>(input.lower);
  bend.upper = static_cast<T>(input.upper);
  bend.kink = static_cast<T>(function.split_point(input).value_or(input.middle()));
  bend.at_kink = static_cast<T>(function.value(bend.kink));
  return bend;
}

}  // namespace

template <class T>
void Bends<T>::extend(const Bounds<T>& bounds, LayerId end) {
  for (auto id = static_cast<LayerId>(numbers_.size()); id < end; ++id) {
    std::vector<Index>& numbers = numbers_.emplace_back();
    const auto* layer = bounds.graph[id]->template as<Elementwise>();
    if (layer == nullptr) continue;
    for (Index neuron = 0; neuron < bounds.graph[id]->size(); ++neuron) {
      const Interval input = bounds.layers[layer->source].at(neuron);
      const Activation& function = layer->function(neuron);
      if (function.is_linear_on(input)) continue;
      numbers.resize(bounds.graph[id]->size(), none);
      numbers[neuron] = size();
      Bend<T>& bend = bends_.emplace_back(make_bend<T>(function, input, bounds.runtime));
      bend.layer = id;
      bend.neuron = neuron;
      spend(function.is_piecewise_linear() ? 500 : 6000);
    }
  }
}

template <class T>
void Tuning<T>::reset(const Bends<T>& all) {
  bends = &all;
  cuts.clear();
  dials.assign(all.size(), {});
  for (Index bend = 0; bend < all.size(); ++bend) dials[bend].alpha.value = all[bend].start;
  spend(Ticks{8} * all.size());
}

template <class T>
void Tuning<T>::confine(const Bounds<T>& bounds, Index bend, std::size_t lane, Interval range, T multiplier, T stride) {
  if (dials[bend].cut == Bends<T>::none) {
    dials[bend].cut = static_cast<Index>(cuts.size());
    cuts.emplace_back();
  }
  Cut<T>& cut = cuts[dials[bend].cut];
  const Index neuron = (*bends)[bend].neuron;
  const auto& layer = *bounds.graph[(*bends)[bend].layer]->template as<Elementwise>();
  const Interval whole = bounds.layers[layer.source].at(neuron);
  const Relaxation relaxation =
      layer.is_relu() ? relax_relu(range) : layer.function(neuron).relax(range, bounds.runtime);
  const Lines<T> packed = pack_lines<T>(relaxation, whole.magnitude());
  // An end that the cut leaves alone is already implied, and needs no multiplier.
  const T least = range.lower > whole.lower ? -std::numeric_limits<T>::max() : 0;
  const T most = range.upper < whole.upper ? std::numeric_limits<T>::max() : 0;
  cut.applies.set(lane, -1);
  cut.lines.slope_lower.set(lane, packed.slope_lower);
  cut.lines.slope_upper.set(lane, packed.slope_upper);
  cut.lines.offset_lower.set(lane, packed.offset_lower);
  cut.lines.offset_upper.set(lane, packed.offset_upper);
  cut.lower.set(lane, round_down_to<T>(range.lower));
  cut.upper.set(lane, round_up_to<T>(range.upper));
  cut.multiplier.value.set(lane, std::clamp(multiplier, least, most));
  cut.least.set(lane, least);
  cut.most.set(lane, most);
  cut.stride.set(lane, stride);
  spend(layer.function(neuron).is_piecewise_linear() ? 120 : 2000);
}

template class Bends<float>;
template class Bends<double>;
template struct Tuning<float>;
template struct Tuning<double>;

}  // namespace polycert
