#pragma once

#include <map>

#include "formats/onnx/proto.hpp"

namespace polycert::onnx {

/// The nodes that cannot be read. Those with the same fault share a line of the message.
class Faults {
 public:
  /// `problem` continues a sentence that begins with the operator's name.
  void add(const NodeProto& node, std::string_view problem);
  /// Faults that lie only in branches that are not taken do not count.
  void refuse_if_fatal() const;

 private:
  std::map<std::string, std::size_t> lines_;
  std::vector<std::vector<std::string_view>> names_;
  bool fatal_ = false;
};

}  // namespace polycert::onnx
