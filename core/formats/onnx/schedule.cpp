#include "formats/onnx/schedule.hpp"

#include <algorithm>
#include <map>
#include <queue>

#include "formats/onnx/refuse.hpp"

namespace polycert::onnx {
namespace {

/// Stands for the producer of an input or an initializer.
constexpr Index given = ~Index{0};

class Producers {
 public:
  explicit Producers(const Graph& graph) {
    for (const StoredTensor& initializer : graph.initializers) define(initializer.name, given);
    for (const ValueInfo& input : graph.inputs) producers_.emplace(input.name, given);
    for (Index node = 0; node < graph.nodes.size(); ++node) {
      for (const std::string_view name : graph.nodes[node].outputs) define(name, node);
    }
  }

  [[nodiscard]] Index of(std::string_view name) const {
    if (name.empty()) return given;
    const auto found = producers_.find(name);
    if (found == producers_.end()) refuse("the model uses the tensor ", quote(name), " but never defines it");
    return found->second;
  }

 private:
  void define(std::string_view name, Index node) {
    if (name.empty() || producers_.emplace(name, node).second) return;
    refuse("the model defines the tensor ", quote(name), " twice");
  }

  std::map<std::string_view, Index> producers_;
};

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

std::vector<const NodeProto*> schedule(const Graph& graph) {
  const Producers producers(graph);
  std::vector<Index> needed;
  std::vector<bool> is_needed(graph.nodes.size());
  const auto need = [&](Index node) {
    if (node == given || is_needed[node]) return;
    is_needed[node] = true;
    needed.push_back(node);
  };
  for (const ValueInfo& output : graph.outputs) need(producers.of(output.name));

  std::vector<std::vector<Index>> readers(graph.nodes.size());
  std::vector<Index> waiting_for(graph.nodes.size());
  std::priority_queue<Index, std::vector<Index>, std::greater<>> ready;
  for (std::size_t next = 0; next < needed.size(); ++next) {
    const Index node = needed[next];
    for (const std::string_view name : graph.nodes[node].inputs) {
      const Index producer = producers.of(name);
      if (producer == given) continue;
      need(producer);
      readers[producer].push_back(node);
      ++waiting_for[node];
    }
    if (waiting_for[node] == 0) ready.push(node);
  }

  std::vector<const NodeProto*> order;
  while (!ready.empty()) {
    const Index node = ready.top();
    ready.pop();
    order.push_back(&graph.nodes[node]);
    for (const Index reader : readers[node]) {
      if (--waiting_for[reader] == 0) ready.push(reader);
    }
  }
  if (order.size() != needed.size()) refuse("the model's graph has a cycle");
  return order;
}

}  // namespace polycert::onnx
