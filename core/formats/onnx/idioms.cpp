#include "formats/onnx/idioms.hpp"

#include <algorithm>
#include <array>

#include "formats/onnx/producers.hpp"

namespace polycert::onnx {
namespace {

bool is_label(const Graph& graph, const Producers& producers, std::string_view name) {
  constexpr auto carriers = std::to_array<std::string_view>({"Cast", "Identity", "Reshape", "Squeeze"});
  constexpr int most_steps = 8;
  for (int step = 0; step < most_steps && producers.of(name) != given; ++step) {
    const NodeProto& node = graph.nodes[producers.of(name)];
    if (node.type == "ArgMax" || node.type == "Binarizer") return true;
    const bool looks_up = node.type == "ArrayFeatureExtractor";
    if (node.inputs.empty() || !(looks_up || std::ranges::contains(carriers, node.type))) break;
    name = looks_up ? node.inputs.back() : node.inputs.front();
  }
  return false;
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

bool drop_labels(Graph& graph) {
  const Producers producers(graph);
  const auto labels = [&](const ValueInfo& output) { return is_label(graph, producers, output.name); };
  return !std::ranges::all_of(graph.outputs, labels) && std::erase_if(graph.outputs, labels) > 0;
}

}  // namespace polycert::onnx
