// What can be said of a problem without deciding it.

#include <algorithm>
#include <string>
#include <variant>

#include "formats/vnnlib/write_vnnlib.hpp"
#include "guard.hpp"
#include "numeric/input_error.hpp"
#include "problem.hpp"
#include "problem/local_region.hpp"
#include "search/explanation.hpp"
#include "search/witness.hpp"

namespace polycert::bindings {
namespace {

std::vector<Case> read_cases(const LoadedModel& loaded, const val& problem) {
  std::vector<Case> cases = read_query(loaded, problem).cases;
  if (cases.empty()) throw InputError("the property leaves no input to consider");
  return cases;
}

val preview(const LoadedModel& loaded, const val& problem, unsigned count, double seed) {
  const std::vector<Case> cases = read_cases(loaded, problem);
  Box box = cases.front().region->box();
  for (const Case& part : cases) std::ranges::transform(box, part.region->box(), box.begin(), hull);
  Random random(static_cast<std::uint64_t>(seed));
  std::vector<std::vector<float>> samples(count);
  for (std::vector<float>& sample : samples) {
    const Case& part = cases[random.below(static_cast<std::uint32_t>(cases.size()))];
    sample = part.region->sample(random).input;
  }
  return object({{"lower", float64_array(lower_ends(box))},
                 {"upper", float64_array(upper_ends(box))},
                 {"samples", list(samples, float32_array)}});
}

val describe(const LoadedModel& loaded, const val& problem) {
  if (!is_local(problem)) return object({{"words", read_vnnlib_problem(loaded, problem).words}});
  const LocalProblem local = read_local_problem(loaded, problem);
  return object({{"words", describe_region(local.input, local.region)},
                 {"label", local.label ? val(*local.label) : val::undefined()}});
}

val resize(const LoadedModel& loaded, const val& problem, double size) {
  const LocalProblem local = read_local_problem(loaded, problem);
  return write_region(with_size(local.input, local.region, size));
}

val refutes(const LoadedModel& loaded, const val& problem, const val& numbers) {
  const Query query = read_query(loaded, problem);
  const std::vector<double> input = read_numbers(numbers);
  return val(std::ranges::any_of(query.cases, [&](const Case& part) {
    return input.size() == part.region->box().size() &&
           Judge(*loaded.model, query, *part.unsafe).examine(*part.region, part.region->nearest(input)).has_value();
  }));
}

val declarations(const LoadedModel& loaded, const val& problem) {
  const VnnlibProperty property = read_vnnlib_problem(loaded, problem);
  const auto write_tensor = [](const VnnlibTensor& tensor) {
    return object({{"name", tensor.name},
                   {"elementType", tensor.element_type},
                   {"shape", val::array(tensor.shape)},
                   {"offset", tensor.offset},
                   {"size", tensor.size}});
  };
  return object({{"version", property.version},
                 {"networkName", property.network_name},
                 {"inputs", list(property.inputs, write_tensor)},
                 {"outputs", list(property.outputs, write_tensor)},
                 {"constraints", val::array(property.constraints)}});
}

/// The file is about the network as it was loaded, so a normalisation is applied to the box.
val to_vnnlib(const LoadedModel& loaded, const val& problem) {
  const LocalProblem local = read_local_problem(loaded, problem);
  const std::vector<RegionPtr> regions = make_regions(local.input, local.region);
  if (regions.size() != 1 || local.region.has_ranges() || !regions.front()->is_box()) {
    throw InputError("VNN-LIB can state only a box: L∞ noise, ranges of inputs, or a patch at one place");
  }
  Box box = regions.front()->box();
  for (std::size_t i = 0; i < loaded.mean.size(); ++i) {
    box[i] = (box[i] - Interval::around(loaded.mean[i])) / Interval::around(loaded.deviation[i]);
  }
  return val(write_vnnlib(box, loaded.network().output_size(), *local.unsafe));
}

/// The engine's own number for the layer that `coefficients` are over.
LayerId layer_for(const LoadedModel& loaded, LayerId outer, const std::vector<double>& coefficients) {
  const std::vector<Layer>& layers = loaded.network().layers;
  const LayerId layer = loaded.inner_number(outer);
  if (layer >= layers.size()) throw InputError("the network has no layer " + std::to_string(outer));
  if (coefficients.size() != layers[layer].size) {
    throw InputError("layer " + std::to_string(outer) + " needs " + std::to_string(layers[layer].size) +
                     " coefficients, not " + std::to_string(coefficients.size()));
  }
  return layer;
}

val bounds_by_slopes(const LoadedModel& loaded, const val& problem, LayerId outer, const val& numbers,
                     const val& settings, const val& choices) {
  const std::vector<double> coefficients = read_numbers(numbers);
  const LayerId layer = layer_for(loaded, outer, coefficients);
  return val::array(try_slopes(*loaded.model, read_cases(loaded, problem).front().region, layer, coefficients,
                               read_options(settings), read_list(choices, read_numbers<double>)));
}

val explain_bound(const LoadedModel& loaded, const val& problem, LayerId outer, const val& numbers, const val& settings,
                  const val& slopes) {
  const std::vector<double> coefficients = read_numbers(numbers);
  const LayerId layer = layer_for(loaded, outer, coefficients);
  std::vector<ExplanationStep> steps = explain(*loaded.model, read_cases(loaded, problem).front().region, layer,
                                               coefficients, read_options(settings), read_numbers(slopes));
  std::erase_if(steps, [&](const ExplanationStep& step) {
    return std::ranges::any_of(step.terms, [&](const auto& term) { return loaded.is_hidden(term.layer); });
  });
  const auto write_term = [&](const ExplanationStep::Term& term) {
    return object(
        {{"layer", loaded.outer_number(term.layer)}, {"neuron", term.neuron}, {"coefficient", term.coefficient}});
  };
  return list(steps, [&](const ExplanationStep& step) {
    return object({{"terms", list(step.terms, write_term)}, {"constant", step.constant}, {"bound", step.bound}});
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(problem) {
  expose<preview>("preview");
  expose<describe>("describe");
  expose<resize>("resize");
  expose<refutes>("refutes");
  expose<declarations>("declarations");
  expose<to_vnnlib>("toVnnlib");
  expose<explain_bound>("explain");
  expose<bounds_by_slopes>("trySlopes");
}

}  // namespace polycert::bindings
