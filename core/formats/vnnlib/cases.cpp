#include "formats/vnnlib/cases.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <optional>
#include <ranges>
#include <string>
#include <unordered_map>
#include <utility>

#include "formats/vnnlib/find_member.hpp"
#include "formats/vnnlib/fingerprint.hpp"
#include "formats/vnnlib/narrow_box.hpp"
#include "formats/vnnlib/outline.hpp"
#include "formats/vnnlib/vnnlib_error.hpp"
#include "problem/box_region.hpp"

namespace polycert::vnnlib {
namespace {

constexpr std::size_t narrowing_effort = 2'000'000;

/// The tightest bounds on one input so far.
struct Ends {
  const Bound* lower = nullptr;
  const Bound* upper = nullptr;

  friend bool operator==(Ends, Ends) = default;
};

struct Fault {
  NodeId place = 0;  ///< Zero for the property as a whole.
  std::string message;
};

/// Walks through every way of making the choices, and undoes each option's bounds on the way back.
class CaseMaker {
 public:
  CaseMaker(const Syntax& syntax, const Declarations& declarations)
      : syntax_(&syntax), declarations_(&declarations), ends_(declarations.size(Role::input)), ranges_(ends_.size()) {}

  Cases make() {
    const Conjunction assertions = outline(*syntax_, *declarations_, pool_);
    if (assertions.contradiction != 0) fail({assertions.contradiction, "the region is empty: this is never true"});
    take(assertions);
    if (emptiness_ && drafts_.empty()) {
      const std::string where = assertions.choices.empty() ? ": " : " in every disjunct; in the first, ";
      fail({emptiness_->place, "the region is empty" + where + emptiness_->message});
    }
    if (!has_whole_box_ && !find_member(*syntax_, drafts_.front().region->box())) {
      fail({0,
            "the region is empty, or too thin to find a point in: no input was found that meets all of the "
            "constraints between inputs"});
    }

    Cases result;
    for (Draft& draft : drafts_) {
      result.cases.push_back({draft.region, pool_.unsafe_set(pool_.any_of_all(std::move(draft.alternatives)))});
      if (!draft.pins.empty()) result.pinned.push_back({draft.region, std::move(draft.pins)});
    }
    return result;
  }

 private:
  struct Draft {
    RegionPtr region;
    std::vector<Pin> pins;
    std::vector<std::vector<FormulaId>> alternatives;
  };

  void take(const Conjunction& conjunction) {
    const std::size_t changes = trail_.size();
    const std::size_t formulas = rest_.size();
    for (const Bound& bound : conjunction.bounds) tighten(bound);
    rest_.insert(rest_.end(), conjunction.rest.begin(), conjunction.rest.end());
    for (const Choice& choice : std::views::reverse(conjunction.choices)) pending_.push_back(&choice);

    if (pending_.empty()) {
      add_case(conjunction.source);
    } else {
      const Choice* const choice = pending_.back();
      pending_.pop_back();
      for (const Conjunction& option : *choice) take(option);
      pending_.push_back(choice);
    }

    pending_.resize(pending_.size() - conjunction.choices.size());
    rest_.resize(formulas);
    for (; trail_.size() > changes; trail_.pop_back()) *trail_.back().first = trail_.back().second;
  }

  void tighten(const Bound& bound) {
    const Bound*& end = bound.is_upper ? ends_[bound.input].upper : ends_[bound.input].lower;
    if (end != nullptr && !is_tighter(*syntax_, bound, *end)) return;
    trail_.emplace_back(&end, end);
    end = &bound;
  }

  [[gnu::noinline]] void add_case(NodeId source) {
    if (!has_room() || !apply_linear_constraints(source)) return;

    Box outer(ends_.size());
    Box inner(ends_.size());
    std::vector<Pin> pins;
    Fingerprint fingerprint;
    for (Index input = 0; input < ends_.size(); ++input) {
      const Range& range = usable_range(input, source);
      outer[input] = range.outer;
      inner[input] = range.inner;
      fingerprint.add(range.outer);
      fingerprint.add(range.inner);
      const Pin pin{input, ends_[input].lower->source, ends_[input].upper->source};
      if (!range.holds_float32 && pin.lower != Bound::implied && pin.upper != Bound::implied) pins.push_back(pin);
    }

    const auto [known, is_new] = by_fingerprint_.try_emplace(fingerprint.value, drafts_.size());
    if (is_new || drafts_[known->second].region->box() != outer) {
      known->second = drafts_.size();
      drafts_.push_back({std::make_shared<BoxRegion>(std::move(outer), inner), std::move(pins), {}});
    }
    drafts_[known->second].alternatives.push_back(rest_);
    has_whole_box_ |= std::ranges::all_of(rest_, [this](FormulaId id) { return pool_.leaves_inputs_free(id); });
  }

  /// Of an input with both ends. Most inputs keep theirs from one case to the next.
  const Range& range_of(Index input) {
    auto& [ends, range] = ranges_[input];
    if (ends != ends_[input]) {
      ends = ends_[input];
      range = range_between(*syntax_, *ends.lower, *ends.upper);
    }
    return range;
  }

  const Range& usable_range(Index input, NodeId source) {
    constexpr double largest = std::numeric_limits<float>::max();
    const auto [lower, upper] = ends_[input];
    if (lower == nullptr || upper == nullptr) {
      const std::string missing = lower == upper ? "bounds" : (lower == nullptr ? "lower bound" : "upper bound");
      fail({source, "the region is unbounded: " + name_of(input) + " has no " + missing +
                        (source == 0 ? "" : " in this disjunct") + "; give every input a lower and an upper bound"});
    }
    const Range& range = range_of(input);
    if (!range.outer.is_bounded() || range.outer.lower > largest || range.outer.upper < -largest) {
      fail({lower->source, "the bounds of " + name_of(input) + " are beyond the range of float32"});
    }
    return range;
  }

  bool has_room() {
    for (Index input = 0; input < ends_.size(); ++input) {
      const auto [lower, upper] = ends_[input];
      if (lower == nullptr || upper == nullptr || !range_of(input).is_empty) continue;
      if (!emptiness_) {
        emptiness_ = {std::max(lower->source, upper->source),
                      "no value of " + name_of(input) + " meets both its lower and its upper bound"};
      }
      return false;
    }
    return true;
  }

  /// Fills in missing bounds from the constraints between inputs. False if those leave no input.
  bool apply_linear_constraints(NodeId source) {
    std::vector<Constraint> rows;
    for (const FormulaId id : rest_) {
      const Constraint* const row = pool_.as_constraint(id);
      if (row != nullptr && row->outputs.empty()) rows.push_back(*row);
    }
    if (rows.empty()) return true;

    Box box;
    for (const auto [lower, upper] : ends_) {
      box.push_back(
          {lower != nullptr ? lower->value.lower : -infinity, upper != nullptr ? upper->value.upper : infinity});
    }
    if (!narrow_box(box, std::move(rows), effort_)) {
      if (!emptiness_) emptiness_ = {source, "the linear constraints between the inputs cannot all be met"};
      return false;
    }
    for (Index input = 0; input < ends_.size(); ++input) {
      if (ends_[input].lower == nullptr) imply(input, box[input].lower, false);
      if (ends_[input].upper == nullptr) imply(input, box[input].upper, true);
    }
    return has_room();
  }

  void imply(Index input, double limit, bool is_upper) {
    if (std::isinf(limit)) return;
    implied_.push_back({.value = Interval::point(limit), .input = input, .is_upper = is_upper});
    tighten(implied_.back());
  }

  [[nodiscard]] std::string name_of(Index input) const { return declarations_->spell({Role::input, input}); }

  [[noreturn]] void fail(const Fault& fault) const {
    if (fault.place == 0) throw VnnlibError(fault.message);
    fail_at(syntax_->text, syntax_->nodes[fault.place].offset, fault.message);
  }

  const Syntax* syntax_;
  const Declarations* declarations_;
  FormulaPool pool_;

  std::vector<Ends> ends_;
  std::vector<std::pair<const Bound**, const Bound*>> trail_;  ///< Each end that was replaced, and what it was.
  std::vector<FormulaId> rest_;
  std::vector<const Choice*> pending_;

  std::vector<std::pair<Ends, Range>> ranges_;
  std::deque<Bound> implied_;
  std::size_t effort_ = narrowing_effort;

  std::vector<Draft> drafts_;
  std::unordered_map<std::uint64_t, std::size_t> by_fingerprint_;
  bool has_whole_box_ = false;      ///< Whether the region holds all of some box, and so is not empty.
  std::optional<Fault> emptiness_;  ///< Why the first empty box was empty.
};

}  // namespace

Cases make_cases(const Syntax& syntax, const Declarations& declarations) {
  return CaseMaker(syntax, declarations).make();
}

}  // namespace polycert::vnnlib
