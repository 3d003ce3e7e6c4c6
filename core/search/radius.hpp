#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "problem/local_region.hpp"
#include "search/analysis.hpp"

namespace polycert {

/// The largest size certified and the smallest falsified so far, in the sense of `sizes_of`.
struct Bracket {
  std::optional<double> certified;
  std::optional<double> falsified;
};

/// How far a region can grow before the property breaks. Like Analysis, it is worked on in short steps
/// whose sequence depends on the request alone.
///
/// It bisects with probes on a budget. Sizes that a probe leaves undecided form a band, which is approached
/// from both sides; then the budget grows and the band is tried again. So no hard size stalls the search.
class RadiusSearch {
 public:
  /// Throws InputError if the region is not valid or does not fit the model.
  RadiusSearch(std::shared_ptr<const Model> model, LocalInput input, RegionSpec spec,
               std::shared_ptr<const UnsafeSet> unsafe, bool on_scores, Options options);

  /// Takes steps until it is finished or `work()` has reached `total`.
  void advance(Work total);
  /// Whether the bracket is as narrow as the method can make it, or within a thousandth.
  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] Work work() const;
  [[nodiscard]] Bracket bracket() const { return bracket_; }
  /// The report of the largest certified size, with the counterexample of the smallest falsified one and
  /// the work of all probes. While no size is certified, it is the report of size zero.
  [[nodiscard]] Report report() const;

 private:
  struct Undecided {
    double size = 0;
    bool for_good = false;  ///< More work would not decide it.
  };

  void start_probe();
  void end_probe();
  [[nodiscard]] std::optional<double> next_size() const;
  [[nodiscard]] std::optional<double> between(double lower, double upper, double close_enough) const;
  [[nodiscard]] std::optional<double> above(double size, double close_enough) const;

  std::shared_ptr<const Model> model_;
  LocalInput input_;
  RegionSpec spec_;
  std::shared_ptr<const UnsafeSet> unsafe_;
  bool on_scores_;
  Options options_;
  Sizes sizes_;

  std::unique_ptr<Analysis> probe_;
  double size_ = 0;  ///< Of the current probe, or else of the next.
  Work budget_;      ///< For each probe.
  Work spent_ = 0;   ///< By the probes that have ended.
  std::uint64_t subproblems_ = 0;
  std::vector<Undecided> band_;  ///< Ascending, and within the bracket.
  Bracket bracket_;
  std::optional<Report> best_;
  std::optional<Counterexample> counterexample_;
  bool finished_ = false;
};

}  // namespace polycert
