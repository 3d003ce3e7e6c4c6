#include "formats/vnnlib/describe.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "formats/vnnlib/linear.hpp"
#include "numeric/text.hpp"

namespace polycert::vnnlib {
namespace {

constexpr std::size_t cases_shown = 3;
constexpr std::size_t inputs_shown = 8;
constexpr std::size_t constraints_shown = 10;
constexpr std::size_t terms_shown = 6;
constexpr std::size_t levels_shown = 6;

/// To float32's precision, which hides how the number was rounded outward.
std::string number(double x) {
  const auto single = static_cast<float>(x);
  if (std::abs(x) < 1e-300) return "0";
  return std::isnormal(single) ? shortest_decimal(single) : shortest_decimal(x);
}

/// The output that every constraint of a plain "or" compares with another, if they cover all the others.
std::optional<Index> label_of(const UnsafeSet& unsafe, Index outputs) {
  const auto is_constraint = [](const Formula& child) { return child.kind == Formula::Kind::constraint; };
  if (unsafe.formula.kind != Formula::Kind::any || !std::ranges::all_of(unsafe.formula.children, is_constraint) ||
      unsafe.constraints.size() + 1 != outputs) {
    return std::nullopt;
  }
  std::optional<Index> label;
  for (const Constraint& constraint : unsafe.constraints) {
    const auto& terms = constraint.outputs;
    if (!constraint.inputs.empty() || terms.size() != 2 || constraint.strict) return std::nullopt;
    const auto [higher, lower] =
        terms[0].coefficient.lower > 0 ? std::pair(terms[0], terms[1]) : std::pair(terms[1], terms[0]);
    const bool is_plain = higher.coefficient == Interval::point(1) && lower.coefficient == Interval::point(-1) &&
                          constraint.constant == Interval::point(0);
    if (!is_plain || label.value_or(higher.variable) != higher.variable) return std::nullopt;
    label = higher.variable;
  }
  return label;
}

class Narrator {
 public:
  explicit Narrator(const Declarations& declarations) : declarations_(&declarations) {}

  [[nodiscard]] std::string region(const Box& box) const {
    const std::size_t shown = box.size() <= inputs_shown ? box.size() : inputs_shown / 2;
    std::string text;
    for (Index input = 0; input < shown; ++input) {
      const std::string lower = number(box[input].lower);
      const std::string upper = number(box[input].upper);
      text += (input > 0 ? ", " : "") + declarations_->spell({Role::input, input});
      if (lower == upper) {
        text.append(" = ").append(lower);
      } else {
        text.append(" in [").append(lower).append(", ").append(upper).append("]");
      }
    }
    if (shown == box.size()) return text;
    const auto is_free = [](Interval range) { return range.width() > range.magnitude() * 0x1p-40; };
    return text + ", and so on: " + std::to_string(box.size()) + " inputs, of which " +
           std::to_string(std::ranges::count_if(box, is_free)) + " can vary";
  }

  [[nodiscard]] std::string unsafe(const UnsafeSet& set) const {
    if (set.constraints.empty()) {
      return set.formula.kind == Formula::Kind::all ? "whatever the outputs are, since nothing is asserted about them"
                                                    : "never, since what is asserted about the outputs is false";
    }
    if (const std::optional<Index> label = label_of(set, declarations_->size(Role::output))) {
      return "if any other output is at least " + declarations_->spell({Role::output, *label}) + ", so class " +
             std::to_string(*label) + " must stay strictly on top";
    }
    std::size_t budget = constraints_shown;
    return "if " + formula(set, set.formula, 0, budget);
  }

  /// With the positive terms on the left and the others on the right, as people write it.
  [[nodiscard]] std::string comparison(const Constraint& constraint) const {
    std::string left = side(constraint);
    std::string right = side(negated(constraint));
    double limit = -constraint.constant.middle();
    const bool is_mirrored = left.empty();
    if (is_mirrored) {
      std::swap(left, right);
      limit = -limit;
    }
    if (right.empty()) {
      right = number(limit);
    } else if (limit != 0) {
      right += (limit < 0 ? " - " : " + ") + number(std::abs(limit));
    }
    return (left.empty() ? "0" : left) + (is_mirrored ? " >" : " <") + (constraint.strict ? " " : "= ") + right;
  }

 private:
  std::string formula(const UnsafeSet& set, const Formula& node, std::size_t level, std::size_t& budget) const {
    if (node.kind == Formula::Kind::constraint || level == levels_shown) {
      --budget;
      return node.kind == Formula::Kind::constraint ? comparison(set.constraints[node.constraint]) : "(...)";
    }
    const std::string joint = node.kind == Formula::Kind::all ? " and " : " or ";
    std::string text;
    for (std::size_t k = 0; k < node.children.size(); ++k) {
      if (k > 0) text += joint;
      if (budget == 0) {
        text += std::to_string(node.children.size() - k) + " more";
        break;
      }
      // A long operand leaves some room for those after it.
      const std::size_t kept = std::min(node.children.size() - k - 1, budget / 3);
      budget -= kept;
      text += formula(set, node.children[k], level + 1, budget);
      budget += kept;
    }
    return level == 0 ? text : '(' + text + ')';
  }

  /// The sum of the positive terms.
  [[nodiscard]] std::string side(const Constraint& constraint) const {
    std::string text;
    std::size_t count = 0;
    for (const Role role : {Role::output, Role::input}) {
      for (const Constraint::Term& term : role == Role::input ? constraint.inputs : constraint.outputs) {
        const double coefficient = term.coefficient.middle();
        if (coefficient <= 0 || ++count > terms_shown) continue;
        text += count > 1 ? " + " : "";
        text += (coefficient == 1 ? "" : number(coefficient) + ' ') + declarations_->spell({role, term.variable});
      }
    }
    return count > terms_shown ? text + " + " + std::to_string(count - terms_shown) + " more terms" : text;
  }

  const Declarations* declarations_;
};

}  // namespace

std::string describe(std::span<const Case> cases, const Declarations& declarations) {
  const Narrator narrator(declarations);
  std::string text = "VNN-LIB states the unsafe set: the property holds if no input in ";
  text += cases.size() == 1 ? "the region" : "any of the " + std::to_string(cases.size()) + " regions";
  text += " is unsafe.";
  for (std::size_t k = 0; k < std::min(cases.size(), cases_shown); ++k) {
    text += cases.size() == 1 ? "\nRegion: " : "\nRegion " + std::to_string(k + 1) + ": ";
    text += narrator.region(cases[k].region->box()) + ".\nUnsafe " + narrator.unsafe(*cases[k].unsafe) + '.';
  }
  if (cases.size() > cases_shown) text += "\nThe list goes on to region " + std::to_string(cases.size()) + '.';
  return text;
}

std::vector<std::string> spell_constraints(const UnsafeSet& unsafe, const Declarations& declarations) {
  constexpr std::size_t most = 2000;
  std::vector<std::string> words;
  for (const Constraint& constraint : std::span(unsafe.constraints).first(std::min(most, unsafe.constraints.size()))) {
    words.push_back(Narrator(declarations).comparison(constraint));
  }
  return words;
}

}  // namespace polycert::vnnlib
