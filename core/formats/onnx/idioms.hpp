#pragma once

#include "formats/onnx/proto.hpp"

// Exporters' ways of spelling things that no single node's rule could read.

namespace polycert::onnx {

/// PyTorch spells one Softplus as Where(Greater(x, threshold), x, Softplus(x)). Each such Where becomes a
/// Softplus with the threshold as a second input.
void join_softplus(Graph& graph);

/// Classifiers often output a label, from an ArgMax or a threshold, beside their scores. Removes such outputs, unless
/// that would leave none. Returns whether it removed any.
bool drop_labels(Graph& graph);

}  // namespace polycert::onnx
