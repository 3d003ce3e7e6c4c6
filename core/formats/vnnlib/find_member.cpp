#include "formats/vnnlib/find_member.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "formats/vnnlib/evaluate.hpp"
#include "formats/vnnlib/linear.hpp"
#include "formats/vnnlib/simplex.hpp"
#include "formats/vnnlib/vnnlib_error.hpp"
#include "numeric/random.hpp"

// An attempt picks an option of each disjunction, solves that conjunction in floating point, and moves the point
// exactly onto the comparisons that leave no room. All of that is guesswork: only the text accepts a point.

namespace polycert::vnnlib {
namespace {

constexpr double most_effort = 1e9;
constexpr double effort_per_node = 500;
constexpr unsigned most_attempts = 10'000;
/// A greater depth survives more rounding, and a lesser one fits a thinner region.
constexpr std::array depths{0x1p-20, 0x1p-32, 0x1p-44};

/// The node `left` is at most, or at least, the operand after it.
struct Side {
  NodeId left = 0;
  bool is_at_most = false;

  friend auto operator<=>(Side, Side) = default;
};

/// Picks the options whose comparisons have taken part in the fewest failures.
class Picker {
 public:
  explicit Picker(const Syntax& syntax) : syntax_(&syntax) {}

  std::vector<Side> pick() {
    pick(0, true);
    return std::exchange(sides_, {});
  }
  /// By a random amount, so that two disjunctions do not change their options in step.
  void blame(Side side) { blames_[side] += random_.uniform(); }
  [[nodiscard]] bool has_choices() const { return has_choices_; }

 private:
  /// Keeps the sides that the cheaper of two options has added, from `first` and from `second` on.
  double cheaper(std::size_t first, double first_cost, std::size_t second, double second_cost) {
    has_choices_ = has_choices_ || first_cost < infinity;
    const auto at = [this](std::size_t k) { return sides_.begin() + static_cast<std::ptrdiff_t>(k); };
    if (second_cost < first_cost) {
      sides_.erase(at(first), at(second));
    } else {
      sides_.resize(second);
    }
    return std::min(first_cost, second_cost);
  }

  /// Adds sides that make condition `id` be `wanted`, and returns their cost.
  double pick(NodeId id, bool wanted) {
    const Op op = syntax_->nodes[id].op();
    if (op == Op::negation) return pick(id + 1, !wanted);
    const bool needs_all = (op == Op::all || is_comparison(op)) == wanted;
    const NodeId end = syntax_->after(id);
    const std::size_t first = sides_.size();
    double total = needs_all ? 0 : infinity;
    for (NodeId operand = id + 1; operand < end; operand = syntax_->after(operand)) {
      const bool is_last = syntax_->after(operand) == end;
      if (is_comparison(op) && is_last) break;
      const std::size_t next = sides_.size();
      const double cost = is_comparison(op) ? pick_comparison(operand, wanted ? op : opposite(op))
                                            : pick(operand, op == Op::implication && !is_last ? !wanted : wanted);
      total = needs_all ? total + cost : cheaper(first, total, next, cost);
    }
    return total;
  }

  double pick_comparison(NodeId left, Op op) {
    if (syntax_->compares_outputs(left)) return 0;
    const std::size_t first = sides_.size();
    const double below = op == Op::at_least || op == Op::greater ? 0 : add({left, true});
    const double above = op == Op::at_most || op == Op::less ? 0 : add({left, false});
    return op == Op::unequal ? cheaper(first, below, first + 1, above) : below + above;
  }

  double add(Side side) {
    constexpr double least_cost = 1e-9;
    sides_.push_back(side);
    const auto found = blames_.find(side);
    return least_cost + (found == blames_.end() ? 0 : found->second);
  }

  const Syntax* syntax_;
  std::vector<Side> sides_;
  std::map<Side, double> blames_;
  Random random_{0};
  bool has_choices_ = false;
};

/// Gauss-Jordan elimination: each equation is solved for an input that is in none of the others.
class Equations {
 public:
  /// That `form` is zero. One that depends on the earlier ones is left out.
  void add(ExactForm form, double& effort) {
    for (const auto& term : std::map(form.terms)) {
      if (const auto known = solved_.find(term.first); known != solved_.end()) eliminate(*known, form, effort);
    }
    if (form.terms.empty()) return;
    const auto added = solved_.emplace(form.terms.begin()->first, std::move(form)).first;
    if (unsolved_.contains(added->first)) {
      for (auto& [input, other] : solved_) {
        if (input != added->first) eliminate(*added, other, effort);
      }
    }
    for (const auto& term : added->second.terms) unsolved_.insert(term.first);
  }

  /// The solved inputs, given the others.
  [[nodiscard]] std::map<Index, Rational> solution(const std::vector<double>& point) const {
    std::map<Index, Rational> values;
    for (const auto& [input, form] : solved_) {
      Rational rest = form.constant;
      for (const auto& [other, coefficient] : form.terms) {
        if (other != input) rest = rest + (coefficient * Rational{Decimal(point[other])});
      }
      values.emplace(input, -rest / form.terms.at(input));
    }
    return values;
  }

 private:
  static void eliminate(const std::pair<const Index, ExactForm>& known, ExactForm& target, double& effort) {
    const auto& [input, form] = known;
    const auto term = target.terms.find(input);
    if (term == target.terms.end() || effort <= 0) return;
    effort -= effort_per_node * static_cast<double>(form.terms.size() + target.terms.size());
    target = (target * ExactForm{.constant = form.terms.at(input)}) + (form * ExactForm{.constant = -term->second});
  }

  std::map<Index, ExactForm> solved_;
  std::set<Index> unsolved_;  ///< The inputs that may still be in some equation.
};

bool is_member(const Syntax& syntax, const std::vector<double>& point, const std::set<NodeId>& equalities,
               double& effort) {
  if (!std::ranges::all_of(point, [](double x) { return std::isfinite(x); })) return false;
  try {
    Equations equations;
    for (const NodeId left : equalities) equations.add(exact_form(syntax, left), effort);
    const std::vector<float> rounded(point.begin(), point.end());
    Assignment assignment{.input = rounded, .output = {}, .unrounded = equations.solution(point)};
    for (Index input = 0; input < point.size(); ++input) {
      if (rounded[input] != point[input]) assignment.unrounded.emplace(input, Rational{Decimal(point[input])});
    }
    return holds(syntax, assignment);
  } catch (const VnnlibError&) {
    // The numbers grew too long to compare exactly.
    return false;
  }
}

}  // namespace

bool find_member(const Syntax& syntax, const Box& box) {
  double effort = most_effort;
  std::vector<double> middle;
  for (const Interval range : box) middle.push_back(static_cast<float>(range.middle()));
  if (is_member(syntax, middle, {}, effort)) return true;

  Picker picker(syntax);
  for (unsigned attempt = 0; effort > 0 && attempt < (picker.has_choices() ? most_attempts : depths.size());
       ++attempt) {
    effort -= effort_per_node * static_cast<double>(syntax.nodes.size());
    const std::vector<Side> sides = picker.pick();
    std::vector<Constraint> rows;
    for (const Side side : sides) {
      Constraint row = linear_difference(syntax, side.left);
      rows.push_back(side.is_at_most ? std::move(row) : negated(std::move(row)));
    }
    const Vertex vertex = seek_vertex(box, rows, depths[attempt % depths.size()], effort);
    const bool has_conflict = std::ranges::contains(vertex.fits, Vertex::Fit::conflicting);
    std::set<NodeId> tightest;
    for (std::size_t k = 0; k < sides.size(); ++k) {
      if (vertex.fits[k] != (has_conflict ? Vertex::Fit::conflicting : Vertex::Fit::tight)) continue;
      tightest.insert(sides[k].left);
      picker.blame(sides[k]);
    }
    if (!has_conflict && is_member(syntax, vertex.point, tightest, effort)) return true;
  }
  return false;
}

}  // namespace polycert::vnnlib
