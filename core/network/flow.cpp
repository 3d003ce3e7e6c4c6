#include "network/flow.hpp"

#include <algorithm>

#include "network/softmax.hpp"
#include "numeric/overloaded.hpp"
#include "numeric/pool.hpp"

namespace polycert {
namespace {

template <class T>
Lanes<T> each_lane(Lanes<T> x, const auto& function) {
  auto values = x.array();
  for (T& value : values) value = static_cast<T>(function(value));
  return Lanes<T>::load(values.data());
}

template <class T>
void fit(std::vector<std::vector<Lanes<T>>>& layers, const Graph<T>& graph) {
  layers.resize(std::max(layers.size(), graph.size()));
  for (LayerId id = 0; id < graph.size(); ++id) layers[id].resize(graph[id]->size());
}

constexpr Ticks function_ticks = 250;

}  // namespace

template <class T>
std::span<Lanes<T>> Flow<T>::start(const Graph<T>& graph) {
  graph_ = &graph;
  fit(values_, graph);
  return values_[0];
}

template <class T>
void Flow<T>::forward() {
  for (LayerId id = 1; id < graph_->size(); ++id) {
    std::visit(Overloaded{[](const Input&) {}, [&](const auto& operation) { this->evaluate(operation, id); }},
               (*graph_)[id]->layer->operation);
    spend(Ticks{6} * size(id));
  }
}

template <class T>
std::span<const Lanes<T>> Flow<T>::backward(std::span<const Lanes<T>> weights) {
  fit(gradients_, *graph_);
  for (LayerId id = 0; id < graph_->size(); ++id) std::ranges::fill(gradients_[id], T{0});
  std::ranges::copy(weights, gradients_[graph_->size() - 1].begin());
  for (auto id = static_cast<LayerId>(graph_->size() - 1); id > 0; --id) {
    std::visit(Overloaded{[](const Input&) {}, [&](const auto& operation) { this->differentiate(operation, id); }},
               (*graph_)[id]->layer->operation);
    spend(Ticks{8} * size(id));
  }
  return gradients_[0];
}

template <class T>
void Flow<T>::compact(std::span<const Lanes<T>> dense) {
  sparse_.reset(dense.size());
  Index count = 0;
  for (Index i = 0; i < dense.size(); ++i) {
    sparse_.neurons[count] = i;
    sparse_.values[count] = dense[i];
    count += static_cast<Index>(!dense[i].is_zero());
  }
  sparse_.size = count;
}

template <class T>
void Flow<T>::evaluate(const Affine& /*affine*/, LayerId id) {
  const Node<T>& node = *(*graph_)[id];
  std::ranges::copy(node.bias, values_[id].begin());
  result_.reset(node.size());
  node.grid.for_each_neuron([this](Index neuron) { result_.neurons[result_.size++] = neuron; });
  for (std::size_t term = 0; term < node.maps.size(); ++term) {
    compact(values_[node.sources[term]]);
    product_.forward(node.maps[term], sparse_, result_);
    for (Index k = 0; k < result_.size; ++k) values_[id][result_.neurons[k]] += result_.values[k];
  }
}

template <class T>
void Flow<T>::differentiate(const Affine& /*affine*/, LayerId id) {
  const Node<T>& node = *(*graph_)[id];
  compact(gradients_[id]);
  for (std::size_t term = 0; term < node.maps.size(); ++term) {
    const LayerId source = node.sources[term];
    // No gradient passes a ReLU that is off in every lane.
    const auto* activation = (*graph_)[source]->template as<Elementwise>();
    const bool is_relu = activation != nullptr && activation->is_relu();
    live_.assign(size(source), 1);
    for (Index i = 0; is_relu && i < live_.size(); ++i) live_[i] = static_cast<T>(!values_[source][i].is_zero());
    live_inputs_.collect(node.maps[term], live_.data());
    result_.reset(size(source));
    product_.backward(node.maps[term], sparse_, live_.data(), live_inputs_, result_);
    for (Index k = 0; k < result_.size; ++k) gradients_[source][result_.neurons[k]] += result_.values[k];
  }
}

template <class T>
void Flow<T>::evaluate(const Elementwise& elementwise, LayerId id) {
  const std::vector<Lanes<T>>& in = values_[elementwise.source];
  if (elementwise.is_relu()) {
    std::ranges::transform(in, values_[id].begin(), [](Lanes<T> x) { return max(x, T{0}); });
    return;
  }
  for (Index i = 0; i < size(id); ++i) {
    values_[id][i] = each_lane(in[i], [&](T x) { return elementwise.function(i).value(x); });
  }
  spend(function_ticks * size(id));
}

template <class T>
void Flow<T>::differentiate(const Elementwise& elementwise, LayerId id) {
  const std::vector<Lanes<T>>& in = values_[elementwise.source];
  const bool is_relu = elementwise.is_relu();
  for (Index i = 0; i < size(id); ++i) {
    const Lanes<T> slope = is_relu ? if_negative(Lanes<T>(T{0}) - in[i], T{1}, T{0})
                                   : each_lane(in[i], [&](T x) { return elementwise.function(i).derivative(x); });
    gradients_[elementwise.source][i] += gradients_[id][i] * slope;
  }
  if (!is_relu) spend(function_ticks * size(id));
}

template <class T>
void Flow<T>::evaluate(const Product& product, LayerId id) {
  std::ranges::transform(values_[product.left], values_[product.right], values_[id].begin(), std::multiplies{});
}

template <class T>
void Flow<T>::differentiate(const Product& product, LayerId id) {
  for (Index i = 0; i < size(id); ++i) {
    gradients_[product.left][i] += gradients_[id][i] * values_[product.right][i];
    gradients_[product.right][i] += gradients_[id][i] * values_[product.left][i];
  }
}

template <class T>
void Flow<T>::evaluate(const Maximum& maximum, LayerId id) {
  for (Index i = 0; i < size(id); ++i) {
    Lanes<T> top = values_[maximum.source][maximum.group(i).front()];
    for (const Index member : maximum.group(i)) top = max(top, values_[maximum.source][member]);
    values_[id][i] = top;
  }
  spend(2 * maximum.members.size());
}

template <class T>
void Flow<T>::differentiate(const Maximum& maximum, LayerId id) {
  for (Index i = 0; i < size(id); ++i) {
    Lanes<T> left = gradients_[id][i];
    for (const Index member : maximum.group(i)) {
      const Lanes<T> taken = if_negative(values_[maximum.source][member] - values_[id][i], T{0}, left);
      gradients_[maximum.source][member] += taken;
      left = left - taken;
    }
  }
  spend(4 * maximum.members.size());
}

template <class T>
void Flow<T>::evaluate(const Softmax& softmax, LayerId id) {
  scores_.resize(softmax.classes);
  for (Index first = 0; first < size(id); first += softmax.classes) {
    for (std::size_t lane = 0; lane < Lanes<T>::count; ++lane) {
      for (Index k = 0; k < softmax.classes; ++k) scores_[k] = values_[softmax.source][first + k][lane];
      apply_softmax(std::span(scores_), softmax.logarithm);
      for (Index k = 0; k < softmax.classes; ++k) values_[id][first + k].set(lane, scores_[k]);
    }
  }
  spend(2 * function_ticks * size(id));
}

template <class T>
void Flow<T>::differentiate(const Softmax& softmax, LayerId id) {
  const std::vector<Lanes<T>>& out = values_[id];
  for (Index first = 0; first < size(id); first += softmax.classes) {
    const auto by_logarithm = [&](Index i) {
      return softmax.logarithm ? gradients_[id][i] : gradients_[id][i] * out[i];
    };
    Lanes<T> total = T{0};
    for (Index i = first; i < first + softmax.classes; ++i) total += by_logarithm(i);
    for (Index i = first; i < first + softmax.classes; ++i) {
      const Lanes<T> share = softmax.logarithm ? each_lane(out[i], [](double x) { return std::exp(x); }) : out[i];
      gradients_[softmax.source][i] += by_logarithm(i) - (share * total);
    }
  }
}

template class Flow<float>;
template class Flow<double>;

}  // namespace polycert
