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

/// A lower slope in [0, 1] for every ReLU, in layer order. Only those whose sign is open take it, and every neuron's
/// bounds stay as they were. Empty for the method's own.
using Slopes = std::vector<double>;

/// Back-substitution of Σ coefficients[i] * layer[i] under `options.method`'s relaxations: the expression
/// itself, then a step for each layer replaced, down to the input. Negate it for an upper bound.
std::vector<ExplanationStep> explain(const Model& model, const RegionPtr& region, LayerId layer,
                                     const std::vector<double>& coefficients, Options options,
                                     const Slopes& slopes = {});

/// The bound of the explanation's last step under each choice, from one pass.
std::vector<double> try_slopes(const Model& model, const RegionPtr& region, LayerId layer,
                               const std::vector<double>& coefficients, Options options,
                               const std::vector<Slopes>& choices);

}  // namespace polycert
