#include "formats/onnx/schedule.hpp"

#include <algorithm>
#include <queue>

#include "formats/onnx/producers.hpp"

namespace polycert::onnx {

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
