#include "formats/vnnlib/formula_pool.hpp"

#include <algorithm>
#include <functional>
#include <unordered_set>
#include <utility>

#include "formats/vnnlib/fingerprint.hpp"
#include "formats/vnnlib/vnnlib_error.hpp"

namespace polycert::vnnlib {
namespace {

bool same(const Constraint& a, const Constraint& b) {
  const auto same_term = [](const Constraint::Term& x, const Constraint::Term& y) {
    return x.variable == y.variable && x.coefficient == y.coefficient;
  };
  return a.constant == b.constant && a.strict == b.strict && std::ranges::equal(a.inputs, b.inputs, same_term) &&
         std::ranges::equal(a.outputs, b.outputs, same_term);
}

/// Keeps the first of each, in order.
void drop_repeats(std::vector<FormulaId>& ids) {
  // Formulas that are all new arrive in ascending order.
  if (std::ranges::adjacent_find(ids, std::greater_equal{}) == ids.end()) return;
  std::unordered_set<FormulaId> seen;
  std::erase_if(ids, [&seen](FormulaId id) { return !seen.insert(id).second; });
}

}  // namespace

void require_room_for(std::size_t parts) {
  constexpr std::size_t max_parts = 2'000'000;
  if (parts <= max_parts) return;
  throw VnnlibError(
      "a property may have at most 2 million disjuncts, and as many constraints other than bounds on inputs; "
      "split it into several files");
}

FormulaPool::FormulaPool() : entries_{{.kind = Formula::Kind::all}, {.kind = Formula::Kind::any}} {}

FormulaId FormulaPool::intern(Entry entry) {
  Fingerprint fingerprint;
  fingerprint.add(std::to_underlying(entry.kind));
  fingerprint.add(entry.constraint.constant);
  for (const auto* terms : {&entry.constraint.inputs, &entry.constraint.outputs}) {
    fingerprint.add(terms->size());
    for (const Constraint::Term& term : *terms) {
      fingerprint.add(term.variable);
      fingerprint.add(term.coefficient);
    }
    entry.size += static_cast<double>(terms->size());
  }
  for (const FormulaId operand : entry.operands) {
    fingerprint.add(operand);
    entry.size += size(operand);
  }
  const auto is_free = [this](FormulaId id) { return leaves_inputs_free(id); };
  entry.leaves_inputs_free = entry.kind == Formula::Kind::all
                                 ? std::ranges::all_of(entry.operands, is_free)
                                 : std::ranges::any_of(entry.operands, is_free) || !entry.constraint.outputs.empty();

  for (auto [match, end] = by_fingerprint_.equal_range(fingerprint.value); match != end; ++match) {
    const Entry& known = entries_[match->second];
    if (known.kind == entry.kind && known.operands == entry.operands && same(known.constraint, entry.constraint)) {
      return match->second;
    }
  }
  const auto id = static_cast<FormulaId>(entries_.size());
  require_room_for(id);
  entries_.push_back(std::move(entry));
  by_fingerprint_.emplace(fingerprint.value, id);
  return id;
}

FormulaId FormulaPool::add(Constraint constraint) { return intern({.constraint = std::move(constraint)}); }

FormulaId FormulaPool::combine(Formula::Kind kind, std::vector<FormulaId> operands) {
  const FormulaId neutral = kind == Formula::Kind::all ? always : never;
  const FormulaId decisive = kind == Formula::Kind::all ? never : always;
  if (std::ranges::contains(operands, decisive)) return decisive;
  std::erase(operands, neutral);
  drop_repeats(operands);
  if (operands.size() <= 1) return operands.empty() ? neutral : operands.front();
  return intern({.kind = kind, .operands = std::move(operands)});
}

FormulaId FormulaPool::any_of_all(std::vector<std::vector<FormulaId>> alternatives) {
  if (alternatives.empty()) return never;
  if (alternatives.size() == 1) return all(std::move(alternatives.front()));

  std::unordered_map<FormulaId, std::size_t> uses;
  for (std::vector<FormulaId>& alternative : alternatives) {
    drop_repeats(alternative);
    for (const FormulaId id : alternative) ++uses[id];
  }
  const auto is_common = [&](FormulaId id) { return uses[id] == alternatives.size(); };
  std::vector<FormulaId> common = alternatives.front();
  std::erase_if(common, std::not_fn(is_common));

  std::vector<FormulaId> remainders;
  for (std::vector<FormulaId>& alternative : alternatives) {
    std::erase_if(alternative, is_common);
    remainders.push_back(all(std::move(alternative)));
  }
  common.push_back(any(std::move(remainders)));
  return all(std::move(common));
}

const Constraint* FormulaPool::as_constraint(FormulaId id) const {
  return entries_[id].kind == Formula::Kind::constraint ? &entries_[id].constraint : nullptr;
}

void FormulaPool::flatten(FormulaId id, Formula::Kind kind, std::vector<FormulaId>& operands) const {
  if (entries_[id].kind != kind) {
    operands.push_back(id);
    return;
  }
  for (const FormulaId operand : entries_[id].operands) flatten(operand, kind, operands);
}

Formula FormulaPool::write_out(FormulaId id, UnsafeSet& set, std::unordered_map<FormulaId, Index>& numbers) const {
  Formula formula{.kind = entries_[id].kind};
  if (formula.kind == Formula::Kind::constraint) {
    const auto [numbered, is_new] = numbers.emplace(id, static_cast<Index>(set.constraints.size()));
    if (is_new) set.constraints.push_back(entries_[id].constraint);
    formula.constraint = numbered->second;
    return formula;
  }
  std::vector<FormulaId> operands;
  flatten(id, formula.kind, operands);
  drop_repeats(operands);
  formula.children.reserve(operands.size());
  for (const FormulaId operand : operands) formula.children.push_back(write_out(operand, set, numbers));
  return formula;
}

std::shared_ptr<const UnsafeSet> FormulaPool::unsafe_set(FormulaId id) {
  std::shared_ptr<const UnsafeSet>& shared = unsafe_sets_[id];
  if (!shared) {
    auto set = std::make_shared<UnsafeSet>();
    std::unordered_map<FormulaId, Index> numbers;
    set->formula = write_out(id, *set, numbers);
    shared = std::move(set);
  }
  return shared;
}

}  // namespace polycert::vnnlib
