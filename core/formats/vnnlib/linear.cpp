#include "formats/vnnlib/linear.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "formats/vnnlib/scanner.hpp"

namespace polycert::vnnlib {
namespace {

constexpr Interval zero = Interval::point(0);
constexpr Interval one = Interval::point(1);

bool is_point(Interval x) { return x.lower == x.upper; }

bool multiplies_exactly(double a, double b, double product) {
  // Far enough from underflow, the product's rounding error is itself a double, which fma returns.
  constexpr double safe_magnitude = 0x1p-900;
  return std::abs(product) >= safe_magnitude && std::fma(a, b, -product) == 0;
}

class Lineariser {
 public:
  Lineariser(const Syntax& syntax, Precision literals, Precision arithmetic)
      : syntax_(&syntax), literals_(literals), arithmetic_(arithmetic) {}

  /// Adds the variables of `factor` times node `id` to `sum`, and returns its constant part.
  Interval add(NodeId id, Interval factor, Constraint& sum) const {
    const Node node = syntax_->nodes[id];
    if (is_number(node.op())) return times(factor, literal(id));
    if (is_leaf(node.op())) {
      (node.op() == Op::input ? sum.inputs : sum.outputs).push_back({node.payload, factor});
      return zero;
    }
    Interval constant = add_rounding(id, factor);
    if (node.op() == Op::product || node.op() == Op::quotient) return add_scaled(id, factor, constant, sum);

    for (NodeId operand = id + 1; operand < node.payload; operand = syntax_->after(operand)) {
      const bool is_minuend = operand == id + 1 && syntax_->after(operand) < node.payload;
      constant = constant + add(operand, node.op() == Op::sum || is_minuend ? factor : -factor, sum);
    }
    return constant;
  }

  [[noreturn, gnu::noinline]] void refuse(NodeId id, const char* message) const {
    fail_at(syntax_->text, syntax_->nodes[id].offset, message);
  }

 private:
  /// Widens `factor` by the roundings of one operator, and returns what it may lose to underflow.
  Interval add_rounding(NodeId id, Interval& factor) const {
    if (arithmetic_.is_exact()) return zero;
    double roundings = -1;
    for (NodeId operand = id + 1; operand < syntax_->after(id); operand = syntax_->after(operand)) ++roundings;
    if (roundings == 0) return zero;
    factor = factor * one.widened(arithmetic_.gamma(roundings));
    return factor * zero.widened(roundings * arithmetic_.tiny);
  }

  /// What one step loses to `underflow`, each other operand may magnify, the variable one too.
  Interval add_scaled(NodeId id, Interval factor, Interval underflow, Constraint& sum) const {
    std::optional<NodeId> scaled;
    int leading_numbers = 0;
    for (NodeId operand = id + 1; operand < syntax_->after(id); operand = syntax_->after(operand)) {
      const bool divides = syntax_->nodes[id].op() == Op::quotient && operand > id + 1;
      if (syntax_->nodes[operand].has_variables != 0) {
        if (scaled || divides) refuse(id, "this is not linear; multiply and divide variables by numbers only");
        scaled = operand;
        continue;
      }
      const Interval value = add(operand, one, sum);
      if (divides && value.contains(0)) refuse(operand, "this divisor is zero, or too close to zero");
      factor = divides ? over(factor, value) : times(factor, value);
      underflow = times(underflow, hull(one, divides ? over(one, value) : value));
      if (!scaled) ++leading_numbers;
    }
    if (!scaled) return factor + underflow;
    return add(*scaled, leading_numbers > 1 ? factor + underflow : factor, sum) + underflow;
  }

  [[nodiscard]] Interval literal(NodeId id) const {
    const Interval decimal = syntax_->enclosure(id);
    if (literals_.unit < Precision::of<float>().unit) return decimal;
    const Interval typed{static_cast<float>(decimal.lower), static_cast<float>(decimal.upper)};
    return typed.is_bounded() ? hull(decimal, typed) : decimal;
  }

  const Syntax* syntax_;
  Precision literals_;
  Precision arithmetic_;
};

}  // namespace

Interval times(Interval a, Interval b) {
  if (a == zero || b == zero) return zero;
  if (a == one || a == -one) return a == one ? b : -b;
  if (b == one || b == -one) return b == one ? a : -a;
  const double product = a.lower * b.lower;
  return is_point(a) && is_point(b) && multiplies_exactly(a.lower, b.lower, product) ? Interval::point(product) : a * b;
}

Interval over(Interval a, Interval b) {
  const Interval quotient = Interval::point(a.lower / b.lower);
  if (is_point(a) && is_point(b) && times(quotient, b) == a) return quotient;
  return b == one || b == -one ? times(a, b) : a / b;
}

void collect_terms(std::vector<Constraint::Term>& terms) {
  if (!std::ranges::is_sorted(terms, {}, &Constraint::Term::variable)) {
    std::ranges::stable_sort(terms, {}, &Constraint::Term::variable);
  }
  std::size_t count = 0;
  for (const Constraint::Term term : terms) {
    if (count > 0 && terms[count - 1].variable == term.variable) {
      terms[count - 1].coefficient = terms[count - 1].coefficient + term.coefficient;
    } else {
      terms[count++] = term;
    }
  }
  terms.resize(count);
  std::erase_if(terms, [](const Constraint::Term& term) { return term.coefficient == zero; });
}

Constraint negated(Constraint constraint) {
  for (auto* terms : {&constraint.inputs, &constraint.outputs}) {
    for (Constraint::Term& term : *terms) term.coefficient = -term.coefficient;
  }
  constraint.constant = -constraint.constant;
  return constraint;
}

Constraint linear_difference(const Syntax& syntax, NodeId left, Precision typed) {
  // The region is a set of reals, and widening its equalities would leave no witness certain to meet them.
  const Lineariser lineariser(syntax, typed, syntax.compares_outputs(left) ? typed : Precision::exact());
  Constraint sum;
  const Interval left_constant = lineariser.add(left, one, sum);
  sum.constant = left_constant + lineariser.add(syntax.after(left), -one, sum);

  bool is_finite = sum.constant.is_bounded();
  for (auto* terms : {&sum.inputs, &sum.outputs}) {
    collect_terms(*terms);
    for (const Constraint::Term& term : *terms) is_finite = is_finite && term.coefficient.is_bounded();
  }
  if (!is_finite) lineariser.refuse(left, "the numbers in this comparison go beyond the range of float64");
  return sum;
}

}  // namespace polycert::vnnlib
