#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "formats/vnnlib/read_vnnlib.hpp"

namespace polycert::testing {

/// The reader looks at a network's sizes and ports only.
inline Network network_of(Index inputs, Index outputs) {
  Network network;
  network.layers.resize(2);
  network.layers[0].size = inputs;
  network.layers[1].size = outputs;
  network.output = 1;
  network.inputs = {{"input", {1, inputs}}};
  network.outputs = {{"output", {1, outputs}}};
  return network;
}

/// All on one line.
inline std::string declarations_of(Index inputs, Index outputs) {
  std::string text;
  for (Index i = 0; i < inputs; ++i) text += "(declare-const X_" + std::to_string(i) + " Real)";
  for (Index j = 0; j < outputs; ++j) text += "(declare-const Y_" + std::to_string(j) + " Real)";
  return text + '\n';
}

/// The assertions start on line 2.
inline VnnlibProperty property_of(Index inputs, Index outputs, const std::string& assertions) {
  return read_vnnlib_property(declarations_of(inputs, outputs) + assertions, network_of(inputs, outputs));
}

inline Query query_of(Index inputs, Index outputs, const std::string& assertions) {
  return property_of(inputs, outputs, assertions).query;
}

inline std::string unit_box(Index inputs) {
  std::string text;
  for (Index i = 0; i < inputs; ++i) text += "(assert (<= 0 X_" + std::to_string(i) + " 1))";
  return text;
}

struct Sample {
  std::vector<float> input;
  std::vector<double> output;
};

/// Whether the constraint may hold, for some reading of its intervals. It is what a proof has to rule out.
inline bool may_hold(const Constraint& constraint, const Sample& sample) {
  Interval sum = constraint.constant;
  const auto add = [&sum](Interval coefficient, double x) {
    const bool is_exact = coefficient.lower == coefficient.upper && static_cast<float>(x) == x &&
                          static_cast<float>(coefficient.lower) == coefficient.lower;
    sum = sum + (is_exact ? Interval::point(coefficient.lower * x) : x * coefficient);
  };
  for (const auto& term : constraint.inputs) add(term.coefficient, sample.input[term.variable]);
  for (const auto& term : constraint.outputs) add(term.coefficient, sample.output[term.variable]);
  return !(constraint.strict ? sum.lower >= 0 : sum.lower > 0);
}

inline bool may_hold(const UnsafeSet& unsafe, const Formula& formula, const Sample& sample) {
  if (formula.kind == Formula::Kind::constraint) return may_hold(unsafe.constraints.at(formula.constraint), sample);
  const auto child_may_hold = [&](const Formula& child) { return may_hold(unsafe, child, sample); };
  return formula.kind == Formula::Kind::all ? std::ranges::all_of(formula.children, child_may_hold)
                                            : std::ranges::any_of(formula.children, child_may_hold);
}

inline bool some_case_covers(const Query& query, const Sample& sample) {
  return std::ranges::any_of(query.cases, [&](const Case& part) {
    return std::ranges::equal(part.region->box(), sample.input, &Interval::contains) &&
           may_hold(*part.unsafe, part.unsafe->formula, sample);
  });
}

inline bool confirms(const Query& query, const Sample& sample) { return query.confirms(sample.input, sample.output); }

/// Both the cases and the text say so.
inline bool is_unsafe(const Query& query, const Sample& sample) {
  return some_case_covers(query, sample) && confirms(query, sample);
}
inline bool is_safe(const Query& query, const Sample& sample) {
  return !some_case_covers(query, sample) && !confirms(query, sample);
}

/// The message, or "accepted".
inline std::string refusal_of(const std::string& text, const Network& network) {
  try {
    read_vnnlib(text, network);
  } catch (const VnnlibError& error) {
    return error.what();
  }
  return "accepted";
}

inline std::string refusal_of(Index inputs, Index outputs, const std::string& assertions) {
  return refusal_of(declarations_of(inputs, outputs) + assertions, network_of(inputs, outputs));
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string result;
  for (std::size_t k = 0; k < times; ++k) result += text;
  return result;
}

}  // namespace polycert::testing
