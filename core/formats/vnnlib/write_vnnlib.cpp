#include "formats/vnnlib/write_vnnlib.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "numeric/input_error.hpp"
#include "numeric/text.hpp"

// Other verifiers read a narrow dialect: no exponents, comparisons of two variables or of a variable and a
// number, and "or" over "and". The text keeps to it wherever the unsafe set allows.

namespace polycert {
namespace {

std::string number(double x) {
  if (!std::isfinite(x)) throw InputError("VNN-LIB cannot state a number that is not finite");
  const std::string digits = plain_decimal(x);
  return digits.contains('.') ? digits : digits + ".0";
}

double centre_of(Interval range) { return range.lower == range.upper ? range.lower : range.middle(); }

std::string list(const std::string& head, const std::vector<std::string>& operands, const char* gap = " ") {
  std::string text = '(' + head;
  for (const std::string& operand : operands) text += gap + operand;
  return text + ')';
}

std::string sum(const std::vector<std::string>& terms) { return terms.size() == 1 ? terms.front() : list("+", terms); }

std::string comparison(const Constraint& constraint) {
  std::vector<std::string> lesser;
  std::vector<std::string> greater;
  for (const auto& [prefix, terms] : {std::pair("X_", &constraint.inputs), std::pair("Y_", &constraint.outputs)}) {
    for (const Constraint::Term& term : *terms) {
      const double coefficient = centre_of(term.coefficient);
      const std::string name = prefix + std::to_string(term.variable);
      const double size = std::abs(coefficient);
      (coefficient < 0 ? greater : lesser).push_back(size == 1 ? name : list("*", {number(size), name}));
    }
  }
  const double constant = centre_of(constraint.constant);
  if (greater.empty())
    return list(constraint.strict ? "<" : "<=", {lesser.empty() ? "0.0" : sum(lesser), number(-constant)});
  if (constant != 0 || lesser.empty()) lesser.push_back(number(constant));
  return list(constraint.strict ? ">" : ">=", {sum(greater), sum(lesser)});
}

std::string condition(const UnsafeSet& unsafe, const Formula& formula) {
  if (formula.kind == Formula::Kind::constraint) return comparison(unsafe.constraints[formula.constraint]);
  const bool is_any = formula.kind == Formula::Kind::any;
  // An unsafe set that is empty is said of an output: a bare "false" would say that the region is.
  if (formula.children.empty()) return is_any ? "(< Y_0 Y_0)" : "true";
  std::vector<std::string> operands;
  for (const Formula& child : formula.children) {
    const bool needs_and = is_any && child.kind == Formula::Kind::constraint;
    operands.push_back(needs_and ? list("and", {condition(unsafe, child)}) : condition(unsafe, child));
  }
  return is_any ? list("or", operands, "\n  ") : list("and", operands);
}

}  // namespace

std::string write_vnnlib(const Box& box, Index outputs, const UnsafeSet& unsafe) {
  std::string text = "; VNN-LIB states the unsafe set: the property holds if the assertions cannot all be met.\n\n";
  for (Index i = 0; i < box.size(); ++i) text += "(declare-const X_" + std::to_string(i) + " Real)\n";
  text += '\n';
  for (Index j = 0; j < outputs; ++j) text += "(declare-const Y_" + std::to_string(j) + " Real)\n";

  const auto assert_that = [&text](const std::string& claim) { text += "(assert " + claim + ")\n"; };
  text += "\n; The region\n";
  for (Index i = 0; i < box.size(); ++i) {
    const std::string name = "X_" + std::to_string(i);
    assert_that(list("<=", {name, number(box[i].upper)}));
    assert_that(list(">=", {name, number(box[i].lower)}));
  }
  text += "\n; What is unsafe\n";
  if (unsafe.formula.kind == Formula::Kind::all) {
    for (const Formula& child : unsafe.formula.children) assert_that(condition(unsafe, child));
  } else {
    assert_that(condition(unsafe, unsafe.formula));
  }
  return text;
}

}  // namespace polycert
