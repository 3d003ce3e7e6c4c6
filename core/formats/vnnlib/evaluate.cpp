#include "formats/vnnlib/evaluate.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "formats/vnnlib/scanner.hpp"

namespace polycert::vnnlib {
namespace {

/// The value of an arithmetic node, in whichever kind of number `leaf` gives.
template <class Leaf>
auto evaluate(const Syntax& syntax, NodeId id, const Leaf& leaf) -> decltype(leaf(id)) {
  const Op op = syntax.nodes[id].op();
  if (is_leaf(op)) return leaf(id);
  auto result = evaluate(syntax, id + 1, leaf);
  const NodeId second = syntax.after(id + 1);
  if (op == Op::difference && second == syntax.after(id)) return -result;
  for (NodeId next = second; next < syntax.after(id); next = syntax.after(next)) {
    const auto operand = evaluate(syntax, next, leaf);
    if (op == Op::sum || op == Op::difference) {
      result = std::move(result) + (op == Op::sum ? operand : -operand);
    } else {
      result = op == Op::product ? result * operand : result / operand;
    }
  }
  return result;
}

template <class Leaf>
auto difference(const Syntax& syntax, NodeId left, const Leaf& leaf) {
  return evaluate(syntax, left, leaf) + -evaluate(syntax, syntax.after(left), leaf);
}

Rational literal_of(const Syntax& syntax, Node number) { return {Decimal(word_at(syntax.text, number.offset))}; }

class Judge {
 public:
  Judge(const Syntax& syntax, const Assignment& assignment) : syntax_(&syntax), assignment_(&assignment) {}

  /// Whether condition `id` is known to be `wanted`.
  [[nodiscard]] bool is(NodeId id, bool wanted) const {
    const Op op = syntax_->nodes[id].op();
    if (op == Op::negation) return is(id + 1, !wanted);

    // A chain of comparisons is a conjunction. An implication is a disjunction with its premises negated.
    const bool needs_all = (op == Op::all || is_comparison(op)) == wanted;
    const NodeId end = syntax_->after(id);
    for (NodeId operand = id + 1; operand < end; operand = syntax_->after(operand)) {
      const bool is_last = syntax_->after(operand) == end;
      if (is_comparison(op) && is_last) break;
      const bool is_met = is_comparison(op) ? compares(operand, wanted ? op : opposite(op))
                                            : is(operand, op == Op::implication && !is_last ? !wanted : wanted);
      if (is_met != needs_all) return is_met;
    }
    return needs_all;
  }

 private:
  [[nodiscard]] bool compares(NodeId left, Op op) const {
    if (assignment_->output.empty() && syntax_->compares_outputs(left)) return true;
    const std::optional<int> sign = sign_of_difference(left);
    if (!sign) return false;
    if (*sign < 0) return op == Op::at_most || op == Op::less || op == Op::unequal;
    if (*sign > 0) return op == Op::at_least || op == Op::greater || op == Op::unequal;
    return op == Op::at_most || op == Op::at_least || op == Op::equal;
  }

  [[nodiscard]] double value_of(Node variable) const {
    return variable.op() == Op::input ? assignment_->input[variable.payload] : assignment_->output[variable.payload];
  }

  [[gnu::noinline]] [[nodiscard]] std::optional<int> sign_of_difference(NodeId left) const {
    bool is_finite = true;
    bool has_outputs = false;
    bool has_unrounded = false;
    const Interval enclosure = difference(*syntax_, left, [&](NodeId id) {
      const Node node = syntax_->nodes[id];
      if (is_number(node.op())) return syntax_->enclosure(id);
      is_finite = is_finite && std::isfinite(value_of(node));
      has_outputs = has_outputs || node.op() == Op::output;
      has_unrounded = has_unrounded || (node.op() == Op::input && assignment_->unrounded.contains(node.payload));
      return Interval::point(value_of(node));
    });
    const bool reads_unrounded = has_unrounded && !has_outputs;
    if (!reads_unrounded) {
      if (enclosure.lower > 0) return 1;
      if (enclosure.upper < 0) return -1;
      if (enclosure == Interval::point(0)) return 0;
    }
    if (!is_finite) return std::nullopt;
    const auto exact_value = [&](NodeId id) {
      const Node node = syntax_->nodes[id];
      if (is_number(node.op())) return literal_of(*syntax_, node);
      const auto found = assignment_->unrounded.find(node.payload);
      return reads_unrounded && found != assignment_->unrounded.end() ? found->second
                                                                      : Rational{Decimal(value_of(node))};
    };
    return difference(*syntax_, left, exact_value).sign();
  }

  const Syntax* syntax_;
  const Assignment* assignment_;
};

}  // namespace

bool holds(const Syntax& syntax, const Assignment& assignment) { return Judge(syntax, assignment).is(0, true); }

Rational solve_for(const Syntax& syntax, NodeId left, Index input) {
  const ExactForm form = exact_form(syntax, left);
  return -form.constant / form.terms.at(input);
}

ExactForm exact_form(const Syntax& syntax, NodeId left) {
  return difference(syntax, left, [&](NodeId id) -> ExactForm {
    const Node node = syntax.nodes[id];
    if (is_number(node.op())) return {.constant = literal_of(syntax, node)};
    return node.op() == Op::input ? ExactForm{.terms = {{Index{node.payload}, {Decimal(1.0)}}}} : ExactForm{};
  });
}

}  // namespace polycert::vnnlib
