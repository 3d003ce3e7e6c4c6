#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/onnx/read_onnx.hpp"
#include "formats/onnx/tensor.hpp"

// The messages of onnx.proto that bear on what a model computes. They point into the file's bytes.

namespace polycert::onnx {

/// A TensorProto whose values are still encoded.
struct StoredTensor {
  std::string_view name;
  std::string_view message;
  /// The weight file that holds the values, if any.
  std::optional<std::string_view> location;
  std::string_view offset;
  std::string_view length;
};

struct Attribute {
  /// Numbered as in AttributeProto.AttributeType.
  enum class Kind : std::uint8_t { other = 0, real = 1, integer = 2, text = 3, tensor = 4, reals = 6, integers = 7 };

  std::string_view name;
  Kind kind = Kind::other;
  float real = 0;
  std::int64_t integer = 0;
  std::string_view text;
  std::optional<StoredTensor> tensor;
  std::string_view graph;  ///< Still encoded.
  std::vector<float> reals;
  Integers integers;
};

struct NodeProto {
  std::string_view name;
  std::string_view type;
  std::string_view domain;
  std::vector<std::string_view> inputs;
  std::vector<std::string_view> outputs;
  std::vector<Attribute> attributes;
  /// Whether it comes from a branch of an If, which may not be taken.
  bool in_branch = false;
};

struct ValueInfo {
  struct Dimension {
    std::int64_t size = 0;  ///< Not positive if it is symbolic.
    std::string_view name;
  };

  std::string_view name;
  std::int64_t type = 0;
  std::optional<std::vector<Dimension>> shape;
};

struct Graph {
  std::int64_t opset = 0;
  std::vector<NodeProto> nodes;
  std::vector<StoredTensor> initializers;
  std::vector<ValueInfo> inputs;
  std::vector<ValueInfo> outputs;
};

/// The graph of a ModelProto. The branches of each If are moved out into it, and that node's inputs become its
/// condition, the first branch's outputs and the second's.
Graph parse_model(std::span<const std::byte> model);

/// The weight file's name, once it is known to stay inside the model's folder.
std::string_view checked_location(const StoredTensor& tensor);
Tensor decode(const StoredTensor& tensor, const WeightFiles& files);

}  // namespace polycert::onnx
