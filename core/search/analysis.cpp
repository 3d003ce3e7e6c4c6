#include "search/analysis.hpp"

#include <algorithm>
#include <new>
#include <string>
#include <utility>
#include <variant>

#include "numeric/input_error.hpp"
#include "search/agenda.hpp"

namespace polycert {
namespace {

constexpr double ticks_per_unit = 200'000;

/// Bounds, relaxations and a few panels per neuron, for two threads, in float64.
constexpr double bytes_per_neuron = 300;
constexpr double most_bytes = 2e9;

void check_fit(const Network& network, const Query& query) {
  if (query.cases.empty()) throw InputError("the region is empty");
  const Index outputs = network.layers[query.on_scores ? network.scores : network.output].size;
  const auto names_at_most = [](const std::vector<Constraint::Term>& terms, Index count) {
    return std::ranges::all_of(terms, [count](const Constraint::Term& term) { return term.variable < count; });
  };
  const UnsafeSet* checked = nullptr;
  for (const auto& [region, unsafe] : query.cases) {
    if (std::exchange(checked, unsafe.get()) == unsafe.get()) continue;
    for (const Constraint& constraint : unsafe->constraints) {
      if (!names_at_most(constraint.inputs, network.input_size()) || !names_at_most(constraint.outputs, outputs)) {
        throw InputError("the property names an input or output that the model does not have");
      }
    }
  }
  if (const std::size_t size = query.cases.front().region->box().size(); size != network.input_size()) {
    throw InputError("the region has " + std::to_string(size) + " inputs, but the model takes " +
                     std::to_string(network.input_size()));
  }
  double neurons = 0;
  for (const Layer& layer : network.layers) neurons += layer.size;
  if (const double bytes = neurons * bytes_per_neuron; bytes > most_bytes) {
    throw InputError("analysing this model would take about " + std::to_string(static_cast<long long>(bytes / 1e6)) +
                     " MB, over the limit of 2,000 MB; use a model with fewer neurons");
  }
}

}  // namespace

class Analysis::Engine {
 public:
  Engine(std::shared_ptr<const Model> model, Query query, Options options)
      : model_(std::move(model)), query_(std::move(query)) {
    check_fit(model_->network(), query_);
    if (needs_double(model_->network(), options)) {
      agenda_.emplace<1>(std::make_unique<Agenda<double>>(*model_, query_, options));
    } else {
      agenda_.emplace<0>(std::make_unique<Agenda<float>>(*model_, query_, options));
    }
  }

  void advance(Work total) {
    const Ticks before = ticks_spent();
    const Ticks earlier = ticks_;
    try {
      while (!finished() && work() < total) {
        std::visit([](auto& agenda) { agenda->step(); }, agenda_);
        ticks_ = earlier + (ticks_spent() - before);
        if (std::visit([](const auto& agenda) { return agenda->has_bounded_every_case(); }, agenda_)) {
          first_pass_work_ = std::min(first_pass_work_, work());
        }
      }
    } catch (const std::bad_alloc&) {
      abandon(Reason::memory);
    } catch (...) {
      abandon(Reason::imprecise);
      throw;
    }
  }

  [[nodiscard]] bool finished() const {
    return failure_ || std::visit([](const auto& agenda) { return agenda->is_finished(); }, agenda_);
  }
  [[nodiscard]] Work work() const { return static_cast<double>(ticks_) / ticks_per_unit; }
  [[nodiscard]] Work first_pass_work() const { return first_pass_work_; }

  [[nodiscard]] Report report() const {
    Report report = failure_ ? Report{.reason = *failure_}
                             : std::visit([](const auto& agenda) { return agenda->report(); }, agenda_);
    report.work = work();
    return report;
  }

 private:
  /// A step that was cut short may have lost subproblems, so nothing of it can be trusted.
  void abandon(Reason reason) {
    agenda_ = {};
    failure_ = reason;
  }

  std::shared_ptr<const Model> model_;
  Query query_;
  std::variant<std::unique_ptr<Agenda<float>>, std::unique_ptr<Agenda<double>>> agenda_;
  Ticks ticks_ = 0;
  Work first_pass_work_ = infinity;
  std::optional<Reason> failure_;
};

Analysis::Analysis(std::shared_ptr<const Model> model, Query query, Options options)
    : engine_(std::make_unique<Engine>(std::move(model), std::move(query), options)) {}
Analysis::~Analysis() = default;

void Analysis::advance(Work total) { engine_->advance(total); }
bool Analysis::finished() const { return engine_->finished(); }
Work Analysis::work() const { return engine_->work(); }
Work Analysis::first_pass_work() const { return engine_->first_pass_work(); }
Report Analysis::report() const { return engine_->report(); }

}  // namespace polycert
