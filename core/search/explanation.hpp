#pragma once

#include <vector>

#include "network/model.hpp"
#include "problem/region.hpp"
#include "search/options.hpp"

namespace polycert {

/// A lower bound on the explained expression: Σ terms + constant, which is at least `bound` on the
/// concrete bounds of the neurons that it names.
struct ExplanationStep {
  struct Term {
    LayerId layer = 0;
    Index neuron = 0;
    double coefficient = 0;
  };

  std::vector<Term> terms;
  double constant = 0;
  double bound = 0;
};

/// Back-substitution of Σ coefficients[i] * layer[i] under `options.method`'s relaxations: the expression
/// itself, then a step for each layer replaced, down to the input. Negate it for an upper bound.
std::vector<ExplanationStep> explain(const Model& model, const RegionPtr& region, LayerId layer,
                                     const std::vector<double>& coefficients, Options options);

}  // namespace polycert
