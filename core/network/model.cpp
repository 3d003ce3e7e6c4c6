#include "network/model.hpp"

#include <algorithm>
#include <mutex>
#include <string>
#include <tuple>
#include <utility>

#include "network/graph.hpp"
#include "network/softmax.hpp"
#include "network/vector_product.hpp"
#include "numeric/input_error.hpp"
#include "numeric/overloaded.hpp"
#include "numeric/pool.hpp"

namespace polycert {
namespace {

template <class T>
struct Packing {
  std::once_flag done;
  std::vector<Node<T>> nodes;
};

template <class T>
std::vector<T> evaluate_layer(const Node<T>& node, const std::vector<std::vector<T>>& values) {
  std::vector<T> out = node.bias;
  out.resize(node.size());
  spend(Ticks{4} * node.size());
  std::visit(Overloaded{[](const Input&) {},
                        [&](const Affine&) {
                          for (std::size_t term = 0; term < node.maps.size(); ++term) {
                            add_product<T, 1>(node.maps[term], {values[node.sources[term]].data()}, {out.data()});
                          }
                        },
                        [&](const Elementwise& layer) {
                          const std::vector<T>& in = values[layer.source];
                          if (layer.is_relu()) {
                            std::ranges::transform(in, out.begin(), [](T x) { return x < 0 ? 0 : x; });
                            return;
                          }
                          for (Index i = 0; i < out.size(); ++i)
                            out[i] = static_cast<T>(layer.function(i).value(in[i]));
                        },
                        [&](const Product& layer) {
                          std::ranges::transform(values[layer.left], values[layer.right], out.begin(),
                                                 std::multiplies{});
                        },
                        [&](const Maximum& layer) {
                          const std::vector<T>& in = values[layer.source];
                          for (Index i = 0; i < out.size(); ++i) {
                            out[i] = in[layer.group(i).front()];
                            for (const Index member : layer.group(i)) out[i] = std::max(out[i], in[member]);
                          }
                        },
                        [&](const Softmax& layer) {
                          out = values[layer.source];
                          for (std::size_t first = 0; first < out.size(); first += layer.classes) {
                            apply_softmax(std::span(out).subspan(first, layer.classes), layer.logarithm);
                          }
                        }},
             node.layer->operation);
  return out;
}

}  // namespace

struct Model::Packings {
  std::tuple<Packing<float>, Packing<double>> by_type;
};

Model::Model(Network network) : network_(std::move(network)), packings_(std::make_unique<Packings>()) {
  if (network_.runs_in_double) {
    std::ignore = graph<double>();
  } else {
    std::ignore = graph<float>();
  }
}

Model::~Model() = default;

template <class T>
Graph<T> Model::graph() const {
  auto& packing = std::get<Packing<T>>(packings_->by_type);
  std::call_once(packing.done, [&] { packing.nodes = pack_network<T>(network_); });
  Graph<T> graph;
  for (const Node<T>& node : packing.nodes) graph.push_back(&node);
  return graph;
}

template <class T>
std::vector<std::vector<T>> Model::evaluate(std::span<const float> input) const {
  if (input.size() != network_.input_size()) {
    throw InputError("the input has " + std::to_string(input.size()) + " values, but the model takes " +
                     std::to_string(network_.input_size()));
  }
  std::vector<std::vector<T>> values;
  for (const Node<T>* node : graph<T>()) {
    values.push_back(values.empty() ? std::vector<T>(input.begin(), input.end()) : evaluate_layer(*node, values));
  }
  return values;
}

template Graph<float> Model::graph() const;
template Graph<double> Model::graph() const;
template std::vector<std::vector<float>> Model::evaluate(std::span<const float>) const;
template std::vector<std::vector<double>> Model::evaluate(std::span<const float>) const;

}  // namespace polycert
