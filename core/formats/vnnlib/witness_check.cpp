#include "formats/vnnlib/witness_check.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "formats/vnnlib/evaluate.hpp"
#include "formats/vnnlib/vnnlib_error.hpp"

namespace polycert::vnnlib {
namespace {

/// The reals to which no float32 is nearer than the finite `x`.
Interval rounding_cell(float x) {
  const auto toward = [x](float neighbour) { return std::isinf(neighbour) ? x : (double{x} + neighbour) / 2; };
  return {toward(down(x)), toward(up(x))};
}

/// The middle of the part of the pin's range that rounds to `x`, if there is such a part.
std::optional<Rational> member_rounding_to(const Syntax& syntax, Pin pin, float x) {
  const Interval cell = rounding_cell(x);
  Rational lower = solve_for(syntax, pin.lower, pin.input);
  Rational upper = solve_for(syntax, pin.upper, pin.input);
  if (const Rational edge{Decimal(cell.lower)}; (edge - lower).sign() > 0) lower = edge;
  if (const Rational edge{Decimal(cell.upper)}; (edge - upper).sign() < 0) upper = edge;
  if ((upper - lower).sign() < 0) return std::nullopt;
  return (lower + upper) * Rational{Decimal(0.5)};
}

}  // namespace

WitnessCheck::WitnessCheck(std::shared_ptr<const Syntax> syntax, std::vector<PinnedRegion> pinned, Index inputs,
                           Index outputs)
    : syntax_(std::move(syntax)),
      pinned_(std::make_shared<const std::vector<PinnedRegion>>(std::move(pinned))),
      inputs_(inputs),
      outputs_(outputs) {}

bool WitnessCheck::operator()(std::span<const float> input, std::span<const double> output) const {
  if (input.size() != inputs_ || output.size() != outputs_) return false;
  if (!std::ranges::all_of(input, [](float x) { return std::isfinite(x); })) return false;
  try {
    return holds(*syntax_, {input, output}) || std::ranges::any_of(*pinned_, [&](const PinnedRegion& pinned) {
             return holds_before_rounding(pinned, input, output);
           });
  } catch (const VnnlibError&) {
    // The numbers grew too long to compare exactly, and a witness in doubt is none.
    return false;
  }
}

bool WitnessCheck::holds_before_rounding(const PinnedRegion& pinned, std::span<const float> input,
                                         std::span<const double> output) const {
  const auto is_near = [](float x, Interval range) { return intersect(rounding_cell(x), range).is_bounded(); };
  if (!std::ranges::equal(input, pinned.region->box(), is_near)) return false;

  Assignment assignment{input, output};
  for (const Pin pin : pinned.pins) {
    std::optional<Rational> member = member_rounding_to(*syntax_, pin, input[pin.input]);
    if (!member) return false;
    assignment.unrounded.emplace(pin.input, std::move(*member));
  }
  return holds(*syntax_, assignment);
}

}  // namespace polycert::vnnlib
