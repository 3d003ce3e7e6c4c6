#include "search/agenda.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "search/detail.hpp"

namespace polycert {
namespace {

/// How long a part is worked on before the agenda looks again.
constexpr Ticks turn_ticks = 2'000'000;
/// With fewer parts than this, threads share each part's rows rather than the parts.
constexpr std::size_t parts_worth_sharing = 6;
/// How many parts may hold a search's memory at once.
constexpr std::size_t most_searches = 8;
constexpr std::size_t most_cells = 50'000;

void mark_witness(const Counterexample& witness, std::vector<Cell>& cells) {
  const auto holds = [](Interval range, const auto& parameter) { return range.contains(parameter.second); };
  for (Cell& cell : cells) {
    const bool is_open = cell.verdict == Verdict::unknown && !cell.ranges.empty();
    if (is_open && std::ranges::equal(cell.ranges, witness.parameters, holds)) cell.verdict = Verdict::falsified;
  }
}

}  // namespace

template <class T>
Agenda<T>::Agenda(const Model& model, const Query& query, Options options)
    : request_{.model = &model,
               .query = &query,
               .options = options,
               .graph = model.graph<T>(),
               .top_class = TopClass::recognise(model.network(), query)},
      unbounded_cases_(query.cases.size()),
      maps_(options.maps_parameters && query.cases.size() == 1 && !query.cases.front().region->parameters().empty()) {
  for (Index index = 0; index < query.cases.size(); ++index) {
    const typename Part<T>::Place place{.case_index = index,
                                        .share = 1 / static_cast<double>(query.cases.size()),
                                        .keeps_pass = index == 0 && options.detail};
    const auto& [region, unsafe] = query.cases[index];
    queues_[0].push_back(std::make_unique<Part<T>>(Task<T>{&request_, region, unsafe, nullptr}, place, -infinity));
  }
  request_.reference = query.reference.empty() ? query.cases.front().region->centre().input : query.reference;
}

template <class T>
bool Agenda<T>::is_finished() const {
  // The bounding methods report a margin over all cases, so only the search stops at a witness.
  if (closed_.witness && request_.options.method == Method::complete) return !maps_ || queues_[0].empty();
  return std::ranges::all_of(queues_, &Queue::empty);
}

template <class T>
void Agenda<T>::step() {
  if (!std::exchange(has_begun_, true)) request_.prediction = run_model(*request_.model, request_.reference);
  // Choices of pixels may never all be bounded, so one whose bounds have failed is attacked at once.
  const bool has_failed_choice = !queues_[1].empty() && queues_[1].front()->is_choice();
  const auto queue =
      std::find_if_not(queues_.begin() + (has_failed_choice ? 1 : 0), queues_.end(), std::mem_fn(&Queue::empty));
  work_on(*queue, static_cast<Stage>(queue - queues_.begin()));
}

template <class T>
void Agenda<T>::work_on(Queue& queue, Stage stage) {
  double& cost = part_cost_[static_cast<std::size_t>(stage)];
  std::size_t count = queue.size() < parts_worth_sharing ? 1 : std::min(queue.size(), tasks_per_step(cost));
  if (stage == Stage::searching) count = std::min(count, most_searches);
  const Ticks before = ticks_spent();
  parallel_for(count, [&](std::size_t k) {
    Part<T>& part = *queue[k];
    for (const Ticks end = ticks_spent() + turn_ticks; part.stage() == stage && ticks_spent() < end;) part.step();
  });
  cost = static_cast<double>(ticks_spent() - before) / static_cast<double>(count);

  std::vector<std::unique_ptr<Part<T>>> turn(
      std::make_move_iterator(queue.begin()),
      std::make_move_iterator(queue.begin() + static_cast<std::ptrdiff_t>(count)));
  queue.erase(queue.begin(), queue.begin() + static_cast<std::ptrdiff_t>(count));
  for (auto& part : turn) {
    if (part->stage() != stage) {
      if (stage == Stage::bounding && part->place().is_whole_case) record_first_pass(*part);
      file(std::exchange(part, nullptr));
    }
  }
  // Searches take turns, since any one of them may hold the witness. Other stages just carry on.
  std::erase(turn, nullptr);
  const std::size_t ahead = stage == Stage::searching ? std::min(queue.size(), most_searches - turn.size()) : 0;
  queue.insert(queue.begin() + static_cast<std::ptrdiff_t>(ahead), std::make_move_iterator(turn.begin()),
               std::make_move_iterator(turn.end()));
}

template <class T>
void Agenda<T>::record_first_pass(const Part<T>& part) {
  --unbounded_cases_;
  has_outputs_ &= !part.outputs().empty();
  if (outputs_.empty()) outputs_ = part.outputs();
  for (std::size_t i = 0; i < part.outputs().size(); ++i) outputs_[i] = hull(outputs_[i], part.outputs()[i]);
  if (part.place().case_index > 0) return;
  first_case_.margins = part.violations();
  if (part.kept_pass() == nullptr) return;
  const Uncounted detail_is_free;
  describe_pass(*part.kept_pass(), part.task().goal->unsafe(), part.violations(), first_case_);
}

template <class T>
void Agenda<T>::file(std::unique_ptr<Part<T>> part) {
  if (part->stage() != Stage::done) {
    queues_[static_cast<std::size_t>(part->stage())].push_back(std::move(part));
    return;
  }
  const Standing& standing = part->standing();
  closed_.subproblems += standing.subproblems;
  closed_.offer(standing.witness);
  auto children = part->take_children();
  if (!children.empty() && (!closed_.witness || part->is_worth_mapping())) {
    // A parameter's range is settled evenly, for its map. Other parts are many, so they go depth first.
    const auto place = part->task().region->parameters().empty() ? queues_[0].begin() : queues_[0].end();
    queues_[0].insert(place, std::make_move_iterator(children.begin()), std::make_move_iterator(children.end()));
    return;
  }
  closed_.margin = std::min(closed_.margin, standing.margin);
  closed_.settled += part->place().share * (standing.margin > 0 ? 1 : standing.settled);
  closed_.gave_up = std::max(closed_.gave_up, standing.margin > 0 ? Reason::none : standing.gave_up);
  if (request_.options.detail && (cells_.size() < most_cells || standing.witness)) {
    std::ranges::move(part->partition(), std::back_inserter(cells_));
  }
}

template <class T>
Report Agenda<T>::report() const {
  Report report = first_case_;
  Standing all = closed_;
  report.cases = static_cast<Index>(request_.query->cases.size());
  report.partition = cells_;
  for (const Queue& queue : queues_) {
    for (const auto& part : queue) {
      all.margin = std::min(all.margin, part->standing().margin);
      all.settled += part->place().share * part->standing().settled;
      all.subproblems += part->standing().subproblems;
      if (request_.options.detail) std::ranges::move(part->partition(), std::back_inserter(report.partition));
    }
  }
  report.margin = all.margin;
  if (const auto& top_class = request_.top_class) {
    report.margin = top_class->margin_of_outputs(report.margin);
    // While another class may be far ahead, a lead over one rival may be lost to saturation or rounding.
    for (double& margin : report.margins) {
      margin = top_class->margin_of_outputs(all.margin > 0 ? margin : std::min(margin, 0.0) + (all.margin * 0x1p-20));
    }
  }
  report.settled = std::min(all.settled, 1.0);
  report.subproblems = all.subproblems;
  if (unbounded_cases_ == 0 && has_outputs_) report.bounds = outputs_;
  report.prediction = request_.prediction.real;
  const std::vector<double>& scores = request_.prediction.scores;
  report.predicted_class = static_cast<Index>(std::ranges::max_element(scores) - scores.begin());
  report.parameters = request_.query->cases.front().region->parameters();
  if (all.witness) {
    report.verdict = Verdict::falsified;
    report.reason = Reason::none;
    report.counterexample = all.witness->counterexample;
    report.margin = std::min(report.margin, 0.0);
    mark_witness(*report.counterexample, report.partition);
  } else if (is_finished() && report.margin > 0) {
    report.verdict = Verdict::certified;
    report.reason = Reason::none;
    report.settled = 1;
  } else if (is_finished()) {
    report.reason = std::max(all.gave_up, Reason::imprecise);
  } else {
    report.margin = std::min(report.margin, 0.0);
  }
  return report;
}

template class Agenda<float>;
template class Agenda<double>;

}  // namespace polycert
