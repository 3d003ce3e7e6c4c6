#include "domains/propagation.hpp"

#include <algorithm>
#include <utility>

#include "domains/substitution.hpp"

namespace polycert {
namespace {

/// Up to here every neuron gets both rows in full, so that bounds come out as they do by hand.
constexpr std::size_t small_network_neurons = 128;
/// Beyond this, outputs keep their interval bounds, unless the property names them.
constexpr Index most_refined_outputs = 1024;
/// Behind saturated layers each step gains less than the last, so a lost cause stops below this share of its width.
constexpr double least_gain = 0.15;

}  // namespace

template <class T>
Propagation<T>::Propagation(Bounds<T> setting) : bounds_(std::move(setting)), demands_(plan_demands(bounds_.graph)) {
  std::size_t neurons = 0;
  for (const Node<T>* node : bounds_.graph) neurons += node->keeps_box ? 0 : node->size();
  is_small_ = neurons <= small_network_neurons;
  bounds_.may_follow_chords = bounds_.domain == Domain::deeppoly && !is_small_;
}

template <class T>
void Propagation<T>::start(const Box& box, const Region* region, const Snapshot<T>* known) {
  bounds_.region = region != nullptr && !region->is_box() ? region : nullptr;
  known_ = known;
  known_read_ = 0;
  has_final_rows_ = false;
  outputs_.reset();
  layer_ = 0;
  rows_.clear();
  deferred_.clear();
  next_row_ = 0;
  depth_cost_ = bounds_.graph[0]->cost;
  has_failed_ = !bound_input(bounds_, box);
}

template <class T>
Demand Propagation<T>::demand(LayerId id) const {
  const Node<T>& node = *bounds_.graph[id];
  const bool intervals_are_exact = bounds_.region == nullptr && node.sources.size() == 1 &&
                                   node.template as<Affine>() && bounds_.graph[node.sources[0]]->keeps_box;
  if (bounds_.domain == Domain::interval || intervals_are_exact || demands_[id] == Demand::none) return Demand::none;
  return is_small_ && outputs_ ? Demand::all : demands_[id];
}

template <class T>
void Propagation<T>::step() {
  if (is_layer_done()) enter_next_layer();
  if (next_row_ < rows_.size()) run_rows();
  if (next_row_ == rows_.size() && !deferred_.empty()) queue_deferred();
}

template <class T>
void Propagation<T>::enter_next_layer() {
  rows_.clear();
  next_row_ = 0;
  if (!bound_layer(bounds_, ++layer_)) {
    has_failed_ = true;
    return;
  }
  LayerBounds<T>& layer = bounds_.layers[layer_];
  if (known_ != nullptr && demands_[layer_] != Demand::none) {
    for (T& lower : layer.lower) lower = std::max(lower, (*known_)[known_read_++]);
    for (T& upper : layer.upper) upper = std::min(upper, (*known_)[known_read_++]);
  }
  depth_cost_ += bounds_.graph[layer_]->cost;
  panel_cost_ = depth_cost_;
  if (demand(layer_) != Demand::none) queue_open_neurons();
  if (layer_ + 1 == bounds_.graph.size() && has_final_rows_ && bounds_.domain != Domain::interval) queue_final_rows();
}

template <class T>
void Propagation<T>::queue_open_neurons() {
  const OpenTest<T> is_open(bounds_, layer_, demand(layer_));
  list_open(bounds_, layer_, is_open, open_);
  // A second round of rows pays only if the first fills its panels.
  const bool may_defer = open_.size() > Lanes<T>::count;
  for (const Index neuron : open_) {
    if (goes_both_ways()) {
      rows_.push_back({.layer = layer_, .neuron = neuron});
      continue;
    }
    if (may_defer && is_open.leans_dead(neuron)) {
      deferred_.push_back(neuron);
    } else {
      rows_.push_back({.layer = layer_, .neuron = neuron, .is_upper = false});
    }
    rows_.push_back({.layer = layer_, .neuron = neuron, .is_upper = true});
  }
}

template <class T>
void Propagation<T>::queue_deferred() {
  const OpenTest<T> is_open(bounds_, layer_, demand(layer_));
  rows_.clear();
  next_row_ = 0;
  for (const Index neuron : deferred_) {
    if (is_open(neuron)) rows_.push_back({.layer = layer_, .neuron = neuron, .is_upper = false});
  }
  deferred_.clear();
}

template <class T>
void Propagation<T>::queue_final_rows() {
  for (Index neuron = 0; neuron < bounds_.graph[layer_]->size(); ++neuron) {
    rows_.push_back({.layer = layer_, .neuron = neuron, .is_upper = false});
  }
  if (!outputs_) return;
  const LayerId outputs = *outputs_;
  const Index count = bounds_.graph[outputs]->size();
  if (demand(outputs) == Demand::all || count > most_refined_outputs) return;
  for (Index neuron = 0; neuron < count; ++neuron) {
    rows_.push_back({.layer = outputs, .neuron = neuron, .is_upper = false});
    if (!goes_both_ways()) rows_.push_back({.layer = outputs, .neuron = neuron, .is_upper = true});
  }
}

template <class T>
void Propagation<T>::run_rows() {
  constexpr std::size_t width = Lanes<T>::count;
  const auto waiting = std::span(rows_).subspan(next_row_);
  const std::size_t panels = std::min((waiting.size() + width - 1) / width, tasks_per_step(panel_cost_));
  const std::size_t count = std::min(waiting.size(), panels * width);
  found_.resize(count);
  const Ticks before = ticks_spent();
  parallel_for(panels, [&](std::size_t panel) {
    const std::size_t first = panel * width;
    const std::size_t size = std::min(width, count - first);
    run_panel(waiting.subspan(first, size), std::span(found_).subspan(first, size));
  });
  for (std::size_t k = 0; k < count; ++k) bounds_.layers[waiting[k].layer].tighten(waiting[k].neuron, found_[k]);
  panel_cost_ = static_cast<double>(ticks_spent() - before) / static_cast<double>(panels);
  next_row_ += count;
}

template <class T>
void Propagation<T>::run_panel(std::span<const Row> rows, std::span<Interval> found) const {
  auto& substitution = scratch<Substitution<T>>();
  goes_both_ways() ? substitution.start_both_ways(bounds_) : substitution.start(bounds_);
  for (std::size_t lane = 0; lane < rows.size(); ++lane) {
    substitution.seed(rows[lane].layer, rows[lane].neuron, lane, rows[lane].is_upper ? -1 : 1);
    found[lane] = bounds_.layers[rows[lane].layer].at(rows[lane].neuron);
  }
  PerLane<T> gains{};
  const auto concretise = [&] {
    const PerLane<T> bound = substitution.concretise();
    for (std::size_t lane = 0; lane < rows.size(); ++lane) {
      gains[lane] = bound[lane] - (rows[lane].is_upper ? -found[lane].upper : found[lane].lower);
      if (rows[lane].is_upper) found[lane].upper = std::min(found[lane].upper, -bound[lane]);
      if (!rows[lane].is_upper) found[lane].lower = std::max(found[lane].lower, bound[lane]);
      // A neuron's two rows are neighbours, and settle it together.
      if (lane > 0 && rows[lane - 1].neuron == rows[lane].neuron && rows[lane - 1].layer == rows[lane].layer) {
        found[lane - 1] = found[lane] = intersect(found[lane - 1], found[lane]);
      }
    }
    if (!goes_both_ways()) return;
    const PerLane<T> negated = substitution.concretise_negation();
    for (std::size_t lane = 0; lane < rows.size(); ++lane) {
      gains[lane] = std::max(gains[lane], negated[lane] + found[lane].upper);
      found[lane].upper = std::min(found[lane].upper, -negated[lane]);
    }
  };
  const Demand wanted = demand(layer_);
  const OpenTest<T> is_open(bounds_, layer_, wanted);
  const auto is_settled = [&] {
    for (std::size_t lane = 0; lane < rows.size(); ++lane) {
      if (wanted == Demand::none) return false;
      const bool has_stalled = gains[lane] < least_gain * found[lane].width();
      if (has_stalled && is_open.is_lost_cause(rows[lane].neuron, found[lane])) continue;
      if (is_open(rows[lane].neuron, found[lane])) return false;
    }
    return true;
  };
  for (int steps = 0; !substitution.is_done(); ++steps) {
    // An activation's output bounds can be tighter than its lines; DeepPoly keeps the best on the way.
    // After one step from a neuron they only repeat the interval bound.
    const bool is_after_activation = !bounds_.graph[substitution.front()]->template as<Affine>();
    if (bounds_.domain == Domain::deeppoly && is_after_activation && substitution.is_gathered() &&
        (steps > 1 || wanted == Demand::none)) {
      concretise();
      if (is_settled()) return;
    }
    substitution.step();
  }
  concretise();
}

template <class T>
Snapshot<T> Propagation<T>::snapshot() const {
  Snapshot<T> values;
  for (LayerId id = 0; id < bounds_.graph.size(); ++id) {
    if (demands_[id] == Demand::none) continue;
    for (const auto* side : {&bounds_.layers[id].lower, &bounds_.layers[id].upper}) {
      values.insert(values.end(), side->begin(), side->end());
    }
  }
  return values;
}

template class Propagation<float>;
template class Propagation<double>;

}  // namespace polycert
