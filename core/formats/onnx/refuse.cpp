#include "formats/onnx/refuse.hpp"

#include <algorithm>

namespace polycert::onnx {

std::string printable(std::string_view name) {
  constexpr std::size_t most = 120;
  std::string shown(name.substr(0, most));
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' ' || byte == '\x7f'; }, '?');
  return name.size() > most ? shown + "..." : shown;
}

}  // namespace polycert::onnx
