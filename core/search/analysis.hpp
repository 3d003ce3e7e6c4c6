#pragma once

#include <memory>
#include <span>

#include "network/model.hpp"
#include "problem/query.hpp"
#include "search/options.hpp"
#include "search/report.hpp"

namespace polycert {

/// One query on one model, worked on in short steps.
///
/// The sequence of steps depends on the request alone. So a new analysis advanced to another's `work()`
/// has the same report, on any machine and thread count, however the calls were sliced.
class Analysis {
 public:
  /// Throws InputError if the query does not fit the model, or would not fit in memory.
  Analysis(std::shared_ptr<const Model> model, Query query, Options options);
  Analysis(const Analysis&) = delete;
  Analysis(Analysis&&) = delete;
  Analysis& operator=(const Analysis&) = delete;
  Analysis& operator=(Analysis&&) = delete;
  ~Analysis();

  /// Takes steps, each of milliseconds, until it is finished or `work()` has reached `total`.
  void advance(Work total);
  [[nodiscard]] bool finished() const;
  [[nodiscard]] Work work() const;
  /// The work that it took to bound every case once; infinite until then.
  [[nodiscard]] Work first_pass_work() const;
  [[nodiscard]] Report report() const;

  class Engine;

 private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace polycert
