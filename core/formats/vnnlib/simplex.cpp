#include "formats/vnnlib/simplex.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

// The simplex method of Dutertre and de Moura (CAV 2006), in floating point. Inputs and the rows' sums are all
// variables between limits. Each limit starts drawn in by the depth, and gives that up when it meets a conflict.

namespace polycert::vnnlib {
namespace {

using Fit = Vertex::Fit;

constexpr std::size_t no_row = ~std::size_t{0};
constexpr double most_entries = 4e6;

/// The variable is at most `at`, or its negation is.
struct Limit {
  double at = infinity;
  std::size_t row = no_row;
};

struct Variable {
  double value = 0;
  std::array<Limit, 2> limits{};

  [[nodiscard]] const Limit& limit(double direction) const { return limits[direction > 0 ? 1 : 0]; }
  void restrict(double direction, Limit limit) {
    Limit& known = limits[direction > 0 ? 1 : 0];
    if (limit.at < known.at) known = limit;
  }
};

class Simplex {
 public:
  Simplex(const Box& box, const std::vector<Constraint>& rows, double depth, double& effort)
      : rows_(&rows), depth_(depth), effort_(&effort), fits_(rows.size()) {
    for (const Interval range : box) {
      scales_.push_back(range.magnitude() > 0 ? range.magnitude() : 1);
      variables_.push_back({.value = range.middle() / scales_.back()});
    }
    for (std::size_t k = 0; k < rows.size(); ++k) add_limit(k);
  }

  Vertex solve() {
    bool is_feasible = true;
    for (std::size_t input = 0; input < scales_.size(); ++input) is_feasible &= place(variables_[input]);
    if (is_feasible && fill_tableau()) {
      for (std::size_t steps = 0; *effort_ > 0 && step(steps > 4 * sums_.size());) ++steps;
    }
    Vertex vertex{.point = scales_, .fits = fits_};
    for (std::size_t input = 0; input < scales_.size(); ++input) vertex.point[input] *= variables_[input].value;
    return vertex;
  }

 private:
  [[nodiscard]] double weight(Constraint::Term term) const {
    return term.coefficient.middle() * scales_[term.variable];
  }

  [[nodiscard]] double length(const Constraint& row) const {
    double sum = 0;
    for (const Constraint::Term term : row.inputs) sum += std::abs(weight(term));
    return sum > 0 ? sum : 1;
  }

  void add_limit(std::size_t k) {
    const Constraint& row = (*rows_)[k];
    const Limit limit{.at = -row.constant.middle() / length(row), .row = k};
    if (row.inputs.size() == 1 && weight(row.inputs.front()) != 0) {
      variables_[row.inputs.front().variable].restrict(weight(row.inputs.front()), limit);
      return;
    }
    basic_.push_back(variables_.size());
    sums_.push_back(k);
    variables_.emplace_back().restrict(1, limit);
  }

  [[nodiscard]] bool is_loose(const Limit& limit) const {
    return limit.row != no_row && fits_[limit.row] == Fit::loose;
  }

  /// How far a variable may still move up, or down if `direction` is -1. Negative if it is beyond its limit.
  [[nodiscard]] double room(const Variable& variable, double direction) const {
    const Limit& limit = variable.limit(direction);
    return limit.at - (is_loose(limit) ? depth_ : 0) - (direction * variable.value);
  }
  [[nodiscard]] double tolerance() const { return depth_ / 256; }

  /// Limits that contradict each other lose their depth. False if they had none left.
  bool relax(std::span<const Limit> conflict) {
    const bool has_depth = std::ranges::any_of(conflict, [this](const Limit& limit) { return is_loose(limit); });
    for (const Limit& limit : conflict) {
      if (limit.row != no_row) fits_[limit.row] = has_depth ? Fit::tight : Fit::conflicting;
    }
    return has_depth;
  }

  /// Puts an input within its own limits.
  bool place(Variable& input) {
    while (room(input, 1) + room(input, -1) < -tolerance()) {
      if (!relax(input.limits)) return false;
    }
    for (const double direction : {1.0, -1.0}) input.value += direction * std::min(0.0, room(input, direction));
    return true;
  }

  /// Has a column only for the inputs that some sum reads.
  bool fill_tableau() {
    for (const std::size_t k : sums_) {
      for (const Constraint::Term term : (*rows_)[k].inputs) free_.push_back(term.variable);
    }
    std::ranges::sort(free_);
    free_.erase(std::ranges::unique(free_).begin(), free_.end());
    const double entries = static_cast<double>(sums_.size()) * static_cast<double>(free_.size());
    *effort_ -= entries;
    if (entries > most_entries) return false;
    tableau_.resize(sums_.size() * free_.size());
    for (std::size_t r = 0; r < sums_.size(); ++r) {
      const Constraint& row = (*rows_)[sums_[r]];
      const double scale = 1 / length(row);
      for (const Constraint::Term term : row.inputs) {
        line(r)[std::ranges::lower_bound(free_, term.variable) - free_.begin()] = weight(term) * scale;
        variables_[basic_[r]].value += weight(term) * scale * variables_[term.variable].value;
      }
    }
    return true;
  }

  std::span<double> line(std::size_t r) { return std::span(tableau_).subspan(r * free_.size(), free_.size()); }

  /// Mends one broken limit. False when there is none, or it cannot be mended. The worst limit and the steepest
  /// column are the quickest choices; Bland's, the lowest numbers, cannot go round in circles.
  bool step(bool uses_bland) {
    *effort_ -= 10 * static_cast<double>(basic_.size() + free_.size());
    std::optional<std::size_t> broken;
    double best = -infinity;
    for (std::size_t r = 0; r < basic_.size(); ++r) {
      const double excess = -std::min(room(variables_[basic_[r]], 1), room(variables_[basic_[r]], -1));
      const double merit = uses_bland ? -static_cast<double>(basic_[r]) : excess;
      if (excess > tolerance() && merit > best) std::tie(broken, best) = std::pair(r, merit);
    }
    return broken && mend(*broken, uses_bland);
  }

  bool mend(std::size_t r, bool uses_bland) {
    const Variable& broken = variables_[basic_[r]];
    const double side = room(broken, 1) < room(broken, -1) ? 1 : -1;
    std::vector<Limit> conflict{broken.limit(side)};
    std::optional<std::size_t> column;
    double best = -infinity;
    for (std::size_t c = 0; c < free_.size(); ++c) {
      const double slope = side * line(r)[c];
      if (std::abs(slope) <= tolerance()) continue;
      const double direction = slope > 0 ? -1 : 1;
      const double merit = uses_bland ? -static_cast<double>(free_[c]) : std::abs(slope);
      if (room(variables_[free_[c]], direction) <= tolerance()) {
        conflict.push_back(variables_[free_[c]].limit(direction));
      } else if (merit > best) {
        std::tie(column, best) = std::pair(c, merit);
      }
    }
    if (!column) return relax(conflict);
    pivot(r, *column, side * room(broken, side) / line(r)[*column]);
    return true;
  }

  /// Moves the free variable of column `c` by `change`, and swaps it with the basic one of line `r`.
  void pivot(std::size_t r, std::size_t c, double change) {
    variables_[free_[c]].value += change;
    for (std::size_t other = 0; other < basic_.size(); ++other) {
      variables_[basic_[other]].value += line(other)[c] * change;
    }
    const std::span solved = line(r);
    const double slope = std::exchange(solved[c], -1);
    for (double& entry : solved) entry /= -slope;
    for (std::size_t other = 0; other < basic_.size(); ++other) {
      const std::span target = line(other);
      if (other == r || target[c] == 0) continue;
      const double factor = std::exchange(target[c], 0);
      for (std::size_t k = 0; k < target.size(); ++k) target[k] += factor * solved[k];
      *effort_ -= static_cast<double>(target.size());
    }
    std::swap(basic_[r], free_[c]);
  }

  const std::vector<Constraint>* rows_;
  double depth_;
  double* effort_;
  std::vector<Fit> fits_;
  std::vector<double> scales_;
  std::vector<Variable> variables_;  ///< The inputs, each over its scale, and then the sums.
  std::vector<std::size_t> sums_;    ///< The rows that are more than a limit on one input.
  /// Each line gives a basic variable in terms of the free ones, which stay within their limits.
  std::vector<double> tableau_;
  std::vector<std::size_t> basic_;
  std::vector<std::size_t> free_;
};

}  // namespace

Vertex seek_vertex(const Box& box, const std::vector<Constraint>& rows, double depth, double& effort) {
  return Simplex(box, rows, depth, effort).solve();
}

}  // namespace polycert::vnnlib
