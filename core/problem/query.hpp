#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "problem/region.hpp"

namespace polycert {

/// Holds when Σ inputs + Σ outputs + constant <= 0. That sum is its violation. The intervals enclose
/// numbers that were written as decimals.
struct Constraint {
  struct Term {
    Index variable = 0;
    Interval coefficient;
  };

  std::vector<Term> inputs;   ///< No variable twice.
  std::vector<Term> outputs;  ///< No variable twice.
  Interval constant;
  bool strict = false;  ///< Holds only below zero.
};

/// A tree of "and" and "or" over numbered constraints. An empty `all` is true; an empty `any` is false.
struct Formula {
  enum class Kind : std::uint8_t { constraint, all, any };

  Kind kind = Kind::all;
  Index constraint = 0;
  std::vector<Formula> children{};
};

/// The inputs and outputs that must not occur.
struct UnsafeSet {
  std::vector<Constraint> constraints;
  Formula formula;
};

/// The property is broken if some member of `region`, with its output, lies in `unsafe`.
struct Case {
  RegionPtr region;
  std::shared_ptr<const UnsafeSet> unsafe;
};

/// What an analysis is asked: that none of the cases is broken.
struct Query {
  std::vector<Case> cases;
  /// Whether "outputs" are the network's scores, from before a final Softmax, LogSoftmax or Sigmoid.
  bool on_scores = false;
  /// Where the plain prediction is made. Empty means the first region's centre.
  std::vector<float> reference{};
  /// If set, a witness must pass this too: the property as it was written, before it became cases.
  std::function<bool(std::span<const float> input, std::span<const double> output)> confirms{};
};

}  // namespace polycert
