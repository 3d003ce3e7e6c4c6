#include "problem/properties.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "numeric/input_error.hpp"

namespace polycert {
namespace {

void require_class(const std::string& role, Index number, Index classes) {
  if (number < classes) return;
  throw InputError(role + " " + std::to_string(number) + " is not a class of this network, whose " +
                   std::to_string(classes) + " outputs are numbered from 0");
}

UnsafeSet any_of(std::vector<Constraint> constraints) {
  Formula formula{.kind = Formula::Kind::any};
  for (Index k = 0; k < constraints.size(); ++k) {
    formula.children.push_back({.kind = Formula::Kind::constraint, .constraint = k});
  }
  return {.constraints = std::move(constraints), .formula = std::move(formula)};
}

Constraint not_positive(const OutputForm& form) {
  Constraint constraint;
  constraint.constant = Interval::point(form.constant);
  for (Index output = 0; output < form.coefficients.size(); ++output) {
    const double coefficient = form.coefficients[output];
    if (coefficient != 0) constraint.outputs.push_back({output, Interval::point(coefficient)});
  }
  return constraint;
}

}  // namespace

std::vector<Index> other_classes(Index classes, Index label) {
  std::vector<Index> others;
  for (Index other = 0; other < classes; ++other) {
    if (other != label) others.push_back(other);
  }
  return others;
}

UnsafeSet unsafe_unless_above(Index classes, Index label, std::span<const Index> rivals) {
  require_class("label", label, classes);
  if (classes == 1) {
    throw InputError("the network has one output, so there is no class to compare it with; state a bound on it");
  }
  if (rivals.empty()) throw InputError("the property names no rival class; choose at least one");

  std::vector<Index> ascending(rivals.begin(), rivals.end());
  std::ranges::sort(ascending);
  ascending.erase(std::ranges::unique(ascending).begin(), ascending.end());

  std::vector<Constraint> constraints;
  for (const Index rival : ascending) {
    require_class("rival", rival, classes);
    if (rival == label) throw InputError("class " + std::to_string(label) + " is both the label and a rival");
    constraints.emplace_back().outputs = {{label, Interval::point(1)}, {rival, Interval::point(-1)}};
  }
  return any_of(std::move(constraints));
}

UnsafeSet unsafe_unless_positive(Index outputs, std::span<const OutputForm> forms) {
  if (forms.empty()) throw InputError("the property has no constraint; add at least one");
  const auto finite = [](double x) { return std::isfinite(x); };

  std::vector<Constraint> constraints;
  for (const OutputForm& form : forms) {
    const std::string name = "constraint " + std::to_string(constraints.size() + 1);
    if (form.coefficients.size() != outputs) {
      throw InputError(name + " has " + std::to_string(form.coefficients.size()) +
                       " coefficients, but the network has " + std::to_string(outputs) + " outputs");
    }
    if (!finite(form.constant) || !std::ranges::all_of(form.coefficients, finite)) {
      throw InputError(name + " holds a number that is not finite");
    }
    constraints.push_back(not_positive(form));
  }
  return any_of(std::move(constraints));
}

}  // namespace polycert
