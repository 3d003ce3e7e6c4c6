#include "findings.hpp"

#include <utility>

namespace polycert::bindings {
namespace {

val write_verdict(Verdict verdict) {
  switch (verdict) {
    case Verdict::certified:
      return val("certified");
    case Verdict::falsified:
      return val("falsified");
    case Verdict::unknown:
      break;
  }
  return val("unknown");
}

val write_reason(Reason reason) {
  switch (reason) {
    case Reason::imprecise:
      return val("imprecise");
    case Reason::rounding:
      return val("rounding");
    case Reason::unfinished:
      return val("unfinished");
    case Reason::memory:
      return val("memory");
    case Reason::none:
      break;
  }
  return val::null();
}

val write_bounds(const Box& box) {
  if (box.empty()) return val::null();
  return object({{"lower", val::array(lower_ends(box))}, {"upper", val::array(upper_ends(box))}});
}

val write_counterexample(const Counterexample& witness) {
  val result = object({{"input", val::array(witness.input)}, {"output", val::array(witness.output)}});
  if (!witness.parameters.empty()) {
    val parameters = val::object();
    for (const auto& [name, value] : witness.parameters) parameters.set(name, value);
    result.set("parameters", parameters);
  }
  return result;
}

val write_layer(const LayerReport& layer) {
  std::vector<double> lines;
  for (const auto& [lower, upper] : layer.relaxations) {
    lines.insert(lines.end(), {lower.slope, lower.intercept, upper.slope, upper.intercept});
  }
  std::vector<std::byte> flags(layer.relaxations.size());
  for (const Index neuron : layer.unstable) flags[neuron] = std::byte{1};
  return object({{"lower", float64_array(lower_ends(layer.bounds))},
                 {"upper", float64_array(upper_ends(layer.bounds))},
                 {"relaxations", lines.empty() ? val::null() : float64_array(lines)},
                 {"unstable", static_cast<double>(layer.unstable.size())},
                 {"isUnstable", byte_array(flags)}});
}

val write_detail(const Report& report) {
  const auto write_parameter = [](const Parameter& parameter) {
    return object({{"name", parameter.name}, {"range", write_range(parameter.range)}});
  };
  const auto write_cell = [](const Cell& cell) {
    return object({{"case", cell.case_index},
                   {"ranges", list(cell.ranges, write_range)},
                   {"verdict", write_verdict(cell.verdict)}});
  };
  return object({{"cases", report.cases},
                 {"layers", list(report.layers, write_layer)},
                 {"influence", float64_array(report.influence)},
                 {"parameters", list(report.parameters, write_parameter)},
                 {"partition", list(report.partition, write_cell)}});
}

}  // namespace

val write_findings(Report report, const LoadedModel& loaded, bool on_scores, bool detail) {
  const Network& network = loaded.network();
  const bool before_last = on_scores && network.scores != network.output;
  val result = object({
      {"verdict", write_verdict(report.verdict)},
      {"reason", write_reason(report.reason)},
      {"margin", finite(report.margin)},
      {"bounds", write_bounds(report.bounds)},
      {"margins", list(report.margins, finite)},
      {"scoresBefore", before_last ? val(network.layers[network.output].type) : val::null()},
      {"prediction", object({{"output", val::array(report.prediction)}, {"class", report.predicted_class}})},
      {"counterexample", report.counterexample ? write_counterexample(*report.counterexample) : val::null()},
      {"work", object({{"subproblems", static_cast<double>(report.subproblems)},
                       {"units", report.work},
                       {"settled", report.settled}})},
  });
  if (detail) {
    loaded.drop_hidden(report.layers);
    result.set("detail", write_detail(report));
  }
  return result;
}

}  // namespace polycert::bindings
