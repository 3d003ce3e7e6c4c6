#include "search/explanation.hpp"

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
std::vector<ExplanationStep> explain_in(const Model& model, const Region& region, LayerId layer,
                                        const std::vector<double>& coefficients, const Options& options) {
  const Goal<T> no_goal(model.graph<T>(), model.network().output, std::make_shared<UnsafeSet>());
  Propagation<T> pass(setting_for(no_goal.graph(), model.network(), options));
  pass.start(region.box(), &region);
  pass.finish_with_rows(model.network().output);
  pass.run();
  if (pass.has_failed()) throw InputError("the bounds overflow on this region, so there is nothing to explain");

  Substitution<T> substitution;
  substitution.start(pass.bounds());
  for (Index i = 0; i < coefficients.size(); ++i) substitution.seed(layer, i, static_cast<T>(coefficients[i]));
  std::vector steps{describe(substitution)};
  while (substitution.front() > 0 && options.method != Method::interval) {
    substitution.step();
    steps.push_back(describe(substitution));
  }
  return steps;
}

}  // namespace

std::vector<ExplanationStep> explain(const Model& model, const RegionPtr& region, LayerId layer,
                                     const std::vector<double>& coefficients, Options options) {
  const std::vector<Layer>& layers = model.network().layers;
  if (layer >= layers.size() || coefficients.size() != layers[layer].size || region->box().size() != layers[0].size) {
    throw InputError("give a layer of the model and one coefficient for each of its neurons");
  }
  return needs_double(model.network(), options) ? explain_in<double>(model, *region, layer, coefficients, options)
                                                : explain_in<float>(model, *region, layer, coefficients, options);
}

}  // namespace polycert
