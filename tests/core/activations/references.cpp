#include "activations/references.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace polycert::testing {
namespace {

template <class T>
T formula(const Activation& f, T x) {
  using enum Activation::Kind;
  const auto a = static_cast<T>(f.a);
  const auto b = static_cast<T>(f.b);
  const auto logistic = [](T t) { return t < 0 ? std::exp(t) / (1 + std::exp(t)) : 1 / (1 + std::exp(-t)); };
  const T root_two = std::numbers::sqrt2_v<T>;
  switch (f.kind) {
    case relu:
      return std::max(x, T{0});
    case leaky_relu:
      return x < 0 ? a * x : x;
    case clip:
      return std::min(std::max(x, a), b);
    case abs:
      return std::abs(x);
    case hard_sigmoid:
      return std::clamp(std::fma(a, x, b), T{0}, T{1});
    case hard_swish:
      return x * (std::clamp(x + 3, T{0}, T{6}) / 6);
    case sigmoid:
      return logistic(x);
    case tanh:
      return std::tanh(x);
    case elu:
      return x < 0 ? a * std::expm1(x) : x;
    case softplus:
      return x > 0 ? x + std::log1p(std::exp(-x)) : std::log1p(std::exp(x));
    case gelu:
      return x * (std::erfc(-x / root_two) / 2);
    case gelu_tanh:
      return x * logistic(2 * root_two * std::numbers::inv_sqrtpi_v<T> * (x + (T{0.044715L} * x * x * x)));
    case erf:
      return std::erf(x);
    case exp:
      return std::exp(x);
    case log:
      return std::log(x);
    case sin:
      return std::sin(x);
    case cos:
      return std::cos(x);
    case reciprocal:
      return 1 / x;
    case power:
      return std::pow(x, a);
  }
  return 0;
}

float repeated_product(float x, int exponent) {
  float product = 1;
  for (int k = 0; k < std::abs(exponent); ++k) product *= x;
  return exponent < 0 ? 1 / product : product;
}

/// Another way in which runtimes compute the function, usually a less accurate one.
float cruder_formula(const Activation& f, float x) {
  using enum Activation::Kind;
  const auto a = static_cast<float>(f.a);
  switch (f.kind) {
    case hard_sigmoid:
      return std::clamp((a * x) + static_cast<float>(f.b), 0.0F, 1.0F);
    case hard_swish:
      return x * std::clamp((x * (1.0F / 6)) + 0.5F, 0.0F, 1.0F);
    case sigmoid:
      return (std::tanh(x / 2) + 1) / 2;
    case tanh:
      return (2 / (1 + std::exp(-2 * x))) - 1;
    case elu:
      return x < 0 ? a * (std::exp(x) - 1) : x;
    case softplus:
      return x > 20 ? x : std::log(1 + std::exp(x));
    case gelu:
      return 0.5F * x * (1 + std::erf(x * 0.70710678F));
    case gelu_tanh:
      return 0.5F * x * (1 + std::tanh(0.79788456F * (x + (0.044715F * x * x * x))));
    case exp:
      return std::exp2(x * std::numbers::log2e_v<float>);
    case log:
      return std::log2(x) * std::numbers::ln2_v<float>;
    case cos:
      return std::sin(x + (std::numbers::pi_v<float> / 2));
    case power:
      return a == std::floor(a) ? repeated_product(x, static_cast<int>(a)) : std::pow(x, a);
    default:
      return formula(f, x);
  }
}

float flushed(float x) { return std::abs(x) < std::numeric_limits<float>::min() ? 0 : x; }

}  // namespace

std::vector<Activation> sample_activations() {
  using enum Activation::Kind;
  return {{relu},
          {leaky_relu, 0.01F},
          {leaky_relu, 0.1},
          {leaky_relu, 3},
          {leaky_relu, -0.5},
          {leaky_relu, 0},
          {leaky_relu, 1},
          {leaky_relu, 1e-40F},
          {clip, 0, 6},
          {clip, -0.1, 0.7},
          {clip, -infinity, 1},
          {clip, -1, infinity},
          {clip, 2, 1},
          {abs},
          {hard_sigmoid, 0.2F, 0.5},
          {hard_sigmoid, -3, 10},
          {hard_sigmoid, 0, 0.25},
          {hard_swish},
          {sigmoid},
          {tanh},
          {elu, 1},
          {elu, 0.3F},
          {elu, 1.67F},
          {elu, -1},
          {softplus},
          {gelu},
          {gelu_tanh},
          {erf},
          {exp},
          {log},
          {sin},
          {cos},
          {reciprocal},
          {power, 2},
          {power, 3},
          {power, 8},
          {power, 0.5},
          {power, 1.5},
          {power, -0.5},
          {power, -1},
          {power, -2},
          {power, 0},
          {power, 1}};
}

long double exact_value(const Activation& f, long double x) { return formula(f, x); }

std::vector<float> runtime_values(const Activation& f, float x) {
  using enum Activation::Kind;
  std::vector<float> values{formula(f, x), cruder_formula(f, x)};
  // These pass a number through, and the layer that reads it pays for flushing it.
  const bool passes_through = f.kind == relu || f.kind == clip || f.kind == abs || (f.kind == leaky_relu && x >= 0);
  if (passes_through) return values;
  Activation with_flushed_parameter = f;
  with_flushed_parameter.a = flushed(static_cast<float>(f.a));
  values.push_back(flushed(formula(with_flushed_parameter, flushed(x))));
  values.push_back(flushed(cruder_formula(with_flushed_parameter, flushed(x))));
  return values;
}

}  // namespace polycert::testing
