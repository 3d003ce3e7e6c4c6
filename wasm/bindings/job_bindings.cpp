// Analyses and radius searches. The clock only cuts their fixed sequences of steps into slices.

#include <emscripten/emscripten.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <variant>

#include "findings.hpp"
#include "guard.hpp"
#include "numeric/pool.hpp"
#include "problem.hpp"
#include "search/analysis.hpp"
#include "search/radius.hpp"

namespace polycert::bindings {
namespace {

/// About half a millisecond.
constexpr Work work_between_looks = 8;

double now() { return emscripten_get_now() / 1000; }

struct Job {
  LoadedModel loaded;
  bool on_scores = false;
  bool detail = false;
  std::variant<std::shared_ptr<Analysis>, std::shared_ptr<RadiusSearch>> search;
  /// A search that has thrown may be half-way through a step, so it is never asked again.
  std::exception_ptr failure{};
};

struct Turn {
  Job* job = nullptr;
  Work budget = 0;
  bool is_glance = false;
  double seconds_allowed = 0;
  double seconds_used = 0;
};

val start_analysis(const LoadedModel& loaded, const val& problem, const val& settings) {
  const double start = now();
  Query query = read_query(loaded, problem);
  const double reading = is_local(problem) ? 0 : now() - start;
  const Options options = read_options(settings);
  const bool on_scores = query.on_scores;
  auto analysis = std::make_shared<Analysis>(loaded.model, std::move(query), options);
  return object({{"job", Job{loaded, on_scores, options.detail, std::move(analysis)}}, {"reading", reading}});
}

val start_radius(const LoadedModel& loaded, const val& problem, const val& settings) {
  LocalProblem local = read_local_problem(loaded, problem);
  const Options options = read_options(settings);
  const bool on_scores = local.label.has_value();
  auto search = std::make_shared<RadiusSearch>(loaded.model, std::move(local.input), std::move(local.region),
                                               local.unsafe, on_scores, options);
  return object({{"job", Job{loaded, on_scores, options.detail, std::move(search)}}, {"reading", 0}});
}

/// Half as much again as the first pass is enough for the attack to find most easy counterexamples.
Work glance_budget(const Job& job) {
  const auto* analysis = std::get_if<std::shared_ptr<Analysis>>(&job.search);
  return analysis != nullptr ? (1.5 * (*analysis)->first_pass_work()) + 10 : infinity;
}

void take(Turn& turn, double deadline) {
  if (turn.job->failure) return;
  const double start = now();
  const double end = std::min(deadline, start + turn.seconds_allowed);
  double time = start;
  const auto work = [&](const auto& search) {
    while (!search->finished() && search->work() < turn.budget && time < end) {
      search->advance(std::min(turn.budget, search->work() + work_between_looks));
      if (turn.is_glance) turn.budget = std::min(turn.budget, glance_budget(*turn.job));
      time = now();
    }
  };
  try {
    std::visit(work, turn.job->search);
  } catch (...) {
    turn.job->failure = std::current_exception();
  }
  // The whole allowance, exactly, once it has run out: a remainder below the clock's resolution would never be used.
  turn.seconds_used =
      time >= start + turn.seconds_allowed ? std::max(time - start, turn.seconds_allowed) : time - start;
}

val advance(const val& requests, double seconds) {
  std::vector<Turn> turns = read_list(requests, [](const val& turn) {
    return Turn{.job = &turn["job"].as<Job&>(),
                .budget = turn["budget"].as<Work>(),
                .is_glance = turn["glance"].as<bool>(),
                .seconds_allowed = turn["seconds"].as<double>()};
  });
  const double deadline = now() + seconds;
  parallel_for(turns.size(), [&](std::size_t i) { take(turns[i], deadline); });
  return list(turns, [](const Turn& turn) {
    if (turn.job->failure) return write_fault(turn.job->failure);
    const auto write_result = [&](const auto& search) {
      return object({{"finished", search->finished()},
                     {"work", search->work()},
                     {"budget", turn.budget},
                     {"seconds", turn.seconds_used}});
    };
    return std::visit(write_result, turn.job->search);
  });
}

val findings(const Job& job) {
  if (job.failure) std::rethrow_exception(job.failure);
  val result = write_findings(std::visit([](const auto& search) { return search->report(); }, job.search), job.loaded,
                              job.on_scores, job.detail);
  if (const auto* search = std::get_if<std::shared_ptr<RadiusSearch>>(&job.search)) {
    const Bracket bracket = (*search)->bracket();
    result.set("radius", object({{"certified", finite(bracket.certified)}, {"falsified", finite(bracket.falsified)}}));
  }
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(job) {
  const emscripten::class_<Job> handle("Job");
  expose<start_analysis>("startAnalysis");
  expose<start_radius>("startRadius");
  expose<advance>("advance");
  expose<findings>("findings");
}

}  // namespace polycert::bindings
