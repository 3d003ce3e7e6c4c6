#pragma once

#include "formats/onnx/proto.hpp"

// Exporters' ways of spelling things that no single node's rule could read.

namespace polycert::onnx {

/// PyTorch spells one Softplus as Where(Greater(x, threshold), x, Softplus(x)). Each such Where becomes a
/// Softplus with the threshold as a second input.
void join_softplus(Graph& graph);

/// Before opset 17, a LayerNormalization is spelt with ReduceMean((x - ReduceMean(x))²), which runtimes fuse and then
/// compute in their own way. Each such outer ReduceMean gets x as a third input.
void mark_variances(Graph& graph);

/// Classifiers often output their scores and a label, from an ArgMax or a threshold on those scores. Removes that
/// label, and returns whether there was one.
bool drop_label(Graph& graph);

}  // namespace polycert::onnx
