#pragma once

#include "network/network.hpp"

namespace polycert::onnx {

/// Drops the layers that do not reach the output, and makes an added constant the bias of the layer before it.
void simplify(Network& network);

}  // namespace polycert::onnx
