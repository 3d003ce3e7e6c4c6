#include "formats/vnnlib/outline.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "formats/vnnlib/evaluate.hpp"
#include "formats/vnnlib/linear.hpp"

namespace polycert::vnnlib {
namespace {

/// The most cases made by multiplying choices out. One choice may have as many options as it spells.
constexpr double max_combinations = 4096;
/// How many numbers the cases may hold beyond the count in the text.
constexpr double max_growth = 4'000'000;

/// Moves the shorter into the longer, so that merging stays cheap however deep the nesting.
template <class T>
void merge_into(std::vector<T>& target, std::vector<T>& source) {
  if (source.size() > 2 * target.size() + 64) target.swap(source);
  std::ranges::move(source, std::back_inserter(target));
}

/// For each side of each input that it bounds, a limit that it certainly does not reach beyond.
/// Lower limits are negated, so that on both sides less is tighter.
using Limits = std::map<std::pair<Index, bool>, double>;

Limits limits_of(const Conjunction& conjunction) {
  Limits limits;
  for (const Bound& bound : conjunction.bounds) {
    const double limit = bound.is_upper ? bound.value.upper : -bound.value.lower;
    double& tightest = limits.try_emplace({bound.input, bound.is_upper}, limit).first->second;
    tightest = std::min(tightest, limit);
  }
  return limits;
}

Limits hull_of(const Choice& choice) {
  Limits hull = limits_of(choice.front());
  for (const Conjunction& option : choice) {
    Limits shared;
    for (const auto& [side, limit] : limits_of(option)) {
      if (const auto found = hull.find(side); found != hull.end()) shared.emplace(side, std::max(limit, found->second));
    }
    hull = std::move(shared);
  }
  return hull;
}

Growth growth_of(const Choice& choice) {
  Growth sum{.cases = 0};
  for (const Conjunction& option : choice) {
    sum.cases += option.growth.cases;
    sum.terms += option.growth.terms;
    sum.has_formulas = sum.has_formulas || option.growth.has_formulas;
  }
  return sum;
}

Constraint constraint_of(const Bound& bound) {
  Constraint at_most{
      .inputs = {{bound.input, Interval::point(1)}}, .outputs = {}, .constant = -bound.value, .strict = bound.strict};
  return bound.is_upper ? at_most : negated(at_most);
}

class Outliner {
 public:
  Outliner(const Syntax& syntax, const Declarations& declarations, FormulaPool& pool)
      : syntax_(&syntax), declarations_(&declarations), pool_(&pool) {}

  /// That condition `id` is `wanted`.
  Conjunction conjunction_of(NodeId id, bool wanted) {
    Conjunction conjunction = start(id);
    add(id, wanted, conjunction);
    limit_choices(conjunction);
    return conjunction;
  }

 private:
  Conjunction start(NodeId source) {
    require_room_for(conjunctions_++);
    Conjunction conjunction;
    conjunction.source = source;
    return conjunction;
  }

  void add(NodeId id, bool wanted, Conjunction& into) {
    const Op op = syntax_->nodes[id].op();
    if (op == Op::negation) {
      add(id + 1, !wanted, into);
      return;
    }
    if (is_comparison(op)) {
      add_chain(id, wanted, into);
      return;
    }
    const bool needs_all = (op == Op::all) == wanted;
    const NodeId end = syntax_->after(id);
    Choice options;
    for (NodeId operand = id + 1; operand < end; operand = syntax_->after(operand)) {
      const bool is_premise = op == Op::implication && syntax_->after(operand) < end;
      if (needs_all) {
        add(operand, wanted != is_premise, into);
      } else {
        options.push_back(conjunction_of(operand, wanted != is_premise));
      }
    }
    if (!needs_all) add_choice(options, id, into);
  }

  /// (<= a b c) compares each operand with the next.
  [[gnu::noinline]] void add_chain(NodeId id, bool wanted, Conjunction& into) {
    const Op op = syntax_->nodes[id].op();
    Choice failures;
    for (NodeId left = id + 1; syntax_->after(left) < syntax_->after(id); left = syntax_->after(left)) {
      if (wanted) {
        add_comparison(left, op, into);
      } else {
        failures.push_back(option_of(left, opposite(op)));
      }
    }
    if (!wanted) add_choice(failures, id, into);
  }

  Conjunction option_of(NodeId left, Op op) {
    Conjunction option = start(left);
    add_comparison(left, op, option);
    limit_choices(option);
    return option;
  }

  void add_comparison(NodeId left, Op op, Conjunction& into) {
    if (op == Op::unequal) {
      Choice sides{option_of(left, Op::less), option_of(left, Op::greater)};
      add_choice(sides, left, into);
      return;
    }
    const bool strict = op == Op::less || op == Op::greater;
    if (op != Op::at_least && op != Op::greater) add_inequality(left, true, strict, into);
    if (op != Op::at_most && op != Op::less) add_inequality(left, false, strict, into);
  }

  void add_inequality(NodeId left, bool is_left_less, bool strict, Conjunction& into) {
    // Nearly all of a large file has this form.
    if (syntax_->nodes[left].op() == Op::input && is_number(syntax_->nodes[left + 1].op())) {
      const Interval limit = syntax_->enclosure(left + 1);
      into.bounds.push_back({limit, syntax_->nodes[left].payload, left, is_left_less, strict});
      return;
    }
    Constraint difference = linear_difference(*syntax_, left, declarations_->precision());
    if (difference.inputs.empty() && difference.outputs.empty()) {
      const int sign = exact_form(*syntax_, left).constant.sign() * (is_left_less ? 1 : -1);
      if (sign < 0 || (sign == 0 && !strict)) return;
      if (sign > 0 && !declarations_->precision().is_exact() && difference.constant.contains(0)) {
        fail_at(syntax_->text, syntax_->nodes[left].offset, "these numbers are so close that rounding may decide this");
      }
      add_falsehood(left, into);
      return;
    }
    if (difference.outputs.empty() && difference.inputs.size() == 1) {
      const auto [input, coefficient] = difference.inputs.front();
      if (!coefficient.contains(0)) {
        const bool is_upper = (coefficient.lower > 0) == is_left_less;
        into.bounds.push_back({over(-difference.constant, coefficient), input, left, is_upper, strict});
        return;
      }
    }
    difference.strict = strict;
    into.rest.push_back(pool_->add(is_left_less ? std::move(difference) : negated(std::move(difference))));
  }

  /// A false statement about outputs makes nothing unsafe. Any other leaves no region to speak of.
  void add_falsehood(NodeId left, Conjunction& into) const {
    if (syntax_->compares_outputs(left)) {
      into.rest.push_back(FormulaPool::never);
    } else {
      into.contradiction = left;
    }
  }

  [[gnu::noinline]] void add_choice(Choice& options, NodeId source, Conjunction& into) {
    std::erase_if(options, [](const Conjunction& option) { return option.contradiction != 0; });
    const auto bounds_inputs = [](const Conjunction& option) {
      return !option.bounds.empty() || !option.choices.empty();
    };
    if (options.empty()) {
      into.contradiction = source;
    } else if (options.size() == 1) {
      merge_into(into.bounds, options.front().bounds);
      merge_into(into.rest, options.front().rest);
      merge_into(into.choices, options.front().choices);
    } else if (std::ranges::any_of(options, bounds_inputs)) {
      into.choices.push_back(std::move(options));
    } else {
      keep_whole(options, into);
    }
  }

  /// Puts a disjunction in the unsafe set, and the hull of its boxes among the bounds.
  void keep_whole(Choice& options, Conjunction& into) {
    std::vector<FormulaId> formulas;
    for (Conjunction& option : options) {
      for (Choice& inner : std::exchange(option.choices, {})) keep_whole(inner, option);
      for (const Bound& bound : option.bounds) {
        if (bound.source != Bound::implied) option.rest.push_back(pool_->add(constraint_of(bound)));
      }
      formulas.push_back(pool_->all(std::move(option.rest)));
    }
    into.rest.push_back(pool_->any(std::move(formulas)));
    for (const auto& [side, limit] : hull_of(options)) {
      const auto [input, is_upper] = side;
      into.bounds.push_back(
          {.value = Interval::point(is_upper ? limit : -limit), .input = input, .is_upper = is_upper});
    }
  }

  /// Keeps as choices, in order, those whose cases still fit, and sets the conjunction's `growth`.
  [[gnu::noinline]] void limit_choices(Conjunction& conjunction) {
    double repeated = 0;  // What each unsafe set holds besides the kept choices' options.
    double visited = 0;   // What of that is gone through for each case, even if they all share one set.
    for (const FormulaId id : conjunction.rest) {
      const Constraint* const constraint = pool_->as_constraint(id);
      repeated += pool_->size(id);
      visited += constraint != nullptr && constraint->outputs.empty() ? pool_->size(id) : 1;
    }
    for (const Choice& choice : conjunction.choices) {
      repeated += growth_of(choice).terms;
      visited += 1;
    }

    const double room = max_growth + static_cast<double>(syntax_->nodes.size());
    const double box = declarations_->size(Role::input);
    Growth kept;
    double chosen = 0;  // What the kept choices put in one case, on average.
    for (Choice& choice : std::exchange(conjunction.choices, {})) {
      const auto [cases, terms, has_formulas] = growth_of(choice);
      const double total = kept.cases * cases;
      const double unsafe_set = kept.has_formulas || has_formulas ? repeated - terms : visited;
      if ((kept.cases > 1 && total > max_combinations) ||
          total * (box + unsafe_set + chosen + (terms / cases)) > room) {
        keep_whole(choice, conjunction);
        continue;
      }
      conjunction.choices.push_back(std::move(choice));
      kept.cases = total;
      kept.has_formulas = kept.has_formulas || has_formulas;
      repeated -= terms;
      chosen += terms / cases;
    }
    // As a constraint, a bound would be a node and a term.
    const double bounds = 2 * static_cast<double>(conjunction.bounds.size());
    conjunction.growth = {.cases = kept.cases,
                          .terms = (kept.cases * (repeated + chosen)) + bounds,
                          .has_formulas = kept.has_formulas || !conjunction.rest.empty()};
  }

  const Syntax* syntax_;
  const Declarations* declarations_;
  FormulaPool* pool_;
  std::size_t conjunctions_ = 0;
};

}  // namespace

Conjunction outline(const Syntax& syntax, const Declarations& declarations, FormulaPool& pool) {
  return Outliner(syntax, declarations, pool).conjunction_of(0, true);
}

}  // namespace polycert::vnnlib
