#include "formats/vnnlib/narrow_box.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "formats/vnnlib/linear.hpp"

namespace polycert::vnnlib {
namespace {

constexpr std::size_t max_rows = 600;
constexpr int max_sweeps = 8;

/// No term of a row can exceed what the least values of the others leave it.
bool narrow_by(const Constraint& row, Box& box) {
  const auto least_of = [&box](const Constraint::Term& term) {
    const Interval range = box[term.variable];
    const Interval end = Interval::point(term.coefficient.lower > 0 ? range.lower : range.upper);
    const bool has_sign = !term.coefficient.contains(0);
    return times(term.coefficient, has_sign && end.is_bounded() ? end : range).lower;
  };
  double finite_sum = row.constant.lower;
  std::size_t unbounded = 0;
  for (const Constraint::Term& term : row.inputs) {
    const double least = least_of(term);
    if (least > -infinity) {
      finite_sum = add_down(finite_sum, least);
    } else {
      ++unbounded;
    }
  }
  if (unbounded == 0 && (finite_sum > 0 || (finite_sum == 0 && row.strict))) return false;

  for (const Constraint::Term& term : row.inputs) {
    const double least = least_of(term);
    if (unbounded > (least > -infinity ? 0 : 1) || term.coefficient.contains(0)) continue;
    const double room = least > -infinity ? add_up(least, -finite_sum) : -finite_sum;
    if (!std::isfinite(room)) continue;
    const Interval limit = over(Interval::point(room), term.coefficient);
    Interval& range = box[term.variable];
    range = intersect(range,
                      term.coefficient.lower > 0 ? Interval{-infinity, limit.upper} : Interval{limit.lower, infinity});
    if (range.lower > range.upper) return false;
  }
  return true;
}

Interval coefficient_of(const Constraint& row, Index input) {
  const auto term = std::ranges::lower_bound(row.inputs, input, {}, &Constraint::Term::variable);
  return term != row.inputs.end() && term->variable == input ? term->coefficient : Interval::point(0);
}

/// A sum of the two rows, with positive weights, in which `input` cancels but for rounding.
Constraint cancel(const Constraint& rising, const Constraint& falling, Index input) {
  const double rise = coefficient_of(rising, input).middle();
  const double fall = -coefficient_of(falling, input).middle();
  Constraint sum;
  sum.strict = rising.strict || falling.strict;
  for (const auto& [row, weight] : {std::pair(&rising, fall), std::pair(&falling, rise)}) {
    const Interval factor = Interval::point(rise == fall ? 1 : weight);
    for (const auto& term : row->inputs) sum.inputs.push_back({term.variable, times(factor, term.coefficient)});
    sum.constant = sum.constant + times(factor, row->constant);
  }
  collect_terms(sum.inputs);
  return sum;
}

bool is_finite(const Constraint& row) {
  return row.constant.is_bounded() &&
         std::ranges::all_of(row.inputs, &Interval::is_bounded, &Constraint::Term::coefficient);
}

/// Fourier and Motzkin's elimination, keeping every row that it derives. It finds what no single row
/// shows, such as the bounds of a diamond, or that x < y, y < z and z < x.
void add_consequences(std::vector<Constraint>& rows, std::size_t& effort) {
  if (rows.size() >= max_rows || effort == 0) return;
  std::set<Index> inputs;
  std::vector<std::size_t> live;
  for (const Constraint& row : rows) {
    live.push_back(live.size());
    for (const Constraint::Term& term : row.inputs) inputs.insert(term.variable);
  }
  for (const Index input : inputs) {
    std::vector<std::size_t> rising;
    std::vector<std::size_t> falling;
    effort -= std::min(effort, live.size());
    std::erase_if(live, [&](std::size_t k) {
      const Interval coefficient = coefficient_of(rows[k], input);
      if (coefficient.contains(0)) return false;
      (coefficient.lower > 0 ? rising : falling).push_back(k);
      return true;
    });
    for (const std::size_t i : rising) {
      for (const std::size_t j : falling) {
        if (rows.size() == max_rows || effort == 0) return;
        effort -= std::min(effort, rows[i].inputs.size() + rows[j].inputs.size());
        Constraint sum = cancel(rows[i], rows[j], input);
        if (!is_finite(sum)) continue;
        live.push_back(rows.size());
        rows.push_back(std::move(sum));
      }
    }
  }
}

}  // namespace

bool narrow_box(Box& box, std::vector<Constraint> rows, std::size_t& effort) {
  add_consequences(rows, effort);
  for (int sweep = 0; sweep < max_sweeps; ++sweep) {
    const Box before = box;
    if (!std::ranges::all_of(rows, [&box](const Constraint& row) { return narrow_by(row, box); })) return false;
    if (box == before) break;
    // A chain of rows then passes its bounds all the way along, whichever way it runs.
    std::ranges::reverse(rows);
  }
  return true;
}

}  // namespace polycert::vnnlib
