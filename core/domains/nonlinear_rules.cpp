#include <algorithm>

#include "activations/elementary.hpp"
#include "activations/relu.hpp"
#include "domains/layer_rules.hpp"
#include "domains/refinement_plan.hpp"
#include "numeric/pool.hpp"

namespace polycert {
namespace {

template <class T>
bool set_bounds(LayerBounds<T>& layer, Index neuron, Interval range, Precision runtime) {
  layer.lower[neuron] = round_down_to<T>(range.lower);
  layer.upper[neuron] = round_up_to<T>(range.upper);
  return range.is_bounded() && range.magnitude() < runtime.largest;
}

/// All that tells the domains apart at an activation.
template <class T>
Relaxation relax(const Activation& function, Interval input, const Bounds<T>& bounds) {
  if (bounds.domain == Domain::deeppoly) return function.relax(input, bounds.runtime);
  if (bounds.domain == Domain::zonotope) return function.relax_parallel(input, bounds.runtime);
  const Interval image = function.image(input, bounds.runtime);
  return {.lower = {.intercept = image.lower}, .upper = {.intercept = image.upper}};
}

/// Stable neurons, nearly all of them, are set without a branch. Returns how many others there were.
template <class T>
Index relax_relus(const Elementwise& relu, const LayerBounds<T>& from, LayerBounds<T>& layer, const Bounds<T>& bounds) {
  const auto size = static_cast<Index>(layer.lower.size());
  std::ranges::transform(from.lower, layer.lower.begin(), [](T x) { return std::max(x, T{0}); });
  std::ranges::transform(from.upper, layer.upper.begin(), [](T x) { return std::max(x, T{0}); });
  auto& open = scratch<std::vector<Index>>();
  open.resize(std::max<std::size_t>(open.size(), size + 1));
  Index count = 0;
  for (Index i = 0; i < size; ++i) {
    const auto is_live = static_cast<Index>(from.upper[i] > 0);
    const auto slope = static_cast<T>(is_live);
    layer.lines[i] = {.slope_lower = slope, .slope_upper = slope, .offset_lower = 0, .offset_upper = 0};
    open[count] = i;
    count += is_live & static_cast<Index>(from.lower[i] < 0);
  }
  for (const Index i : std::span(open).first(count)) {
    const Interval input = from.at(i);
    const Relaxation lines =
        bounds.domain == Domain::deeppoly ? relax_relu(input) : relax(relu.function(i), input, bounds);
    layer.lines[i] = pack_lines<T>(lines, input.magnitude());
  }
  return count;
}

/// Calls `visit` for each neuron of a layer, on all threads.
void for_each_neuron(Index size, const auto& visit) {
  constexpr Index piece = 64;
  parallel_for((size + piece - 1) / piece, [&](std::size_t task) {
    const auto first = static_cast<Index>(task * piece);
    for (Index i = first; i < std::min(size, first + piece); ++i) visit(i);
  });
}

/// Gives a layer of curves parallel lines, which halve the work of every later row, if they leave hardly more room.
/// On narrow bounds they do: a tangent at the middle is then nearly parallel to the chord.
template <class T>
void follow_chords(const Elementwise& elementwise, Bounds<T>& bounds, LayerId id) {
  constexpr double most_room = 1.04;
  std::vector<Lines<T>>& lines = bounds.layers[id].lines;
  const LayerBounds<T>& from = bounds.layers[elementwise.source];
  std::vector<Lines<T>> parallel = lines;
  for_each_neuron(static_cast<Index>(lines.size()), [&](Index i) {
    if (lines[i].slope_lower == lines[i].slope_upper) return;
    spend(2000);
    parallel[i] =
        pack_lines<T>(elementwise.function(i).relax_along_chord(from.at(i), bounds.runtime), from.at(i).magnitude());
  });
  const auto room = [&](const std::vector<Lines<T>>& all) {
    double sum = 0;
    for (Index i = 0; i < all.size(); ++i) {
      sum += ((all[i].slope_upper - all[i].slope_lower) * from.at(i).middle()) +
             (all[i].offset_upper - all[i].offset_lower);
    }
    return sum;
  };
  if (room(parallel) <= most_room * room(lines)) lines = std::move(parallel);
}

/// Σ parts[j] over every j but one, for each one left out.
Box sums_of_others(const Box& parts) {
  Box sums(parts.size());
  Interval before;
  Interval after;
  for (std::size_t i = 0, j = parts.size() - 1; i < parts.size(); ++i, --j) {
    sums[i] = sums[i] + before;
    sums[j] = sums[j] + after;
    before = before + parts[i];
    after = after + parts[j];
  }
  return sums;
}

/// Each share is 1 / (1 + Σ exp(other - own)), in which every score appears once.
Box softmax_image(const Box& scores, bool logarithm, Precision runtime) {
  Interval all = scores.front();
  for (const Interval score : scores) all = hull(all, score);
  const Interval top = Interval::point(all.upper);
  Box powers;
  for (const Interval score : scores) powers.push_back(exp(score - top));
  const Box others = sums_of_others(powers);
  // A runtime subtracts the top score, which rounds in proportion to the spread, and then sums.
  const double roundings = static_cast<double>(scores.size()) + (4 * std::ceil(all.width())) + 8;
  const double relative = runtime.is_exact() ? 0 : inflate(0x1p-18 + runtime.gamma(roundings));
  Box image;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const double least = powers[i].lower > 0 ? std::max(0.0, down(others[i].lower / powers[i].upper)) : 0;
    const double most = powers[i].lower > 0 ? up(others[i].upper / powers[i].lower) : infinity;
    const Interval odds = Interval::point(1) + Interval{least, most};
    if (logarithm) {
      const double floor = (scores[i] - top - log(Interval::point(static_cast<double>(scores.size())))).lower;
      const double lower = most < infinity ? -log(Interval::point(odds.upper)).upper : floor;
      image.push_back(Interval{lower, -log(Interval::point(odds.lower)).lower}.widened(2 * relative));
    } else {
      const Interval share{std::max(0.0, down(1 / odds.upper)), up(1 / odds.lower)};
      image.push_back(share.widened(runtime.is_exact() ? 0 : inflate((relative * share.upper) + 0x1p-20)));
    }
  }
  return image;
}

}  // namespace

template <class T>
bool apply_rule(const Elementwise& elementwise, Bounds<T>& bounds, LayerId id) {
  LayerBounds<T>& layer = bounds.layers[id];
  const LayerBounds<T>& from = bounds.layers[elementwise.source];
  layer.lines.resize(layer.lower.size());
  if (elementwise.is_relu()) {
    spend(Ticks{60} * relax_relus(elementwise, from, layer, bounds));
    return true;
  }
  for_each_neuron(static_cast<Index>(layer.lower.size()), [&](Index i) {
    const Activation& function = elementwise.function(i);
    const Interval input = from.at(i);
    spend(function.is_piecewise_linear() ? 300 : 2000);
    if (!set_bounds(layer, i, function.image(input, bounds.runtime), bounds.runtime)) {
      layer.upper[i] = std::numeric_limits<T>::infinity();
    } else if (is_flat(function, input, layer.at(i))) {
      layer.lines[i] = {
          .slope_lower = 0, .slope_upper = 0, .offset_lower = layer.lower[i], .offset_upper = layer.upper[i]};
    } else {
      layer.lines[i] = pack_lines<T>(relax(function, input, bounds), input.magnitude());
    }
  });
  const bool is_bounded = std::ranges::all_of(layer.upper, [](T upper) { return std::isfinite(upper); });
  if (bounds.may_follow_chords && bounds.layers[id - 1].is_parallel && is_bounded &&
      std::ranges::none_of(elementwise.functions, &Activation::is_piecewise_linear)) {
    follow_chords(elementwise, bounds, id);
  }
  return true;
}

/// xy = b x + a y - ab + (x - a)(y - b) about the centres a and b: the mean of McCormick's planes.
template <class T>
bool apply_rule(const Product& product, Bounds<T>& bounds, LayerId id) {
  LayerBounds<T>& layer = bounds.layers[id];
  const Precision runtime = bounds.runtime;
  layer.lines.resize(layer.lower.size());
  bool fits = true;
  for (Index i = 0; i < layer.lower.size(); ++i) {
    const Interval x = bounds.layers[product.left].at(i);
    const Interval y = bounds.layers[product.right].at(i);
    const Interval exact = x * y;
    const double noise = inflate((runtime.unit * exact.magnitude()) +
                                 (4 * (runtime.tiny + Precision::of<T>().tiny) * (1 + x.magnitude() + y.magnitude())));
    fits &= set_bounds(layer, i, exact.widened(noise), runtime);
    const auto a = static_cast<T>(x.middle());
    const auto b = static_cast<T>(y.middle());
    const Interval rest = ((x - Interval::point(a)) * (y - Interval::point(b))) - (a * Interval::point(b));
    const double products = inflate(2 * Precision::of<T>().gamma(1) * exact.magnitude());
    const Interval offset = rest.widened(add_up(noise, products));
    layer.lines[i] = {.slope_lower = b,
                      .slope_upper = a,
                      .offset_lower = round_down_to<T>(offset.lower),
                      .offset_upper = round_up_to<T>(offset.upper)};
  }
  spend(300 * layer.lower.size());
  return fits;
}

/// Below, any one member. Above, with t at least all other members, max(x, t) is a shifted ReLU of the
/// highest-reaching member x, so its chord is a facet of the hull.
template <class T>
bool apply_rule(const Maximum& maximum, Bounds<T>& bounds, LayerId id) {
  LayerBounds<T>& layer = bounds.layers[id];
  const LayerBounds<T>& from = bounds.layers[maximum.source];
  layer.lines.resize(layer.lower.size());
  layer.members.resize(layer.lower.size());
  for (Index i = 0; i < layer.lower.size(); ++i) {
    Index surest = maximum.group(i).front();
    Index highest = surest;
    T rival = -std::numeric_limits<T>::infinity();
    for (const Index member : maximum.group(i).subspan(1)) {
      if (from.lower[member] > from.lower[surest]) surest = member;
      rival = std::max(rival, std::min(from.upper[member], from.upper[highest]));
      if (from.upper[member] > from.upper[highest]) highest = member;
    }
    layer.lower[i] = from.lower[surest];
    layer.upper[i] = from.upper[highest];
    const Interval top = from.at(highest);
    Lines<T>& lines = layer.lines[i];
    layer.members[i] = {surest, highest};
    if (rival <= top.lower) {
      lines = {.slope_lower = 1, .slope_upper = 1, .offset_lower = 0, .offset_upper = 0};
      layer.members[i] = {highest, highest};
    } else if (bounds.domain == Domain::zonotope) {
      lines = {.slope_lower = 0, .slope_upper = 0, .offset_lower = layer.lower[i], .offset_upper = layer.upper[i]};
    } else {
      const double slope = top.upper > rival ? static_cast<float>((top.upper - rival) / top.width()) : 0;
      const double intercept =
          std::max(add_up(rival, multiply_up(-slope, top.lower)), add_up(top.upper, multiply_up(-slope, top.upper)));
      lines =
          pack_lines<T>({.lower = {.slope = 1}, .upper = {.slope = slope, .intercept = intercept}}, top.magnitude());
    }
  }
  spend(10 * maximum.members.size());
  return true;
}

template <class T>
bool apply_rule(const Softmax& softmax, Bounds<T>& bounds, LayerId id) {
  LayerBounds<T>& layer = bounds.layers[id];
  layer.lines.resize(layer.lower.size());
  bool fits = true;
  Box scores(softmax.classes);
  for (Index first = 0; first < layer.lower.size(); first += softmax.classes) {
    for (Index k = 0; k < softmax.classes; ++k) scores[k] = bounds.layers[softmax.source].at(first + k);
    const Box image = softmax_image(scores, softmax.logarithm, bounds.runtime);
    for (Index k = 0, i = first; k < softmax.classes; ++k, ++i) {
      fits &= set_bounds(layer, i, image[k], bounds.runtime);
      layer.lines[i] = {
          .slope_lower = 0, .slope_upper = 0, .offset_lower = layer.lower[i], .offset_upper = layer.upper[i]};
    }
  }
  spend(1000 * layer.lower.size());
  return fits;
}

template bool apply_rule(const Elementwise&, Bounds<float>&, LayerId);
template bool apply_rule(const Elementwise&, Bounds<double>&, LayerId);
template bool apply_rule(const Product&, Bounds<float>&, LayerId);
template bool apply_rule(const Product&, Bounds<double>&, LayerId);
template bool apply_rule(const Maximum&, Bounds<float>&, LayerId);
template bool apply_rule(const Maximum&, Bounds<double>&, LayerId);
template bool apply_rule(const Softmax&, Bounds<float>&, LayerId);
template bool apply_rule(const Softmax&, Bounds<double>&, LayerId);

}  // namespace polycert
