#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <string>

namespace polycert::vnnlib {

/// The shortest decimal that reads back as `x`. With `std::chars_format::fixed` it has no exponent.
template <std::floating_point T, class... Format>
std::string shortest_decimal(T x, Format... format) {
  // The least double has 324 decimal places.
  std::array<char, 400> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), x + T{0}, format...).ptr};
}

}  // namespace polycert::vnnlib
