#include <array>

#include "formats/onnx/algebra.hpp"
#include "formats/onnx/operator_table.hpp"

namespace polycert::onnx {
namespace {

Tensor scaler(const Node& node) {
  const Tensor& x = node.input(0);
  if (x.type() != Type::float32 || x.rank() > 2) refuse("needs rows of float32");
  Builder& builder = node.builder();
  return multiply(builder, subtract(builder, x, node.reals("offset")), node.reals("scale"));
}

Tensor zip_map(const Node& node) { return node.input(0); }

constexpr auto operators = std::to_array<Operator>({
    {"Scaler", 1, "offset scale", scaler},
    {"ZipMap", 1, "classlabels_int64s classlabels_strings", zip_map,
     "The probabilities, numbered from 0 in the order of the labels."},
});

}  // namespace

Family scikit_learn_operators() {
  return {.title = "scikit-learn's, in the domain `ai.onnx.ml`", .operators = operators, .domain = "ai.onnx.ml"};
}

}  // namespace polycert::onnx
