#include "formats/onnx/faults.hpp"

#include <algorithm>

#include "formats/onnx/refuse.hpp"

namespace polycert::onnx {
namespace {

constexpr std::size_t most_lines = 100;
constexpr std::size_t most_names = 12;

std::string name_list(const std::vector<std::string_view>& names) {
  std::string list = names.size() == 1 ? "node " : "nodes ";
  for (std::size_t i = 0; i < std::min(names.size(), most_names); ++i) list += (i == 0 ? "" : ", ") + quote(names[i]);
  return names.size() > most_names ? sentence(list, " and ", names.size() - most_names, " more") : list;
}

}  // namespace

void Faults::add(const NodeProto& node, std::string_view problem) {
  const auto [place, is_new] = lines_.emplace(sentence(printable(node.type), " ", problem), names_.size());
  if (is_new) names_.emplace_back();
  names_[place->second].push_back(node.name);
  // A fault in a branch that is taken is followed by one at its If.
  fatal_ = fatal_ || !node.in_branch;
}

void Faults::refuse_if_fatal() const {
  if (!fatal_) return;
  std::vector<std::string> lines(std::min(names_.size(), most_lines));
  for (const auto& [problem, i] : lines_) {
    if (i < most_lines) lines[i] = sentence(name_list(names_[i]), ": ", problem);
  }
  if (lines.size() == 1) refuse(lines.front());
  std::string message = sentence("the model has ", names_.size(), " problems:");
  for (const std::string& line : lines) message += "\n  " + line;
  refuse(message, names_.size() > most_lines ? "\n  ..." : "");
}

}  // namespace polycert::onnx
