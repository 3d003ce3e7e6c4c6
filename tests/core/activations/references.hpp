#pragma once

#include <vector>

#include "activations/activation.hpp"

namespace polycert::testing {

/// Every kind, and for those with parameters each case that behaves differently.
std::vector<Activation> sample_activations();

/// The textbook formula, in long double. A piecewise-linear function rounds once at most.
long double exact_value(const Activation& f, long double x);

/// What float32 runtimes may return: several formulas, each with and without flushing subnormals to zero.
std::vector<float> runtime_values(const Activation& f, float x);

}  // namespace polycert::testing
