#include "formats/onnx/idioms.hpp"

#include <algorithm>
#include <initializer_list>
#include <set>

#include "formats/onnx/producers.hpp"

namespace polycert::onnx {
namespace {

using Types = std::initializer_list<std::string_view>;

/// Reads a graph backwards.
class Ancestry {
 public:
  explicit Ancestry(const Graph& graph) : graph_(&graph), producers_(graph) {
    for (const StoredTensor& initializer : graph.initializers) initializers_.insert(initializer.name);
  }

  /// The node that makes `name`, if it is of one of `types` and has inputs.
  [[nodiscard]] const NodeProto* maker(std::string_view name, Types types) const {
    const Index producer = producers_.of(name);
    if (producer == given) return nullptr;
    const NodeProto& node = graph_->nodes[producer];
    return std::ranges::contains(types, node.type) && !node.inputs.empty() ? &node : nullptr;
  }

  /// The tensor from which `name` comes through nodes of `types`.
  [[nodiscard]] std::string_view origin(std::string_view name, Types types) const {
    for (int step = 0; step < most_steps; ++step) {
      const NodeProto* node = maker(name, types);
      if (node == nullptr) break;
      name = node->type == "ArrayFeatureExtractor" ? node->inputs.back() : node->inputs.front();
    }
    return name;
  }

  /// The tensor from which `name` comes through nodes that may do nothing, and that a runtime then removes.
  [[nodiscard]] std::string_view origin_past_idle(std::string_view name) const {
    for (int step = 0; step < most_steps; ++step) {
      name = origin(name, {"Cast", "Dropout", "Expand", "Identity"});
      const NodeProto* node = maker(name, {"Add", "Div", "Mul", "Sub"});
      if (node == nullptr) break;
      const bool commutes = node->type == "Add" || node->type == "Mul";
      if (is_stored(node->inputs.back())) {
        name = node->inputs.front();
      } else if (commutes && is_stored(node->inputs.front())) {
        name = node->inputs.back();
      } else {
        break;
      }
    }
    return name;
  }

 private:
  /// The graph is not yet known to be acyclic.
  static constexpr int most_steps = 16;

  [[nodiscard]] bool is_stored(std::string_view name) const {
    name = origin(name, {"Cast", "Expand", "Identity"});
    const Index producer = producers_.of(name);
    return producer == given ? initializers_.contains(name) : graph_->nodes[producer].type.starts_with("Constant");
  }

  const Graph* graph_;
  Producers producers_;
  std::set<std::string_view> initializers_;
};

/// The x, if `name` is a power of x - ReduceMean(...), or that difference times something.
std::optional<std::string_view> centred_values(const Ancestry& ancestry, std::string_view name) {
  const auto made_by = [&](std::string_view tensor, Types types) {
    return ancestry.maker(ancestry.origin_past_idle(tensor), types);
  };
  const NodeProto* square = made_by(name, {"Pow", "Mul"});
  const NodeProto* difference = square != nullptr ? made_by(square->inputs.front(), {"Sub"}) : nullptr;
  if (difference == nullptr || made_by(difference->inputs.back(), {"ReduceMean"}) == nullptr) return std::nullopt;
  return difference->inputs.front();
}

bool is_label_of(const Ancestry& ancestry, std::string_view label, std::string_view scores) {
  const NodeProto* decision =
      ancestry.maker(ancestry.origin(label, {"ArrayFeatureExtractor", "Cast", "Identity", "Reshape", "Squeeze"}),
                     {"ArgMax", "Binarizer"});
  const Types keep_order{"Cast",    "Flatten", "Identity", "LogSoftmax", "Reshape",
                         "Sigmoid", "Softmax", "Squeeze",  "ZipMap"};
  return decision != nullptr &&
         ancestry.origin(decision->inputs.front(), keep_order) == ancestry.origin(scores, keep_order);
}

}  // namespace

void join_softplus(Graph& graph) {
  const auto is = [](const NodeProto& node, std::string_view type, std::size_t inputs) {
    return node.type == type && node.domain.empty() && node.inputs.size() == inputs && node.attributes.empty();
  };
  const Producers producers(graph);
  for (NodeProto& node : graph.nodes) {
    if (!is(node, "Where", 3)) continue;
    const auto made_by = [&](std::string_view name, std::string_view type, std::size_t inputs) {
      const Index producer = producers.of(name);
      return producer != given && is(graph.nodes[producer], type, inputs) &&
             graph.nodes[producer].inputs.front() == node.inputs[1];
    };
    if (!made_by(node.inputs[0], "Greater", 2) || !made_by(node.inputs[2], "Softplus", 1)) continue;
    node.inputs = std::vector(graph.nodes[producers.of(node.inputs[0])].inputs);
    node.type = "Softplus";
  }
}

void mark_variances(Graph& graph) {
  const Ancestry ancestry(graph);
  for (NodeProto& node : graph.nodes) {
    if (node.type != "ReduceMean" || node.inputs.empty() || node.inputs.size() > 2) continue;
    if (const auto values = centred_values(ancestry, node.inputs.front())) {
      node.inputs.resize(2);
      node.inputs.push_back(*values);
    }
  }
}

bool drop_label(Graph& graph) {
  if (graph.outputs.size() != 2) return false;
  const Ancestry ancestry(graph);
  for (const std::ptrdiff_t label : {0, 1}) {
    if (!is_label_of(ancestry, graph.outputs[label].name, graph.outputs[1 - label].name)) continue;
    graph.outputs.erase(graph.outputs.begin() + label);
    return true;
  }
  return false;
}

}  // namespace polycert::onnx
