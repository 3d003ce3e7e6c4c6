#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "problem/query.hpp"

namespace polycert::vnnlib {

using FormulaId = std::uint32_t;

/// Throws VnnlibError once a property has too many disjuncts or distinct formulas to keep in memory.
void require_room_for(std::size_t parts);

/// Formulas by number. Equal ones get the same number, which is how duplicates merge and cases share.
class FormulaPool {
 public:
  static constexpr FormulaId always = 0;
  static constexpr FormulaId never = 1;

  FormulaPool();

  FormulaId add(Constraint constraint);
  FormulaId all(std::vector<FormulaId> operands) { return combine(Formula::Kind::all, std::move(operands)); }
  FormulaId any(std::vector<FormulaId> operands) { return combine(Formula::Kind::any, std::move(operands)); }
  /// The "or" of several "and"s, with what they all have in common stated once.
  FormulaId any_of_all(std::vector<std::vector<FormulaId>> alternatives);

  /// Null unless the formula is a single constraint. It is valid until the next addition.
  [[nodiscard]] const Constraint* as_constraint(FormulaId id) const;
  /// How many nodes and terms it has when written out as a tree.
  [[nodiscard]] double size(FormulaId id) const { return entries_[id].size; }

  /// Whether some way of meeting it asks nothing of the inputs alone. `never` comes of a falsehood about outputs.
  [[nodiscard]] bool leaves_inputs_free(FormulaId id) const { return entries_[id].leaves_inputs_free; }

  /// Flattened, with its constraints numbered in order of appearance.
  std::shared_ptr<const UnsafeSet> unsafe_set(FormulaId id);

 private:
  struct Entry {
    Formula::Kind kind = Formula::Kind::constraint;
    Constraint constraint{};
    std::vector<FormulaId> operands{};
    double size = 1;
    bool leaves_inputs_free = true;
  };

  FormulaId combine(Formula::Kind kind, std::vector<FormulaId> operands);
  FormulaId intern(Entry entry);
  void flatten(FormulaId id, Formula::Kind kind, std::vector<FormulaId>& operands) const;
  Formula write_out(FormulaId id, UnsafeSet& set, std::unordered_map<FormulaId, Index>& numbers) const;

  std::vector<Entry> entries_;
  std::unordered_multimap<std::uint64_t, FormulaId> by_fingerprint_;
  std::unordered_map<FormulaId, std::shared_ptr<const UnsafeSet>> unsafe_sets_;
};

}  // namespace polycert::vnnlib
