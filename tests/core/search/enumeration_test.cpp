#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "support/networks.hpp"

using namespace polycert;
using namespace polycert::testing;

namespace {

/// Coefficients of the inputs, then a constant.
using Form = std::vector<double>;

/// The least value of `objective` over 0 <= x <= 1 with every form at most zero, by the dual simplex method.
double solve(const Form& objective, const std::vector<Form>& forms) {
  const std::size_t n = objective.size() - 1;
  // Each row gives a slack, which must not be negative, in terms of the non-basic variables; the last
  // gives the objective. Measuring each input from its best end makes the start dual feasible.
  std::vector<Form> rows;
  const auto add_row = [&](Form form, double sign) {
    for (std::size_t j = 0; j < n; ++j) {
      if (objective[j] < 0) form[n] += std::exchange(form[j], -form[j]);
    }
    for (double& entry : form) entry *= sign;
    rows.push_back(std::move(form));
  };
  for (std::size_t j = 0; j < n; ++j) {
    Form& room = rows.emplace_back(n + 1);
    room[j] = -1;
    room[n] = 1;
  }
  for (const Form& form : forms) add_row(form, -1);
  add_row(objective, 1);
  while (true) {
    const auto leaving = std::min_element(rows.begin(), rows.end() - 1, [n](auto& a, auto& b) { return a[n] < b[n]; });
    if ((*leaving)[n] > -1e-11) return rows.back()[n];
    std::size_t entering = n;
    const auto ratio = [&](std::size_t j) { return j == n ? infinity : rows.back()[j] / (*leaving)[j]; };
    for (std::size_t j = 0; j < n; ++j) {
      if ((*leaving)[j] > 1e-11 && ratio(j) < ratio(entering)) entering = j;
    }
    if (entering == n) return infinity;
    Form pivot = *leaving;
    const double size = std::exchange(pivot[entering], -1);
    for (double& entry : pivot) entry /= -size;
    for (Form& row : rows) {
      const double factor = std::exchange(row[entering], 0);
      for (std::size_t j = 0; j <= n; ++j) row[j] += factor * pivot[j];
    }
    *leaving = pivot;
  }
}

/// The least output of a chain of dense and ReLU layers on the unit box, over all activation patterns.
double least_output(const Network& network, Index relus) {
  const Index n = network.input_size();
  double least = infinity;
  for (Index pattern = 0; pattern < 1U << relus; ++pattern) {
    std::vector<Form> values(n, Form(n + 1));
    for (Index i = 0; i < n; ++i) values[i][i] = 1;
    std::vector<Form> signs;
    for (const Layer& layer : std::span(network.layers).subspan(1)) {
      const auto* affine = std::get_if<Affine>(&layer.operation);
      std::vector<Form> next(layer.size, Form(n + 1));
      for (Index i = 0; i < layer.size; ++i) {
        if (affine == nullptr) {
          const bool is_on = ((pattern >> signs.size()) & 1U) != 0;
          if (is_on) next[i] = values[i];
          for (double& entry : signs.emplace_back(values[i])) entry *= is_on ? -1 : 1;
          continue;
        }
        next[i][n] = affine->bias[i];
        const std::vector<double>& weights = std::get<Stencil>(affine->terms[0].map).weights;
        for (Index from = 0; from < values.size(); ++from) {
          for (Index j = 0; j <= n; ++j) next[i][j] += weights[(from * layer.size) + i] * values[from][j];
        }
      }
      values = std::move(next);
    }
    least = std::min(least, solve(values[0], signs));
  }
  return least;
}

}  // namespace

TEST_CASE("the complete search agrees with enumerating all activation patterns") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Index inputs = std::array{2U, 5U, 12U, 24U, 40U}.at(seed % 5);
    const auto model =
        Sketch(inputs).random_dense(4, random).relu().random_dense(4, random).relu().random_dense(1, random).model();
    const double least = least_output(model->network(), 8);
    const Box box(inputs, Interval{0, 1});
    constexpr double gap = 1e-3;
    const Report holds = analyse(model, box_query(box, at_most(least - gap)), {});
    CHECK(holds.verdict == Verdict::certified);
    CHECK(holds.margin <= gap);
    CHECK(analyse(model, box_query(box, at_most(least + gap)), {}).verdict == Verdict::falsified);
  }
}
