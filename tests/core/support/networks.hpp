#pragma once

#include <memory>
#include <vector>

#include "problem/query.hpp"
#include "search/analysis.hpp"

namespace polycert::testing {

using Matrix = std::vector<std::vector<double>>;

/// Builds a network layer by layer. Each layer reads the one before, unless told otherwise.
class Sketch {
 public:
  explicit Sketch(Index inputs);

  Sketch& add(Index size, Operation operation);
  /// `weights[output][input]`; no bias means zeros.
  Sketch& dense(const Matrix& weights, std::vector<double> bias = {});
  Sketch& random_dense(Index outputs, Random& random);
  Sketch& apply(Activation function);
  Sketch& relu() { return apply({}); }

  [[nodiscard]] LayerId last() const { return static_cast<LayerId>(network_.layers.size() - 1); }
  [[nodiscard]] Index size(LayerId id) const { return network_.layers[id].size; }
  [[nodiscard]] Network& network() { return network_; }
  [[nodiscard]] std::shared_ptr<const Model> model() const { return std::make_shared<Model>(network_); }

 private:
  Network network_;
};

/// The worked example of the DeepPoly paper.
Sketch toy();

/// A seeded graph over every kind of operation, with branches that meet again.
Sketch random_graph(std::uint64_t seed);

/// Unsafe when output `index` is at most, or at least, `threshold`.
UnsafeSet at_most(double threshold, Index index = 0);
UnsafeSet at_least(double threshold, Index index = 0);

Query box_query(const Box& box, UnsafeSet unsafe);
Report analyse(const std::shared_ptr<const Model>& model, Query query, Options options, Work budget = 50'000);

}  // namespace polycert::testing
