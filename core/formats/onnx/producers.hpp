#pragma once

#include <map>

#include "formats/onnx/proto.hpp"
#include "formats/onnx/refuse.hpp"

namespace polycert::onnx {

/// Stands for the producer of an input or an initializer.
inline constexpr Index given = ~Index{0};

/// Which node makes each named tensor.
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

}  // namespace polycert::onnx
