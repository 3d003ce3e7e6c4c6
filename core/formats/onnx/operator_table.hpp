#pragma once

#include <variant>

#include "formats/onnx/node.hpp"

namespace polycert::onnx {

/// One row of the table.
struct Operator {
  using One = Tensor (*)(const Node&);
  using Several = std::vector<Tensor> (*)(const Node&);
  static constexpr Index any_number = ~Index{0};

  std::string_view name;
  Index most_inputs;
  /// The attributes that `lower` understands, separated by spaces. A node with any other is refused.
  std::string_view attributes;
  std::variant<One, Several> lower;
  /// For the manual.
  std::string_view notes{};
  /// Refuses unsupported attribute values. It reads no input, so it also runs behind a node that has failed.
  void (*check_mode)(const Node&) = nullptr;
};

struct Family {
  std::string_view title;
  std::span<const Operator> operators;
  std::string_view domain{};
};

Family matrix_operators();
Family convolution_operators();
Family normalisation_operators();
Family activation_operators();
Family arithmetic_operators();
Family reduction_operators();
Family layout_operators();
Family indexing_operators();
Family resize_operators();
Family constant_operators();
Family scikit_learn_operators();

std::vector<Family> families();
std::vector<std::string_view> attributes_of(const Operator& row);

/// The row for this node. Refuses an unknown operator or attribute.
const Operator& operator_for(const NodeProto& node);

}  // namespace polycert::onnx
