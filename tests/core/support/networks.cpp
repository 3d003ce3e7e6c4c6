#include "support/networks.hpp"

#include <array>
#include <utility>

#include "problem/box_region.hpp"

namespace polycert::testing {
namespace {

double random_weight(Random& random) { return static_cast<float>(random.uniform(-1, 1)); }

std::vector<double> random_weights(std::size_t count, Random& random) {
  std::vector<double> weights(count);
  for (double& weight : weights) weight = random_weight(random);
  return weights;
}

SparseMap random_sparse(Index inputs, Index outputs, Random& random, bool only_moves) {
  SparseMap map{.inputs = inputs};
  for (Index row = 0; row < outputs; ++row) {
    for (Index terms = only_moves ? 1 : random.below(4); terms > 0; --terms) {
      const Index column = random.below(inputs);
      map.add(column, only_moves ? 1 : random_weight(random));
    }
    map.end_row();
  }
  return map;
}

/// A padded one-dimensional convolution, three cells wide, over two channels.
Stencil random_convolution(Index inputs, Random& random) {
  Stencil stencil{.input = {.positions = inputs / 2, .channels = 2}, .taps = 3, .link_starts = {0}, .links = {}};
  stencil.input.channels_last = random.below(2) == 0;
  stencil.output = {.positions = inputs / 2, .channels = 1 + random.below(5), .channels_last = random.below(2) == 0};
  for (Index position = 0; position < inputs / 2; ++position) {
    for (Index tap = 0; tap < 3; ++tap) {
      if (position + tap >= 1 && position + tap <= inputs / 2) stencil.links.push_back({position + tap - 1, tap});
    }
    stencil.link_starts.push_back(static_cast<Index>(stencil.links.size()));
  }
  stencil.weights = random_weights(std::size_t{6} * stencil.output.channels, random);
  return stencil;
}

void add_random_affine(Sketch& sketch, Random& random) {
  const LayerId source = sketch.last();
  const Index inputs = sketch.size(source);
  const Index size = 2 + random.below(30);
  const Index kind = random.below(4);
  if (kind == 0 && inputs % 2 == 0 && inputs <= 40) {
    Stencil stencil = random_convolution(inputs, random);
    const Index outputs = stencil.output.size();
    sketch.add(outputs, Affine{.terms = {{source, std::move(stencil)}}, .bias = random_weights(outputs, random)});
  } else if (kind == 1) {
    Affine sum{.bias = random_weights(size, random)};
    for (const LayerId from : {source, random.below(source + 1)}) {
      sum.terms.push_back({from, random_sparse(sketch.size(from), size, random, false)});
    }
    sketch.add(size, std::move(sum));
  } else {
    sketch.random_dense(size, random);
  }
}

void add_random_bend(Sketch& sketch, Random& random) {
  using enum Activation::Kind;
  constexpr std::array<Activation, 9> functions{
      {{relu}, {relu}, {relu}, {leaky_relu, 1.5}, {clip, -0.5, 1}, {abs}, {sigmoid}, {tanh}, {sin}}};
  const LayerId source = sketch.last();
  const Index size = sketch.size(source);
  switch (random.below(10)) {
    case 0:
      sketch.add(size, Affine{.terms = {{source, random_sparse(size, size, random, true)}},
                              .bias = std::vector<double>(size)});
      sketch.apply({tanh}).add(size, Product{.left = source, .right = source + 2});
      break;
    case 1: {
      Maximum maximum{.source = source};
      for (Index group = 0; group < size; ++group) {
        for (Index count = 1 + random.below(4); count > 0; --count) maximum.members.push_back(random.below(size));
        maximum.group_starts.push_back(static_cast<Index>(maximum.members.size()));
      }
      sketch.add(size, std::move(maximum));
      break;
    }
    case 2:
      sketch.add(size, Softmax{.source = source, .classes = size, .logarithm = random.below(2) == 0});
      break;
    default:
      sketch.apply(functions.at(random.below(functions.size())));
  }
}

UnsafeSet threshold_on(Index index, double sign, double threshold) {
  return {
      .constraints = {{.outputs = {{index, Interval::point(sign)}}, .constant = Interval::point(-sign * threshold)}},
      .formula = {.kind = Formula::Kind::constraint}};
}

}  // namespace

Sketch::Sketch(Index inputs) { add(inputs, Input{}); }

Sketch& Sketch::add(Index size, Operation operation) {
  network_.layers.push_back({.shape = {size}, .size = size, .operation = std::move(operation)});
  network_.output = network_.scores = last();
  return *this;
}

Sketch& Sketch::dense(const Matrix& weights, std::vector<double> bias) {
  const auto outputs = static_cast<Index>(weights.size());
  Stencil stencil{.input = {.channels = size(last())}, .output = {.channels = outputs}};
  for (Index in = 0; in < size(last()); ++in) {
    for (const std::vector<double>& row : weights) stencil.weights.push_back(row[in]);
  }
  bias.resize(outputs);
  return add(outputs, Affine{.terms = {{last(), std::move(stencil)}}, .bias = std::move(bias)});
}

Sketch& Sketch::random_dense(Index outputs, Random& random) {
  Matrix weights(outputs);
  for (std::vector<double>& row : weights) row = random_weights(size(last()), random);
  return dense(weights, random_weights(outputs, random));
}

Sketch& Sketch::apply(Activation function) {
  return add(size(last()), Elementwise{.source = last(), .functions = {function}});
}

Sketch toy() {
  return Sketch(2).dense({{1, 1}, {1, -1}}).relu().dense({{1, 1}, {1, -1}}).relu().dense({{1, 1}, {0, 1}}, {1, 0});
}

Sketch random_graph(std::uint64_t seed) {
  Random random(seed);
  Sketch sketch(2 * (1 + random.below(15)));
  for (Index depth = 1 + random.below(4); depth > 0; --depth) {
    add_random_affine(sketch, random);
    if (random.below(4) == 0) add_random_affine(sketch, random);
    add_random_bend(sketch, random);
  }
  return sketch.random_dense(3, random);
}

UnsafeSet at_most(double threshold, Index index) { return threshold_on(index, 1, threshold); }
UnsafeSet at_least(double threshold, Index index) { return threshold_on(index, -1, threshold); }

Query box_query(const Box& box, UnsafeSet unsafe) {
  return {.cases = {{std::make_shared<BoxRegion>(box, box), std::make_shared<UnsafeSet>(std::move(unsafe))}}};
}

Report analyse(const std::shared_ptr<const Model>& model, Query query, Options options, Work budget) {
  Analysis analysis(model, std::move(query), options);
  analysis.advance(budget);
  return analysis.report();
}

}  // namespace polycert::testing
