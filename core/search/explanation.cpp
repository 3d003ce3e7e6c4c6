#include "search/explanation.hpp"

#include <algorithm>
#include <string>

#include "activations/relu.hpp"
#include "domains/substitution.hpp"
#include "numeric/input_error.hpp"
#include "search/task.hpp"

namespace polycert {
namespace {

template <class T>
ExplanationStep describe(Substitution<T>& substitution) {
  ExplanationStep step{.constant = substitution.offset()[0], .bound = substitution.concretise()[0]};
  for (LayerId id = 0; id <= substitution.front(); ++id) {
    const Panel<T>& panel = substitution.panel(id);
    for (Index k = 0; k < panel.size; ++k) {
      const double coefficient = panel.values[k][0];
      if (coefficient != 0) step.terms.push_back({.layer = id, .neuron = panel.neurons[k], .coefficient = coefficient});
    }
  }
  std::ranges::sort(step.terms, {}, [](const auto& term) { return std::pair(term.layer, term.neuron); });
  return step;
}

template <class T>
void choose_slopes(Bounds<T>& bounds, const Slopes& slopes) {
  if (slopes.empty()) return;
  if (!std::ranges::all_of(slopes, [](double slope) { return slope >= 0 && slope <= 1; })) {
    throw InputError("a line below a ReLU needs a slope from 0 to 1");
  }
  std::size_t relus = 0;
  for (LayerId id = 0; id < bounds.graph.size(); ++id) {
    const auto* activation = bounds.graph[id]->template as<Elementwise>();
    if (activation == nullptr || !activation->is_relu()) continue;
    for (Index i = 0; i < bounds.graph[id]->size(); ++i, ++relus) {
      const Interval input = bounds.layers[activation->source].at(i);
      if (relus >= slopes.size() || input.lower >= 0 || input.upper <= 0) continue;
      const Relaxation lines{.lower = {.slope = static_cast<T>(slopes[relus])}, .upper = relax_relu(input).upper};
      bounds.layers[id].lines[i] = pack_lines<T>(lines, input.magnitude());
    }
  }
  if (relus != slopes.size()) throw InputError("give a slope for each of the " + std::to_string(relus) + " ReLUs");
}

/// For each choice of slopes in turn, shows `visit` the substitution before its first step and after each.
template <class T>
void substitute_in(const Model& model, const Region& region, LayerId layer, const std::vector<double>& coefficients,
                   const Options& options, const std::vector<Slopes>& choices, const auto& visit) {
  const Goal<T> no_goal(model.graph<T>(), model.network().output, std::make_shared<UnsafeSet>());
  Propagation<T> pass(setting_for(no_goal.graph(), model.network(), options));
  pass.start(region.box(), &region);
  pass.finish_with_rows(model.network().output);
  pass.run();
  if (pass.has_failed()) throw InputError("the bounds overflow on this region, so there is nothing to explain");

  Substitution<T> substitution;
  for (std::size_t choice = 0; choice < choices.size(); ++choice) {
    Bounds<T> bounds = pass.bounds();
    choose_slopes(bounds, choices[choice]);
    substitution.start(bounds);
    for (Index i = 0; i < coefficients.size(); ++i) substitution.seed(layer, i, static_cast<T>(coefficients[i]));
    visit(choice, substitution);
    while (substitution.front() > 0 && options.method != Method::interval) {
      substitution.step();
      visit(choice, substitution);
    }
  }
}

void substitute(const Model& model, const Region& region, LayerId layer, const std::vector<double>& coefficients,
                const Options& options, const std::vector<Slopes>& choices, const auto& visit) {
  const std::vector<Layer>& layers = model.network().layers;
  if (layer >= layers.size() || coefficients.size() != layers[layer].size || region.box().size() != layers[0].size) {
    throw InputError("give a layer of the model and one coefficient for each of its neurons");
  }
  if (needs_double(model.network(), options)) {
    substitute_in<double>(model, region, layer, coefficients, options, choices, visit);
  } else {
    substitute_in<float>(model, region, layer, coefficients, options, choices, visit);
  }
}

}  // namespace

std::vector<ExplanationStep> explain(const Model& model, const RegionPtr& region, LayerId layer,
                                     const std::vector<double>& coefficients, Options options, const Slopes& slopes) {
  std::vector<ExplanationStep> steps;
  substitute(model, *region, layer, coefficients, options, {slopes},
             [&](std::size_t, auto& substitution) { steps.push_back(describe(substitution)); });
  return steps;
}

std::vector<double> try_slopes(const Model& model, const RegionPtr& region, LayerId layer,
                               const std::vector<double>& coefficients, Options options,
                               const std::vector<Slopes>& choices) {
  std::vector<double> reached(choices.size());
  substitute(model, *region, layer, coefficients, options, choices,
             [&](std::size_t choice, auto& substitution) { reached[choice] = substitution.concretise()[0]; });
  return reached;
}

}  // namespace polycert
