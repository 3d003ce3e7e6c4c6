#include "search/input_choice.hpp"

#include <algorithm>

#include "domains/goal.hpp"
#include "network/flow.hpp"

namespace polycert {
namespace {

constexpr std::size_t first_face = 2;
/// A steep input is still worth something, since halving it helps clipping.
constexpr double slope_weight = 0.1;

}  // namespace

template <class T>
void InputChooser<T>::collect_losses(const Bounds<T>& bounds, const Substitution<T>& rows, std::size_t lane) {
  losses_.clear();
  for (LayerId id = 1; id < bounds.graph.size(); ++id) {
    const Node<T>& node = *bounds.graph[id];
    if (node.template as<Affine>()) continue;
    const Panel<T>& panel = rows.panel(id);
    const LayerBounds<T>& layer = bounds.layers[id];
    for (Index k = 0; k < panel.size; ++k) {
      const Index i = panel.neurons[k];
      const Lines<T>& lines = layer.lines[i];
      double gap = lines.offset_upper - lines.offset_lower;
      if (gap == 0) continue;
      if (node.template as<Elementwise>()) {
        const Interval input = bounds.layers[node.sources[0]].at(i);
        gap += (lines.slope_upper - lines.slope_lower) * (input.contains(0) ? 0 : input.middle());
      }
      const bool is_maximum = node.template as<Maximum>() != nullptr;
      if (is_maximum) gap = layer.at(i).width();
      const double amount = std::abs(panel.values[k][lane] * gap);
      for (const LayerId source : node.sources)
        losses_.push_back({source, is_maximum ? layer.members[i][1] : i, amount});
    }
    spend(Ticks{6} * panel.size);
  }
}

template <class T>
void InputChooser<T>::evaluate_points(const Bounds<T>& bounds, const Formula& unsafe) {
  constexpr std::size_t width = Lanes<T>::count;
  auto& flow = scratch<Flow<T>>();
  const std::size_t padded = (points_.size() + width - 1) / width * width;
  values_.resize(losses_.size() * padded);
  unsafe_point_.clear();
  double nearest = 0;
  for (std::size_t first = 0; first < points_.size(); first += width) {
    const std::size_t count = std::min(width, points_.size() - first);
    const std::span<Lanes<T>> input = flow.start(bounds.graph);
    for (std::size_t i = 0; i < input.size(); ++i) {
      std::array<T, width> values;
      for (std::size_t lane = 0; lane < width; ++lane)
        values[lane] = static_cast<T>(points_[first + (lane % count)][i]);
      input[i] = Lanes<T>::load(values.data());
    }
    flow.forward();
    for (std::size_t k = 0; k < losses_.size(); ++k) {
      flow.values(losses_[k].layer)[losses_[k].neuron].store(&values_[(k * padded) + first]);
    }
    const auto violations = flow.values(static_cast<LayerId>(bounds.graph.size() - 1));
    for (std::size_t lane = 0; lane < count; ++lane) {
      const double distance = distance_from_holding(unsafe, [&](Index k) -> double { return violations[k][lane]; });
      if (distance > nearest || distance == -infinity) continue;
      nearest = distance;
      unsafe_point_ = points_[first + lane];
    }
  }
}

template <class T>
std::optional<Index> InputChooser<T>::choose(const Bounds<T>& bounds, const Substitution<T>& rows, std::size_t lane,
                                             const Box& box, std::span<const double> slopes, const Formula& unsafe) {
  collect_losses(bounds, rows, lane);
  free_.clear();
  for (Index i = 0; i < box.size(); ++i) {
    if (can_halve<T>(box[i])) free_.push_back(i);
  }
  points_.resize(first_face + free_.size());
  for (std::vector<double>& point : points_) {
    point.resize(box.size());
    std::ranges::transform(box, point.begin(), &Interval::middle);
  }
  for (Index i = 0; i < box.size(); ++i) points_[1][i] = slopes[i] < 0 ? box[i].upper : box[i].lower;
  for (std::size_t k = 0; k < free_.size(); ++k) points_[first_face + k][free_[k]] = points_[1][free_[k]];
  evaluate_points(bounds, unsafe);

  std::vector<double> scores(free_.size());
  double lost = 0;
  for (std::size_t k = 0; k < losses_.size(); ++k) {
    const T* const values = &values_[k * (values_.size() / losses_.size())];
    const auto moved = [&](std::size_t face) {
      return static_cast<double>(std::abs(values[first_face + face] - values[0]));
    };
    double total = 1e-300;
    for (std::size_t face = 0; face < free_.size(); ++face) total += moved(face);
    for (std::size_t face = 0; face < free_.size(); ++face) scores[face] += losses_[k].amount * moved(face) / total;
    lost += losses_[k].amount;
  }
  spend(10 * losses_.size() * (free_.size() + 1));
  std::optional<Index> best;
  double best_score = -1;
  for (std::size_t face = 0; face < free_.size(); ++face) {
    const Index i = free_[face];
    const double score =
        scores[face] + (slope_weight * std::abs(slopes[i]) * box[i].width()) + (1e-9 * lost * box[i].width());
    if (!best || score > best_score) best = i;
    best_score = std::max(best_score, score);
  }
  return best;
}

template class InputChooser<float>;
template class InputChooser<double>;

}  // namespace polycert
