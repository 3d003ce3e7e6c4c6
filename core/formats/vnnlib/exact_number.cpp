#include "formats/vnnlib/exact_number.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

#include "formats/vnnlib/vnnlib_error.hpp"

namespace polycert::vnnlib {
namespace {

constexpr int limb_digits = 9;
constexpr std::int64_t limb_base = 1'000'000'000;
constexpr int max_limbs = 400;

/// A literal as its digits from the first to the last that is not zero, which may include the point.
struct Digits {
  std::string_view significant;
  int last_place = 0;  ///< The power of ten that the last digit counts.
};

Digits digits_of(std::string_view literal) {
  constexpr int none = -1;
  int first = none;
  int last = none;
  int point = none;
  int end = 0;
  for (const char c : literal) {
    if (c > '9') break;
    if (c == '.') point = end;
    if (c > '0') last = end;
    if (first == none) first = last;
    ++end;
  }
  if (first == none) return {};
  if (point == none) point = end;

  int exponent = 0;
  int sign = 1;
  for (const char c : literal.substr(end)) {
    if (c == '-') sign = -1;
    if (c >= '0' && c <= '9') exponent = (exponent * 10) + (c - '0');
  }
  return {literal.substr(first, last + 1 - first), point - last - (last < point ? 1 : 0) + (sign * exponent)};
}

/// A double other than zero, as an odd number times a power of two.
struct Binary {
  std::int64_t odd = 0;
  int last_place = 0;
};

Binary binary_of(double value) {
  constexpr int bits = std::numeric_limits<double>::digits;
  int exponent = 0;
  const auto whole = static_cast<std::int64_t>(std::frexp(value, &exponent) * 0x1p53);
  const int zeros = std::countr_zero(static_cast<std::uint64_t>(whole));
  return {whole / static_cast<std::int64_t>(std::uint64_t{1} << static_cast<unsigned>(zeros)), exponent - bits + zeros};
}

}  // namespace

Decimal::Decimal(std::vector<std::int64_t> limbs, int exponent) : limbs_(std::move(limbs)), exponent_(exponent) {
  for (std::size_t k = 0; k < limbs_.size(); ++k) {
    const std::int64_t carry = limbs_[k] / limb_base;
    if (carry == 0) continue;
    limbs_[k] %= limb_base;
    if (k + 1 == limbs_.size()) limbs_.push_back(0);
    limbs_[k + 1] += carry;
  }
  while (!limbs_.empty() && limbs_.back() == 0) limbs_.pop_back();
  const auto lowest = std::ranges::find_if(limbs_, [](std::int64_t limb) { return limb != 0; });
  exponent_ = limbs_.empty() ? 0 : exponent_ + static_cast<int>(lowest - limbs_.begin());
  limbs_.erase(limbs_.begin(), lowest);
  if (limbs_.size() > max_limbs || std::abs(exponent_) > max_limbs) {
    throw VnnlibError("the property's arithmetic needs numbers of thousands of digits; simplify its constants");
  }
}

Decimal::Decimal(double value) {
  if (value == 0) return;
  const auto [odd, last_place] = binary_of(value);
  *this = Decimal({odd}, 0);
  if (last_place == 0) return;
  const Decimal half({limb_base / 2}, -1);
  Decimal power = last_place > 0 ? Decimal({2}, 0) : half;
  for (int times = std::abs(last_place); times > 0; times /= 2) {
    if (times % 2 == 1) *this = *this * power;
    if (times > 1) power = power * power;
  }
}

Decimal::Decimal(std::string_view literal) {
  const auto [significant, last_place] = digits_of(literal);
  const int padding = ((last_place % limb_digits) + limb_digits) % limb_digits;
  std::int64_t weight = 1;
  for (int k = 0; k < padding; ++k) weight *= 10;

  const int sign = literal.starts_with('-') ? -1 : 1;
  std::vector<std::int64_t> limbs{0};
  for (std::size_t k = significant.size(); k-- > 0;) {
    if (significant[k] == '.') continue;
    limbs.back() += sign * weight * (significant[k] - '0');
    weight *= 10;
    if (weight < limb_base) continue;
    limbs.push_back(0);
    weight = 1;
  }
  *this = Decimal(std::move(limbs), (last_place - padding) / limb_digits);
}

int Decimal::sign() const {
  if (limbs_.empty()) return 0;
  return limbs_.back() > 0 ? 1 : -1;
}

Decimal operator-(Decimal a) {
  for (std::int64_t& limb : a.limbs_) limb = -limb;
  return a;
}

Decimal operator+(const Decimal& a, const Decimal& b) {
  const int exponent = std::min(a.exponent_, b.exponent_);
  std::vector<std::int64_t> limbs;
  for (const Decimal* term : {&a, &b}) {
    const auto shift = static_cast<std::size_t>(term->exponent_ - exponent);
    limbs.resize(std::max(limbs.size(), shift + term->limbs_.size()));
    for (std::size_t k = 0; k < term->limbs_.size(); ++k) limbs[shift + k] += term->limbs_[k];
  }
  return {std::move(limbs), exponent};
}

Decimal operator*(const Decimal& a, const Decimal& b) {
  std::vector<std::int64_t> limbs(a.limbs_.size() + b.limbs_.size());
  for (std::size_t i = 0; i < a.limbs_.size(); ++i) {
    for (std::size_t j = 0; j < b.limbs_.size(); ++j) {
      const std::int64_t product = a.limbs_[i] * b.limbs_[j];
      limbs[i + j] += product % limb_base;
      limbs[i + j + 1] += product / limb_base;
    }
  }
  return {std::move(limbs), a.exponent_ + b.exponent_};
}

Rational operator-(const Rational& a) { return {-a.numerator, a.denominator}; }
Rational operator+(const Rational& a, const Rational& b) {
  return {(a.numerator * b.denominator) + (b.numerator * a.denominator), a.denominator * b.denominator};
}
Rational operator-(const Rational& a, const Rational& b) { return a + -b; }
Rational operator*(const Rational& a, const Rational& b) {
  return {a.numerator * b.numerator, a.denominator * b.denominator};
}
Rational operator/(const Rational& a, const Rational& b) { return a * Rational{b.denominator, b.numerator}; }

ExactForm operator-(const ExactForm& a) { return a * ExactForm{.constant = {Decimal(-1.0)}}; }

ExactForm operator+(ExactForm a, const ExactForm& b) {
  for (const auto& [variable, coefficient] : b.terms) {
    Rational& sum = a.terms[variable];
    sum = sum + coefficient;
    if (sum.sign() == 0) a.terms.erase(variable);
  }
  a.constant = a.constant + b.constant;
  return a;
}

ExactForm operator*(const ExactForm& a, const ExactForm& b) {
  const Rational& factor = a.terms.empty() ? a.constant : b.constant;
  if (factor.sign() == 0) return {};
  ExactForm product = a.terms.empty() ? b : a;
  for (auto& term : product.terms) term.second = term.second * factor;
  product.constant = product.constant * factor;
  return product;
}

ExactForm operator/(const ExactForm& a, const ExactForm& b) {
  return a * ExactForm{.constant = {b.constant.denominator, b.constant.numerator}};
}

bool is_exactly(std::string_view literal, double nearest) {
  const auto [significant, last_place] = digits_of(literal);
  if (nearest == 0) return significant.empty();
  // An odd multiple of 2^-k has exactly k decimal places, which rules out nearly every inexact literal.
  if (std::min(last_place, 0) != std::min(binary_of(nearest).last_place, 0)) return false;
  // Both are then multiples of that last place, and with few digits no two of those round alike.
  const int length = static_cast<int>(significant.size()) + std::max(last_place, 0);
  return length <= std::numeric_limits<double>::digits10 || (Decimal(literal) + Decimal(-nearest)).sign() == 0;
}

}  // namespace polycert::vnnlib
