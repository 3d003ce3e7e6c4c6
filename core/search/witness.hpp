#pragma once

#include <optional>
#include <span>

#include "network/model.hpp"
#include "problem/query.hpp"
#include "search/report.hpp"

namespace polycert {

/// The model's outputs at one input, in the precision that it runs in.
struct Outputs {
  std::vector<double> real;
  std::vector<double> scores;
};

Outputs run_model(const Model& model, std::span<const float> input);

struct Witness {
  Counterexample counterexample;
  double depth = 0;       ///< How far inside the unsafe set it is.
  bool is_clear = false;  ///< Whether that is far beyond the rounding that float32 and float64 show.
};

/// Decides whether a point breaks a property. Nothing else may produce a counterexample.
class Judge {
 public:
  Judge(const Model& model, const Query& query, const UnsafeSet& unsafe)
      : model_(&model), query_(&query), unsafe_(&unsafe) {}

  /// Whether the model as it runs breaks the property there; the float64 evaluation may still disagree.
  [[nodiscard]] bool looks_broken(std::span<const float> input, const Outputs& outputs) const;
  /// A witness only if the point certainly breaks the property, in float32 and in float64.
  [[nodiscard]] std::optional<Witness> examine(const Region& region, const Point& point) const;

 private:
  [[nodiscard]] const std::vector<double>& judged(const Outputs& outputs) const {
    return query_->on_scores ? outputs.scores : outputs.real;
  }

  const Model* model_;
  const Query* query_;
  const UnsafeSet* unsafe_;
};

}  // namespace polycert
