#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "activations/activation.hpp"
#include "problem/region.hpp"
#include "search/options.hpp"

namespace polycert {

enum class Verdict : std::uint8_t { certified, falsified, unknown };

/// Why a verdict is unknown. The host, which owns the clock, knows why an analysis is `unfinished`.
enum class Reason : std::uint8_t { none, imprecise, rounding, unfinished, memory };

struct Counterexample {
  std::vector<float> input;
  std::vector<double> output;  ///< The model's real output, in float32 unless it runs in double.
  std::vector<std::pair<std::string, double>> parameters;
};

/// The first bounding pass at one layer of the network.
struct LayerReport {
  Box bounds;
  std::vector<Relaxation> relaxations;  ///< One per neuron of an Elementwise layer, else none.
  std::vector<Index> unstable;          ///< The neurons that are not linear on their input bounds.
};

/// A part of the region and what is known of it.
struct Cell {
  Index case_index = 0;
  Box ranges;  ///< Of the region's parameters if it has any, else of its inputs if they were split, else none.
  Verdict verdict = Verdict::unknown;
};

struct Report {
  Verdict verdict = Verdict::unknown;
  Reason reason = Reason::unfinished;
  /// A proved lower bound on how far the property is from failing; -infinity until there is one.
  double margin = -infinity;
  /// Encloses the outputs that the query is about, over all cases; empty until the first pass ends.
  Box bounds;
  /// The first case's proved lower bound on each constraint's violation, from the first pass.
  std::vector<double> margins;
  std::vector<double> prediction;  ///< The model's real output at the query's reference point.
  Index predicted_class = 0;
  std::optional<Counterexample> counterexample;

  Work work = 0;
  std::uint64_t subproblems = 0;
  double settled = 0;  ///< The share of the search that is done, from 0 to 1.

  Index cases = 1;
  std::vector<LayerReport> layers;    ///< Of the first case, one per layer of the network.
  std::vector<double> influence;      ///< Per input, the margin that its range costs the weakest constraint.
  std::vector<Parameter> parameters;  ///< The first region's.
  std::vector<Cell> partition;
};

}  // namespace polycert
