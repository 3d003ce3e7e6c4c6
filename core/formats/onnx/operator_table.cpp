#include "formats/onnx/operator_table.hpp"

#include <algorithm>
#include <ranges>

namespace polycert::onnx {
namespace {

void check_signature(const Operator& row, const NodeProto& node) {
  if (node.inputs.size() > row.most_inputs) refuse("has ", node.inputs.size(), " inputs but takes ", row.most_inputs);
  auto unseen = attributes_of(row);
  for (const Attribute& attribute : node.attributes) {
    if (std::erase(unseen, attribute.name) == 0) refuse("with attribute ", quote(attribute.name), " is not supported");
  }
}

}  // namespace

std::vector<Family> families() {
  return {matrix_operators(),     convolution_operators(), normalisation_operators(), activation_operators(),
          arithmetic_operators(), reduction_operators(),   layout_operators(),        indexing_operators(),
          resize_operators(),     constant_operators(),    scikit_learn_operators()};
}

std::vector<std::string_view> attributes_of(const Operator& row) {
  std::vector<std::string_view> names;
  for (const auto name : std::views::split(row.attributes, ' ')) names.emplace_back(name);
  return names;
}

const Operator& operator_for(const NodeProto& node) {
  static const std::vector<Family> all = families();
  for (const Family& family : all) {
    const auto row = std::ranges::find(family.operators, node.type, &Operator::name);
    if (row == family.operators.end() || family.domain != node.domain) continue;
    check_signature(*row, node);
    return *row;
  }
  if (!node.domain.empty()) refuse("from the domain ", quote(node.domain), " is not supported");
  refuse(node.type == "ArgMax" ? "is not supported; export the scores that it reads" : "is not supported");
}

}  // namespace polycert::onnx

std::vector<std::string> polycert::onnx_operator_names() {
  std::vector<std::string> names;
  for (const onnx::Family& family : onnx::families()) {
    for (const onnx::Operator& row : family.operators) names.emplace_back(row.name);
  }
  std::ranges::sort(names);
  return names;
}
