#include "formats/vnnlib/bounds.hpp"

#include <string_view>

#include "formats/vnnlib/evaluate.hpp"
#include "formats/vnnlib/scanner.hpp"

namespace polycert::vnnlib {
namespace {

bool is_double(const Bound& bound) { return bound.value.lower == bound.value.upper; }

/// The limit's spelling, if the comparison is just the input and a number.
std::string_view literal_of(const Syntax& syntax, const Bound& bound) {
  if (is_double(bound)) return {};
  const Node left = syntax.nodes[bound.source];
  const Node right = syntax.nodes[syntax.after(bound.source)];
  if (!is_leaf(left.op()) || !is_leaf(right.op())) return {};
  return word_at(syntax.text, is_number(left.op()) ? left.offset : right.offset);
}

bool are_same_literal(const Syntax& syntax, const Bound& a, const Bound& b) {
  if (a.value != b.value) return false;
  const std::string_view literal = literal_of(syntax, a);
  return !literal.empty() && literal == literal_of(syntax, b);
}

/// The sign of a's limit minus b's.
int compare(const Syntax& syntax, const Bound& a, const Bound& b) {
  if (a.value.upper < b.value.lower) return -1;
  if (a.value.lower > b.value.upper) return 1;
  if ((is_double(a) && is_double(b)) || are_same_literal(syntax, a, b)) return 0;
  const auto exact = [&syntax](const Bound& bound) {
    return is_double(bound) ? Rational{Decimal(bound.value.lower)} : solve_for(syntax, bound.source, bound.input);
  };
  return (exact(a) - exact(b)).sign();
}

bool leave_room(const Syntax& syntax, const Bound& lower, const Bound& upper) {
  const int order = compare(syntax, lower, upper);
  return order < 0 || (order == 0 && !lower.strict && !upper.strict);
}

Interval float32_within(Interval range) { return {round_up_to<float>(range.lower), round_down_to<float>(range.upper)}; }

}  // namespace

bool is_tighter(const Syntax& syntax, const Bound& a, const Bound& b) {
  const int order = compare(syntax, a, b);
  return order == 0 ? a.strict && !b.strict : (order < 0) == a.is_upper;
}

Range range_between(const Syntax& syntax, const Bound& lower, const Bound& upper) {
  Range range{.is_empty = !leave_room(syntax, lower, upper),
              .outer = {lower.value.lower, upper.value.upper},
              .inner = {lower.strict ? up(lower.value.upper) : lower.value.upper,
                        upper.strict ? down(upper.value.lower) : upper.value.lower}};
  if (range.is_empty || float32_within(range.inner).is_bounded()) return range;

  // A float32 may yet hide between the outer and the inner end: bounds are often float32s, printed short.
  const Interval candidates = float32_within(range.outer);
  if (candidates.is_bounded() && !are_same_literal(syntax, lower, upper)) {
    for (const double x : {candidates.lower, candidates.upper}) {
      const Bound at{.value = Interval::point(x)};
      if (!leave_room(syntax, lower, at) || !leave_room(syntax, at, upper)) continue;
      range.inner = at.value;
      return range;
    }
  }
  range.holds_float32 = false;
  return range;
}

}  // namespace polycert::vnnlib
