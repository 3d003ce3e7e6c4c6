#include "network/network.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/input_error.hpp"

namespace polycert {
namespace {

/// Calls `visit` on each reference to a layer that `operation` holds.
void for_each_source(auto& operation, const auto& visit) {
  std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.terms; }) {
          for (auto& term : kind.terms) visit(term.source);
        } else if constexpr (requires { kind.left; }) {
          visit(kind.left);
          visit(kind.right);
        } else if constexpr (requires { kind.source; }) {
          visit(kind.source);
        }
      },
      operation);
}

Affine diagonal(LayerId source, const std::vector<double>& weights, std::vector<double> bias) {
  SparseMap map{.inputs = static_cast<Index>(weights.size())};
  for (Index i = 0; i < weights.size(); ++i) {
    map.add(i, weights[i]);
    map.end_row();
  }
  return {.terms = {{.source = source, .map = std::move(map)}}, .bias = std::move(bias)};
}

}  // namespace

std::vector<LayerId> sources_of(const Operation& operation) {
  std::vector<LayerId> sources;
  for_each_source(operation, [&](LayerId source) { sources.push_back(source); });
  return sources;
}

Network with_normalisation(Network network, const std::vector<double>& mean, const std::vector<double>& deviation) {
  const Index size = network.input_size();
  if (mean.size() != size || deviation.size() != size) throw InputError("mean and std must have one value per input");
  if (!std::ranges::all_of(mean, [](double m) { return std::isfinite(m); }) ||
      !std::ranges::all_of(deviation, [](double d) { return std::isfinite(d) && d > 0; })) {
    throw InputError("mean must be finite, and std finite and positive");
  }
  // The numbers stand for decimals, which a runtime rounds to float32 first: one more rounding each.
  constexpr double parse_error = 0x1p-51;
  Affine shift = diagonal(0, std::vector<double>(size, 1), std::vector<double>(size));
  shift.extra_roundings = 1;
  shift.bias_error.resize(size);
  std::vector<double> reciprocals(size);
  for (Index i = 0; i < size; ++i) {
    shift.bias[i] = -mean[i];
    shift.bias_error[i] = multiply_up(std::abs(mean[i]), parse_error);
    reciprocals[i] = 1 / deviation[i];
  }
  Affine scale = diagonal(1, reciprocals, std::vector<double>(size));
  scale.extra_roundings = 2;
  scale.weight_error = parse_error;

  for (Layer& layer : network.layers) for_each_source(layer.operation, [](LayerId& source) { source += 2; });
  network.runs_in_double = false;  // the normalisation may be in float32 whatever the model is
  network.output += 2;
  network.scores += 2;
  const Shape shape = network.layers.front().shape;
  network.layers.insert(network.layers.begin() + 1,
                        {{.name = "mean", .type = "Sub", .shape = shape, .size = size, .operation = std::move(shift)},
                         {.name = "std", .type = "Div", .shape = shape, .size = size, .operation = std::move(scale)}});
  return network;
}

}  // namespace polycert
