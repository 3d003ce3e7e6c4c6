#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

// In place of std::format and of std::to_chars on reals, whose tables and locales are a fifth of the engine's download.

namespace polycert {

/// The shortest decimal that reads back as `x`, with an exponent if that is shorter still.
std::string shortest_decimal(double x);
std::string shortest_decimal(float x);

/// The same digits, never with an exponent.
std::string plain_decimal(double x);

inline std::string to_text(std::string_view words) { return std::string(words); }
inline std::string to_text(double number) { return shortest_decimal(number); }
std::string to_text(std::integral auto number) { return std::to_string(number); }

std::string fill_texts(std::string_view pattern, std::initializer_list<std::string> texts);

/// `pattern` with each "{}" replaced by the next of `parts`.
template <class... Parts>
std::string filled_in(std::string_view pattern, const Parts&... parts) {
  return fill_texts(pattern, {to_text(parts)...});
}

}  // namespace polycert
