#include "support/runtime.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/overloaded.hpp"

namespace polycert::testing {
namespace {

using Values = std::vector<std::vector<float>>;
using Terms = std::vector<std::pair<float, float>>;

void add_terms(const SparseMap& map, const std::vector<float>& in, Index neuron, Terms& terms) {
  for (Index entry = map.row_starts[neuron]; entry < map.row_starts[neuron + 1]; ++entry) {
    terms.emplace_back(static_cast<float>(map.weights[entry]), in[map.columns[entry]]);
  }
}

void add_terms(const Stencil& stencil, const std::vector<float>& in, Index neuron, Terms& terms) {
  const Index position = neuron / stencil.output.position_stride() % stencil.output.positions;
  const Index channel = neuron / stencil.output.channel_stride() % stencil.output.channels;
  for (Index link = stencil.link_starts[position]; link < stencil.link_starts[position + 1]; ++link) {
    const auto [from, tap] = stencil.links[link];
    for (Index c = 0; c < stencil.input.channels; ++c) {
      terms.emplace_back(
          static_cast<float>(stencil.weights[(((c * stencil.taps) + tap) * stencil.output.channels) + channel]),
          in[(from * stencil.input.position_stride()) + (c * stencil.input.channel_stride())]);
    }
  }
}

float flushed(const Runtime& runtime, float x) {
  return runtime.flushes_to_zero && std::fpclassify(x) == FP_SUBNORMAL ? 0 : x;
}

float sum(const Runtime& runtime, const Affine& affine, const Values& values, Index neuron) {
  Terms terms;
  for (const Affine::Term& term : affine.terms) {
    std::visit([&](const auto& map) { add_terms(map, values[term.source], neuron, terms); }, term.map);
  }
  terms.emplace_back(static_cast<float>(affine.bias[neuron]), 1);
  if (runtime.order == Runtime::Order::backward) std::ranges::reverse(terms);
  if (runtime.order == Runtime::Order::ascending) {
    std::ranges::sort(terms, {}, [](auto term) { return term.first * term.second; });
  }
  float total = 0;
  for (const auto& term : terms) {
    const float weight = flushed(runtime, term.first);
    const float x = flushed(runtime, term.second);
    total = flushed(runtime,
                    runtime.fuses_multiply_add ? std::fma(weight, x, total) : flushed(runtime, weight * x) + total);
  }
  return total;
}

float share(const Softmax& softmax, const std::vector<float>& in, Index neuron) {
  const auto scores = std::span(in).subspan(neuron - (neuron % softmax.classes), softmax.classes);
  const float top = std::ranges::max(scores);
  float total = 0;
  for (const float score : scores) total += std::exp(score - top);
  return softmax.logarithm ? in[neuron] - top - std::log(total) : std::exp(in[neuron] - top) / total;
}

}  // namespace

Values Runtime::run(const Network& network, std::span<const float> input) const {
  Values values;
  for (const Layer& layer : network.layers) {
    std::vector<float> out(layer.size);
    for (Index i = 0; i < layer.size; ++i) {
      out[i] = std::visit(
          Overloaded{[&](const Input&) { return input[i]; },
                     [&](const Affine& affine) { return sum(*this, affine, values, i); },
                     [&](const Elementwise& f) { return static_cast<float>(f.function(i).value(values[f.source][i])); },
                     [&](const Product& product) {
                       return flushed(*this, values[product.left][i] * values[product.right][i]);
                     },
                     [&](const Maximum& maximum) {
                       const std::vector<float>& in = values[maximum.source];
                       return in[std::ranges::max(maximum.group(i), {}, [&](Index member) { return in[member]; })];
                     },
                     [&](const Softmax& softmax) { return share(softmax, values[softmax.source], i); }},
          layer.operation);
    }
    values.push_back(std::move(out));
  }
  return values;
}

}  // namespace polycert::testing
