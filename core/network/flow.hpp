#pragma once

#include <span>
#include <vector>

#include "network/graph.hpp"
#include "network/panel_product.hpp"

namespace polycert {

/// Plain evaluation and gradients for one input per lane. Nothing here is rigorous.
template <class T>
class Flow {
 public:
  /// Readies it for `graph`, which must outlive it, and gives the input layer to fill.
  std::span<Lanes<T>> start(const Graph<T>& graph);
  void forward();
  [[nodiscard]] std::span<const Lanes<T>> values(LayerId id) const { return {values_[id].data(), size(id)}; }

  /// After `forward`: the gradient at the input of Σ weights · last layer.
  std::span<const Lanes<T>> backward(std::span<const Lanes<T>> weights);

 private:
  [[nodiscard]] Index size(LayerId id) const { return (*graph_)[id]->size(); }
  /// Gathers the non-zero entries into `sparse_`.
  void compact(std::span<const Lanes<T>> dense);

  void evaluate(const Affine& affine, LayerId id);
  void evaluate(const Elementwise& elementwise, LayerId id);
  void evaluate(const Product& product, LayerId id);
  void evaluate(const Maximum& maximum, LayerId id);
  void evaluate(const Softmax& softmax, LayerId id);
  void differentiate(const Affine& affine, LayerId id);
  void differentiate(const Elementwise& elementwise, LayerId id);
  void differentiate(const Product& product, LayerId id);
  void differentiate(const Maximum& maximum, LayerId id);
  void differentiate(const Softmax& softmax, LayerId id);

  const Graph<T>* graph_ = nullptr;
  std::vector<std::vector<Lanes<T>>> values_;
  std::vector<std::vector<Lanes<T>>> gradients_;
  PanelProduct<T> product_;
  Panel<T> sparse_;
  Panel<T> result_;
  std::vector<T> live_;
  LiveInputs live_inputs_;
  std::vector<T> scores_;
};

}  // namespace polycert
