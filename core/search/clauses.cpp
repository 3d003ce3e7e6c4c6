#include "search/clauses.hpp"

#include <algorithm>
#include <utility>

#include "domains/goal.hpp"

namespace polycert {
namespace {

constexpr std::size_t most_products = 4096;

double distance(const Formula& formula, std::span<const double> violations) {
  return distance_from_holding(formula, [&](Index k) { return violations[k]; });
}

std::vector<Clause> expand(const Formula& formula, std::span<const double> violations, double& closed_margin) {
  if (const double margin = distance(formula, violations); margin > 0) {
    closed_margin = std::min(closed_margin, margin);
    return {};
  }
  if (formula.kind == Formula::Kind::constraint) return {{formula.constraint}};
  std::vector<Clause> clauses(formula.kind == Formula::Kind::all ? 1 : 0);
  for (const Formula& child : formula.children) {
    std::vector<Clause> parts = expand(child, violations, closed_margin);
    if (formula.kind == Formula::Kind::any) {
      std::ranges::move(parts, std::back_inserter(clauses));
    } else if (parts.size() == 1) {
      for (Clause& clause : clauses) clause.insert(clause.end(), parts[0].begin(), parts[0].end());
    } else if (clauses.size() == 1 || clauses.size() * parts.size() <= most_products) {
      std::vector<Clause> products;
      for (const Clause& clause : clauses) {
        for (const Clause& part : parts) {
          Clause& product = products.emplace_back(clause);
          product.insert(product.end(), part.begin(), part.end());
        }
      }
      clauses = std::move(products);
    }
  }
  return clauses;
}

}  // namespace

Clauses open_clauses(const Formula& formula, std::span<const double> violations) {
  Clauses clauses;
  std::vector<std::pair<double, Clause>> ranked;
  for (Clause& clause : expand(formula, violations, clauses.closed_margin)) {
    std::ranges::sort(clause);
    clause.erase(std::ranges::unique(clause).begin(), clause.end());
    double margin = -infinity;
    for (const Index k : clause) margin = std::max(margin, violations[k]);
    ranked.emplace_back(margin, std::move(clause));
  }
  std::ranges::sort(ranked);
  for (auto& [margin, clause] : ranked) clauses.open.push_back(std::move(clause));
  return clauses;
}

std::optional<Index> deciding_constraint(const Formula& formula, std::span<const double> violations) {
  if (formula.kind == Formula::Kind::constraint) return formula.constraint;
  const double margin = distance(formula, violations);
  const auto child =
      std::ranges::find(formula.children, margin, [&](const Formula& f) { return distance(f, violations); });
  return child == formula.children.end() ? std::nullopt : deciding_constraint(*child, violations);
}

}  // namespace polycert
