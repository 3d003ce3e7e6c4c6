#include "search/witness.hpp"

#include <algorithm>

#include "domains/goal.hpp"

namespace polycert {
namespace {

template <class T>
Outputs run_in(const Model& model, std::span<const float> input) {
  const auto values = model.evaluate<T>(input);
  const auto widened = [&](LayerId id) { return std::vector<double>(values[id].begin(), values[id].end()); };
  return {.real = widened(model.network().output), .scores = widened(model.network().scores)};
}

/// At least the constraint's violation. It is exact where it can be, so that a tie is seen as one.
double greatest_violation(const Constraint& constraint, std::span<const float> input, std::span<const double> output) {
  double sum = constraint.constant.upper;
  const auto add = [&](Interval coefficient, double value) {
    const bool is_unit = coefficient.lower == coefficient.upper && std::abs(coefficient.lower) == 1;
    sum = add_up(sum, is_unit ? coefficient.lower * value : (value * coefficient).upper);
    if (!std::isfinite(value)) sum = infinity;
  };
  for (const auto& [variable, coefficient] : constraint.inputs) add(coefficient, input[variable]);
  for (const auto& [variable, coefficient] : constraint.outputs) add(coefficient, output[variable]);
  if (std::isnan(sum)) return infinity;
  return constraint.strict ? up(sum) : sum;
}

/// At most zero only if the unsafe set certainly holds the point.
double distance(const UnsafeSet& unsafe, std::span<const float> input, std::span<const double> output) {
  return distance_from_holding(unsafe.formula,
                               [&](Index k) { return greatest_violation(unsafe.constraints[k], input, output); });
}

}  // namespace

Outputs run_model(const Model& model, std::span<const float> input) {
  return model.network().runs_in_double ? run_in<double>(model, input) : run_in<float>(model, input);
}

bool Judge::looks_broken(std::span<const float> input, const Outputs& outputs) const {
  return distance(*unsafe_, input, judged(outputs)) <= 0;
}

std::optional<Witness> Judge::examine(const Region& region, const Point& point) const {
  if (!region.has_witnesses()) return std::nullopt;
  const Outputs narrow = run_in<float>(*model_, point.input);
  if (!looks_broken(point.input, narrow)) return std::nullopt;
  const Outputs wide = run_in<double>(*model_, point.input);
  if (!looks_broken(point.input, wide)) return std::nullopt;
  if (query_->confirms && !(query_->confirms(point.input, narrow.real) && query_->confirms(point.input, wide.real))) {
    return std::nullopt;
  }

  double noise = 0;
  for (std::size_t i = 0; i < judged(wide).size(); ++i) {
    const double value = judged(wide)[i];
    noise = std::max(noise, (16 * std::abs(value - judged(narrow)[i])) + (0x1p-19 * std::abs(value)));
  }
  Witness witness{
      .counterexample = {.input = point.input, .output = model_->network().runs_in_double ? wide.real : narrow.real},
      .depth = -distance(*unsafe_, point.input, judged(wide))};
  witness.is_clear = witness.depth > noise;
  const std::vector<Parameter> parameters = region.parameters();
  for (std::size_t k = 0; k < std::min(parameters.size(), point.parameters.size()); ++k) {
    witness.counterexample.parameters.emplace_back(parameters[k].name, point.parameters[k]);
  }
  return witness;
}

}  // namespace polycert
