#pragma once

#include "formats/onnx/builder.hpp"
#include "formats/onnx/proto.hpp"
#include "formats/onnx/refuse.hpp"

namespace polycert::onnx {

/// What an operator sees of its node. Every accessor refuses what is missing or of the wrong kind.
/// Messages continue a sentence that begins with the operator's name.
class Node {
 public:
  Node(const NodeProto& proto, std::vector<std::optional<Tensor>> inputs, std::int64_t opset, Builder& builder,
       const WeightFiles& files)
      : proto_(&proto), inputs_(std::move(inputs)), opset_(opset), builder_(&builder), files_(&files) {}

  [[nodiscard]] Builder& builder() const { return *builder_; }
  [[nodiscard]] std::int64_t opset() const { return opset_; }
  [[nodiscard]] Index output_count() const { return static_cast<Index>(proto_->outputs.size()); }

  [[nodiscard]] bool has_input(Index i) const { return i < inputs_.size() && inputs_[i].has_value(); }
  [[nodiscard]] const Tensor& input(Index i) const;
  /// All of them; at least one.
  [[nodiscard]] std::vector<Tensor> inputs() const;
  /// An input that must not depend on the model's input. `role` names it in messages.
  [[nodiscard]] const Tensor& constant(Index i, std::string_view role) const;
  /// A constant that no runtime's rounding can change.
  [[nodiscard]] const Tensor& exact(Index i, std::string_view role) const;
  /// An exact constant of one element.
  [[nodiscard]] double scalar(Index i, std::string_view role) const;
  /// Whole numbers, with those beyond 2^53 cut down to it.
  [[nodiscard]] Integers integer_input(Index i, std::string_view role) const;

  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::int64_t integer(std::string_view name, std::optional<std::int64_t> otherwise = {}) const;
  /// 0 or 1.
  [[nodiscard]] bool flag(std::string_view name, bool otherwise = false) const;
  [[nodiscard]] double real(std::string_view name, float otherwise) const;
  /// One of `choices`, of which the first is the default.
  [[nodiscard]] std::string_view choice(std::string_view name, std::initializer_list<std::string_view> choices) const;
  [[nodiscard]] Integers integers(std::string_view name, Integers otherwise = {}) const;
  [[nodiscard]] Tensor reals(std::string_view name) const;
  [[nodiscard]] Tensor tensor(std::string_view name) const;

  /// A list that older opsets give as the attribute `name` and newer ones as input i.
  [[nodiscard]] std::optional<Integers> listed(std::string_view name, Index i) const;

 private:
  [[nodiscard]] const Attribute* find(std::string_view name, Attribute::Kind kind) const;

  const NodeProto* proto_;
  std::vector<std::optional<Tensor>> inputs_;
  std::int64_t opset_;
  Builder* builder_;
  const WeightFiles* files_;
};

/// An axis or index, which counts from the end if it is negative.
Index wrapped(std::int64_t index, Index count, std::string_view role = "axis");
/// Distinct axes, in the order given.
std::vector<Index> wrapped_axes(const Integers& axes, Index rank);

}  // namespace polycert::onnx
