#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "network/linear_map.hpp"

// Arithmetic with no rounding at all. It is slow, and settles only what intervals leave open.

namespace polycert::vnnlib {

/// A decimal of any length. Throws VnnlibError beyond a few thousand digits.
class Decimal {
 public:
  Decimal() = default;
  /// `value` is finite.
  explicit Decimal(double value);
  /// `literal` is a valid number within the range of doubles, such as "-1.5e-3".
  explicit Decimal(std::string_view literal);

  [[nodiscard]] int sign() const;

  friend Decimal operator-(Decimal a);
  friend Decimal operator+(const Decimal& a, const Decimal& b);
  friend Decimal operator*(const Decimal& a, const Decimal& b);

 private:
  Decimal(std::vector<std::int64_t> limbs, int exponent);

  /// Σ limbs_[k] * 10^(9 (k + exponent_)). Each limb is below 10^9 in magnitude and has its own sign, so
  /// nothing is ever borrowed, and the last limb, which is not zero, outweighs all the others.
  std::vector<std::int64_t> limbs_;
  int exponent_ = 0;
};

struct Rational {
  Decimal numerator;
  Decimal denominator{1.0};

  [[nodiscard]] int sign() const { return numerator.sign() * denominator.sign(); }
};

Rational operator-(const Rational& a);
Rational operator+(const Rational& a, const Rational& b);
Rational operator-(const Rational& a, const Rational& b);
Rational operator*(const Rational& a, const Rational& b);
Rational operator/(const Rational& a, const Rational& b);

/// Σ terms[variable] * variable + constant, with no term that is zero.
struct ExactForm {
  std::map<Index, Rational> terms{};
  Rational constant{};
};

ExactForm operator-(const ExactForm& a);
ExactForm operator+(ExactForm a, const ExactForm& b);
/// One of the factors has no terms, and nor has a divisor.
ExactForm operator*(const ExactForm& a, const ExactForm& b);
ExactForm operator/(const ExactForm& a, const ExactForm& b);

/// Whether `literal` is exactly `nearest`, the double that it rounds to.
bool is_exactly(std::string_view literal, double nearest);

}  // namespace polycert::vnnlib
