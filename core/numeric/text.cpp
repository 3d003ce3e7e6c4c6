#include "numeric/text.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <limits>

namespace polycert {
namespace {

/// ±d.ddd × 10^exponent, with no trailing zero.
struct Decimal {
  std::string sign;
  std::string digits;
  int exponent = 0;
};

template <class T>
Decimal decimal_of(T x) {
  std::array<char, 32> buffer{};
  std::string_view text;
  // A normal number's decimal of up to digits10 digits, if it has one, shows as that many with trailing zeros.
  for (int count = std::isnormal(x) ? std::numeric_limits<T>::digits10 : 1;; ++count) {
    const int length = std::snprintf(buffer.data(), buffer.size(), "%.*e", count - 1, double{std::abs(x)});
    text = std::string_view(buffer.data(), length);
    T read = 0;
    fast_float::from_chars(buffer.data(), buffer.data() + length, read);
    if (read == std::abs(x)) break;
  }
  const std::size_t e = text.find('e');
  std::string digits(text.substr(0, e));
  std::erase(digits, '.');
  while (digits.size() > 1 && digits.back() == '0') digits.pop_back();
  return {.sign = x < 0 ? "-" : "", .digits = digits, .exponent = std::stoi(std::string(text.substr(e + 1)))};
}

std::string plain(const Decimal& number) {
  const auto& [sign, digits, exponent] = number;
  if (exponent < 0) return sign + "0." + std::string(-exponent - 1, '0') + digits;
  const auto whole = static_cast<std::size_t>(exponent) + 1;
  if (digits.size() <= whole) return sign + digits + std::string(whole - digits.size(), '0');
  return sign + digits.substr(0, whole) + '.' + digits.substr(whole);
}

std::string scientific(const Decimal& number) {
  const int size = std::abs(number.exponent);
  return plain({.sign = number.sign, .digits = number.digits}) + (number.exponent < 0 ? "e-" : "e+") +
         (size < 10 ? "0" : "") + std::to_string(size);
}

const char* not_finite(double x) {
  if (std::isnan(x)) return "nan";
  return x < 0 ? "-inf" : "inf";
}

template <class T>
std::string shortest(T x) {
  if (!std::isfinite(x)) return not_finite(x);
  const Decimal number = decimal_of(x);
  const std::string without = plain(number);
  const std::string with = scientific(number);
  return with.size() < without.size() ? with : without;
}

}  // namespace

std::string shortest_decimal(double x) { return shortest(x); }

std::string shortest_decimal(float x) { return shortest(x); }

std::string plain_decimal(double x) { return std::isfinite(x) ? plain(decimal_of(x)) : not_finite(x); }

std::string fill_texts(std::string_view pattern, std::initializer_list<std::string> texts) {
  std::string whole;
  for (const std::string& text : texts) {
    const std::size_t gap = pattern.find("{}");
    if (gap == std::string_view::npos) break;
    whole.append(pattern.substr(0, gap)).append(text);
    pattern.remove_prefix(gap + 2);
  }
  return whole.append(pattern);
}

}  // namespace polycert
