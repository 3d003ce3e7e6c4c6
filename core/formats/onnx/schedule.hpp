#pragma once

#include "formats/onnx/proto.hpp"

namespace polycert::onnx {

/// The nodes that the outputs depend on, each after those that it reads, and otherwise in the file's order.
/// Refuses a cycle, and a name that is defined twice or never.
std::vector<const NodeProto*> schedule(const Graph& graph);

}  // namespace polycert::onnx
