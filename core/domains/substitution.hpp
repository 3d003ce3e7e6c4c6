#pragma once

#include <vector>

#include "domains/bounds.hpp"
#include "domains/tuning.hpp"
#include "network/panel_product.hpp"
#include "numeric/lane_sum.hpp"

namespace polycert {

/// Back-substitution of one linear expression per lane.
///
/// Throughout, each seeded expression is at least offset + Σ panel(layer) · layer, over the layers up
/// to the front. A step replaces the front layer by its sources, and charges its own rounding to the offset.
template <class T>
class Substitution {
 public:
  /// `tuning`, if given, overrides the activations' lines. Both must outlive the substitution.
  void start(const Bounds<T>& bounds, const Tuning<T>* tuning = nullptr);
  /// The same, and also bounds each expression from above. All seeds must be in layers that are `is_parallel`.
  void start_both_ways(const Bounds<T>& bounds);
  /// Sets one coefficient of one lane's expression.
  void seed(LayerId id, Index neuron, std::size_t lane, T coefficient);
  /// Sets a neuron's coefficient in every lane. It must not have been seeded before.
  void seed(LayerId id, Index neuron, Lanes<T> coefficients);

  [[nodiscard]] LayerId front() const { return front_; }
  /// Whether all of the expression is over the front layer.
  [[nodiscard]] bool is_gathered() const { return pending_ <= 1; }
  /// Whether further steps could not improve the bound.
  [[nodiscard]] bool is_done() const {
    return front_ == 0 || (is_gathered() && bounds_->region == nullptr && bounds_->graph[front_]->keeps_box);
  }
  void step();

  [[nodiscard]] PerLane<T> offset() const { return offsets_[0].lower(); }
  /// A lower bound on each expression, from the concrete bounds of the layers that it now names.
  [[nodiscard]] PerLane<T> concretise() { return concretise(0); }
  /// The same for each expression's negation, after `start_both_ways`.
  [[nodiscard]] PerLane<T> concretise_negation() { return concretise(1); }
  /// Beyond the front, these are the coefficients that each layer had when it was replaced.
  [[nodiscard]] const Panel<T>& panel(LayerId id) const { return panels_[id]; }
  /// Where on the front layer the last `concretise` found the bound, in its panel's order.
  void minimiser(Lanes<T>* values) const;

 private:
  Panel<T>& open(LayerId source, std::size_t capacity, bool may_repeat = false);
  void close(LayerId source, const Panel<T>& contribution);

  void replace(const Affine& affine);
  void replace(const Elementwise& elementwise);
  void replace(const Product& product);
  void replace(const Maximum& maximum);
  void add_offsets(std::size_t first_way = 0);
  void add_multipliers(LayerId source, Panel<T>& out);
  PerLane<T> concretise(std::size_t way);
  PerLane<T> concretise_region(std::size_t way);

  const Bounds<T>* bounds_ = nullptr;
  const Tuning<T>* tuning_ = nullptr;
  std::vector<Panel<T>> panels_;
  LayerId front_ = 0;
  Index pending_ = 0;  ///< How many layers up to the front have coefficients.
  /// The expressions', and their negations' if there are two ways. A negation's coefficients are minus the panels'.
  std::array<LaneSum<T>, 2> offsets_;
  std::size_t ways_ = 1;

  PanelProduct<T> product_;
  Panel<T> contribution_;
  std::vector<Index> slots_;
  std::vector<std::pair<Index, const Cut<T>*>> cuts_;  ///< Those met in the front layer, by slot.
  std::vector<Lanes<T>> merged_;
  std::vector<double> coefficients_;
  std::vector<double> where_;
  std::vector<std::array<T, Lanes<T>::count>> region_minimiser_;
};

}  // namespace polycert
