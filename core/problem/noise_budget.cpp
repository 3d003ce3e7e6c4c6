#include "problem/noise_budget.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "numeric/pool.hpp"
#include "problem/stated_number.hpp"

namespace polycert {
namespace {

using Pull = NoiseBudget::Pull;

constexpr Precision float64 = Precision::of<double>();

/// At least the exact value of a sum of about `terms` non-negative products that came to `computed`.
double sum_bound(double computed, std::size_t terms) {
  const double roundings = (2 * static_cast<double>(terms)) + 16;
  return inflate((computed + (roundings * float64.tiny)) * (1 + float64.gamma(roundings)));
}

/// Keeps the items of the highest rates whose weights just fill a budget: a fractional knapsack.
class Knapsack {
 public:
  struct Item {
    double rate = 0;
    double weight = 0;
    Index id = 0;
  };

  void reset(double budget) {
    heap_.clear();
    spare_ = budget;
    price_ = budget > 0 ? 0 : infinity;
  }

  void offer(Item item) {
    if (item.rate > price_) keep(item);
  }

  /// The lowest rate that is kept once the budget is full, else zero.
  [[nodiscard]] double price() const { return price_; }
  /// They include every item whose rate is above the price. The first has the lowest rate.
  [[nodiscard]] const std::vector<Item>& items() const { return heap_; }
  [[nodiscard]] double excess() const { return std::max(0.0, -spare_); }

 private:
  void keep(Item item) {
    const auto dearer = [](const Item& a, const Item& b) { return a.rate > b.rate; };
    heap_.push_back(item);
    std::ranges::push_heap(heap_, dearer);
    spare_ -= item.weight;
    while (heap_.size() > 1 && spare_ + heap_.front().weight <= 0) {
      spare_ += heap_.front().weight;
      price_ = heap_.front().rate;
      std::ranges::pop_heap(heap_, dearer);
      heap_.pop_back();
    }
    if (spare_ <= 0) price_ = heap_.front().rate;
  }

  std::vector<Item> heap_;
  double spare_ = 0;
  double price_ = 0;
};

/// Fills `knapsack`'s budget at its price, and the rest of each rate at its whole weight.
double knapsack_value(const Knapsack& knapsack, double budget) {
  if (budget == 0) return 0;
  double value = budget * knapsack.price();
  for (const Knapsack::Item& item : knapsack.items()) value += (item.rate - knapsack.price()) * item.weight;
  return value;
}

struct Scratch {
  std::vector<Pull> pulls;
  std::vector<double> gains;
  Knapsack knapsack;
};

}  // namespace

NoiseBudget::NoiseBudget(const LocalInput& input, const Box& box, Kind kind, double amount)
    : origin_(input.values), kind_(kind), amount_(amount) {
  rooms_.reserve(2 * box.size());
  for (Index i = 0; i < box.size(); ++i) {
    const Interval value = stated(origin_[i]);
    rooms_.push_back(std::max(0.0, add_up(value.upper, -box[i].lower)));
    rooms_.push_back(std::max(0.0, add_up(box[i].upper, -value.lower)));
    if (kind == Kind::pixels && input.picture) pixels_.push_back(input.picture->pixel_of(i));
  }
}

double NoiseBudget::most_harm(std::span<Pull> pulls, bool traced) const {
  spend(10 * pulls.size());
  double harm = 0;
  switch (kind_) {
    case Kind::l1:
      harm = l1_harm(pulls, traced);
      break;
    case Kind::l2:
      harm = l2_harm(pulls, traced);
      break;
    case Kind::pixels:
      harm = pixel_harm(pulls, traced);
      break;
  }
  return sum_bound(harm, pulls.size());
}

double NoiseBudget::l1_harm(std::span<Pull> pulls, bool traced) const {
  Knapsack& knapsack = scratch<Scratch>().knapsack;
  knapsack.reset(amount_);
  for (Index k = 0; k < pulls.size(); ++k) knapsack.offer({pulls[k].rate, pulls[k].room, k});
  if (traced) {
    for (Pull& pull : pulls) pull.room = 0;
    for (const Knapsack::Item& item : knapsack.items()) pulls[item.id].room = item.weight;
    if (!knapsack.items().empty()) pulls[knapsack.items().front().id].room -= knapsack.excess();
  }
  return knapsack_value(knapsack, amount_);
}

/// The worst noise moves each input by min(room, rate / price), at the price where that spends the budget.
/// Each round treats the inputs that have met their wall as fixed, and spreads what is left over the others.
double NoiseBudget::l2_harm(std::span<Pull> pulls, bool traced) const {
  constexpr int rounds = 3;
  double squares = 0;
  double least = 0;
  for (const Pull& pull : pulls) {
    squares += pull.rate * pull.rate;
    least += pull.rate * pull.room;
  }
  double price = std::sqrt(squares) / amount_;
  for (int round = 0; round < rounds && price > 0 && price < infinity; ++round) {
    double at_walls = 0;
    double spent = 0;
    squares = 0;
    for (const Pull& pull : pulls) {
      const double shared = std::min(pull.rate, pull.room * price);
      at_walls += (pull.rate - shared) * pull.room;
      squares += shared * shared;
      spent += static_cast<double>(shared < pull.rate) * pull.room * pull.room;
    }
    least = std::min(least, at_walls + (amount_ * std::sqrt(sum_bound(squares, pulls.size()))));
    if (spent == 0) break;
    price = std::sqrt(std::max(0.0, squares - (spent * price * price)) / ((amount_ * amount_) - spent));
  }
  if (traced && price > 0) {
    for (Pull& pull : pulls) pull.room = std::min(pull.room, pull.rate / price);
  }
  return least;
}

double NoiseBudget::pixel_harm(std::span<Pull> pulls, bool traced) const {
  Knapsack& knapsack = scratch<Scratch>().knapsack;
  std::vector<double>& gains = scratch<Scratch>().gains;  // all zero between calls
  gains.resize(std::max(gains.size(), pixels_.size()));
  knapsack.reset(amount_);
  for (const Pull& pull : pulls) gains[pixels_[pull.input]] += pull.rate * pull.room;
  for (const Pull& pull : pulls) {
    const Index pixel = pixels_[pull.input];
    knapsack.offer({std::exchange(gains[pixel], 0), 1, pixel});
  }
  if (traced) {
    for (const Knapsack::Item& item : knapsack.items()) gains[item.id] = 1;
    for (Pull& pull : pulls) pull.room *= gains[pixels_[pull.input]];
    for (const Knapsack::Item& item : knapsack.items()) gains[item.id] = 0;
  }
  return knapsack_value(knapsack, amount_);
}

double NoiseBudget::lowest(LinearForm form, std::span<double> where) const {
  const std::size_t terms = form.inputs.size();
  std::vector<Pull>& pulls = scratch<Scratch>().pulls;
  pulls.resize(std::max(pulls.size(), terms));
  std::size_t count = 0;
  double sum = 0;
  double magnitude = 0;
  for (Index k = 0; k < terms; ++k) {
    const Index input = form.inputs[k];
    const double coefficient = form.coefficients[k];
    sum += coefficient * origin_[input];
    // The stated value is within a rounding of the origin, which for a subnormal is an absolute step.
    magnitude += std::abs(coefficient) * (std::abs(origin_[input]) + 0x1p-500);
    pulls[count] = {input, k, std::abs(coefficient), room(input, coefficient)};
    count += pulls[count].room > 0 ? 1 : 0;
  }
  const std::span moving = std::span(pulls).first(count);
  const double harm = most_harm(moving, !where.empty());
  if (!where.empty()) {
    for (std::size_t k = 0; k < terms; ++k) where[k] = origin_[form.inputs[k]];
    for (const Pull& pull : moving) where[pull.term] += form.coefficients[pull.term] < 0 ? pull.room : -pull.room;
  }
  const double error = sum_bound(float64.gamma(static_cast<double>(terms) + 4) * magnitude, terms);
  return add_down(sum, -add_up(harm, error));
}

std::vector<double> NoiseBudget::furthest_against(std::span<const double> gradient) const {
  std::vector<Index> inputs;
  std::vector<double> coefficients;
  for (Index i = 0; i < origin_.size(); ++i) {
    if (gradient[i] == 0 || !std::isfinite(gradient[i])) continue;
    inputs.push_back(i);
    coefficients.push_back(gradient[i]);
  }
  std::vector<double> where(inputs.size());
  std::ignore = lowest({inputs, coefficients}, where);
  std::vector<double> member = origin_;
  for (std::size_t k = 0; k < inputs.size(); ++k) member[inputs[k]] = where[k];
  return member;
}

}  // namespace polycert
