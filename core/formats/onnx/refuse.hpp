#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "numeric/input_error.hpp"
#include "numeric/text.hpp"

namespace polycert::onnx {

using polycert::to_text;

template <std::integral T>
std::string to_text(const std::vector<T>& numbers) {
  constexpr std::size_t most = 16;
  std::string list;
  for (std::size_t i = 0; i < numbers.size() && i < most; ++i) list += (i == 0 ? "" : ", ") + to_text(numbers[i]);
  return "[" + list + (numbers.size() > most ? ", ...]" : "]");
}

/// A name from the file, cut short and without control characters, since messages reach terminals.
std::string printable(std::string_view name);
inline std::string quote(std::string_view name) { return '"' + printable(name) + '"'; }

template <class... Parts>
std::string sentence(const Parts&... parts) {
  std::string whole;
  ((whole += to_text(parts)), ...);
  return whole;
}

template <class... Parts>
[[noreturn, gnu::cold]] void refuse(const Parts&... parts) {
  throw InputError(sentence(parts...));
}

}  // namespace polycert::onnx
