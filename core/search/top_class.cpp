#include "search/top_class.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace polycert {
namespace {

/// With more, the gap would no longer be small.
constexpr Index most_classes = 1000;

bool is_top_class_property(const UnsafeSet& unsafe, Index classes) {
  std::vector<bool> is_rival(classes);
  std::optional<Index> leader;
  const auto is_comparison = [&](const Formula& formula) {
    if (formula.kind != Formula::Kind::constraint) return false;
    const Constraint& constraint = unsafe.constraints[formula.constraint];
    if (!constraint.inputs.empty() || constraint.outputs.size() != 2 || constraint.constant != Interval{}) return false;
    const auto [rival, own] =
        std::ranges::minmax(constraint.outputs, {}, [](auto term) { return term.coefficient.lower; });
    is_rival[rival.variable] = true;
    return rival.coefficient == Interval::point(-1) && own.coefficient == Interval::point(1) &&
           std::exchange(leader, own.variable).value_or(own.variable) == own.variable;
  };
  const bool compares = unsafe.formula.kind == Formula::Kind::any
                            ? std::ranges::all_of(unsafe.formula.children, is_comparison)
                            : is_comparison(unsafe.formula);
  return compares && leader && std::cmp_equal(std::ranges::count(is_rival, true) + 1, classes);
}

}  // namespace

TopClass::TopClass(Index classes, bool logarithm)
    : classes_(classes),
      logarithm_(logarithm),
      allowance_(inflate(0x1p-15 + (4 * Precision::of<float>().gamma(classes + 8)))),
      gap_(inflate(4 * allowance_ * (logarithm ? 1 : classes))) {}

std::optional<TopClass> TopClass::recognise(const Network& network, const Query& query) {
  const auto* softmax = std::get_if<Softmax>(&network.layers[network.output].operation);
  if (query.on_scores || softmax == nullptr || softmax->source != network.scores ||
      softmax->classes != network.output_size() || softmax->classes > most_classes ||
      !std::ranges::all_of(query.cases,
                           [&](const Case& c) { return is_top_class_property(*c.unsafe, softmax->classes); })) {
    return std::nullopt;
  }
  const TopClass top(softmax->classes, softmax->logarithm);
  return top.gap_ < 0.9 ? std::optional(top) : std::nullopt;
}

std::shared_ptr<const UnsafeSet> TopClass::on_scores(const UnsafeSet& unsafe) const {
  auto shifted = std::make_shared<UnsafeSet>(unsafe);
  for (Constraint& constraint : shifted->constraints) constraint.constant = Interval::point(-gap_);
  return shifted;
}

/// With every score d = margin + gap behind the leader's, a logarithm is about d behind, and a share at
/// least (1 - exp(-d)) / n >= d / (1 + d) / n. The gap pays for the allowance, and the factors below for
/// the rounding of d. Where d is negative, neither trails by more than |d|.
double TopClass::margin_of_outputs(double margin) const {
  if (!(margin > 0)) return add_down(multiply_down(margin, 1 + 0x1p-18), -allowance_);
  return logarithm_ ? margin * (1 - 0x1p-18) : 0.49 * (margin / (1 + margin)) / classes_;
}

}  // namespace polycert
