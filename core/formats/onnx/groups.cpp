#include "formats/onnx/groups.hpp"

#include <algorithm>

#include "formats/onnx/algebra.hpp"
#include "formats/onnx/limits.hpp"
#include "formats/onnx/refuse.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

Tensor weighted_sums(Builder& builder, const Tensor& x, const Groups& groups,
                     const std::function<Number(Index)>& weight_of, Index extra_roundings) {
  builder.spend(groups.members.size());
  const Tensor source = builder.without_constants(x);
  Rows rows(builder);
  for (Index group = 0; group < groups.count(); ++group) {
    const Number weight = weight_of(group);
    for (const Index member : groups[group]) rows.add(source[member], weight);
    rows.end_row();
  }
  return rows.finish(groups.shape, x.type(), extra_roundings);
}

bool are_single(const Groups& groups) { return groups.starts == first_indices(groups.count() + 1); }

Tensor first_members(const Tensor& x, const Groups& groups) {
  return Tensor::generate(groups.shape, x.type(), [&](Index group) { return x[groups[group].front()]; }, x.size());
}

void require_members(std::size_t count) {
  if (count == 0) refuse("has a window or an axis with no elements in it");
}

Tensor fold_extremes(const Tensor& x, const Groups& groups, Number (*extreme)(Number, Number)) {
  return fold_over(x, groups, [&](std::span<const Number> numbers, Index) {
    require_members(numbers.size());
    return std::ranges::fold_left(numbers, numbers.front(), extreme);
  });
}

/// Exporters pad with minus infinity before a MaxPool.
bool never_wins(const Element& element) { return element.is_constant() && element.number.value == -infinity; }

}  // namespace

Groups Groups::runs(Shape shape, Index size) {
  const Index count = product(shape);
  Groups groups{.shape = std::move(shape), .members = first_indices(size)};
  for (Index group = 1; group <= count; ++group) groups.starts.push_back(group * (size / count));
  return groups;
}

Tensor fold_over(const Tensor& x, const Groups& groups,
                 const std::function<Number(std::span<const Number>, Index group)>& reduce) {
  std::vector<Number> numbers;
  const auto element = [&](Index group) {
    numbers.clear();
    for (const Index member : groups[group]) numbers.push_back(x[member].number);
    return Element::constant(reduce(numbers, group));
  };
  return Tensor::generate(groups.shape, x.type(), element, x.size());
}

Tensor sum_over(Builder& builder, const Tensor& x, const Groups& groups) {
  if (are_single(groups)) return first_members(x, groups);
  if (x.is_constant()) return fold_over(x, groups, [&](auto terms, Index) { return sum(terms, x.type()); });
  return weighted_sums(builder, x, groups, [](Index) { return Number{1}; }, 0);
}

Tensor mean_over(Builder& builder, const Tensor& x, const Groups& groups) {
  return divided_sums(builder, x, groups, [&](Index group) { return groups[group].size(); });
}

Tensor divided_sums(Builder& builder, const Tensor& x, const Groups& groups,
                    const std::function<Index(Index)>& divisor) {
  const auto count = [&](Index group) {
    require_members(divisor(group));
    if (divisor(group) > limits::averaged)
      refuse("averages more than ", limits::averaged, " elements, which is the limit");
    return Number{static_cast<double>(divisor(group))};
  };
  if (x.is_constant()) {
    return fold_over(x, groups,
                     [&](auto terms, Index group) { return divide(sum(terms, x.type()), count(group), x.type()); });
  }
  // Pooling may divide once per axis, each time by a rounded reciprocal.
  const Index extra_roundings = 2 * x.rank();
  return weighted_sums(
      builder, x, groups, [&](Index group) { return exact_reciprocal(count(group), x.type()); }, extra_roundings);
}

/// Runtimes take two passes, or Welford's one, or subtract the squared mean from the mean square. Each is within
/// about 4nu of the mean square from exact, and so is the effect of the rounding that the deviations are allowed.
Tensor variance_doubt(Builder& builder, const Tensor& x, const Groups& groups) {
  const Tensor squares = mean_over(builder, apply(builder, {.kind = Activation::Kind::power, .a = 2}, x), groups);
  Index longest = 0;
  for (Index group = 0; group < groups.count(); ++group) longest = std::max<Index>(longest, groups[group].size());
  const Index roundings = 10 * (longest + 16);
  if (squares.is_constant()) {
    const double share = precision_of(x.type()).gamma(roundings);
    return map_constant(squares, x.type(),
                        [share](Number square) { return Number{0, multiply_up(share, square.range().upper)}; });
  }
  // A half less a half is zero, give or take the roundings charged to it, of which exact arithmetic has none.
  const Tensor half = Tensor::scalar(0.5, x.type());
  const Tensor halves = builder.copy(half.broadcast(squares.shape()));
  Rows shares(builder);
  for (Index group = 0; group < groups.count(); ++group) {
    shares.add(halves[group]);
    shares.add(half[0], {-1});
    shares.end_row();
  }
  return multiply(builder, squares, shares.finish(squares.shape(), x.type(), roundings));
}

Tensor maximum_over(Builder& builder, const Tensor& x, const Groups& groups) {
  if (are_single(groups)) return first_members(x, groups);
  if (x.is_constant()) return fold_extremes(x, groups, maximum);
  builder.spend(groups.members.size());
  const Element stand_in = [&] {
    Index i = 0;
    while (x[i].is_constant()) ++i;
    return x[i];
  }();
  Tensor source = Tensor::generate(x.shape(), x.type(), [&](Index i) { return never_wins(x[i]) ? stand_in : x[i]; });
  if (!Builder::only_layer(source)) source = builder.copy(source);

  Maximum layer;
  layer.source = source[0].layer;
  std::vector<Index> last_group(builder.layer(layer.source).size, outside);
  for (Index group = 0; group < groups.count(); ++group) {
    for (const Index member : groups[group]) {
      const Index neuron = source[member].neuron;
      if (never_wins(x[member]) || last_group[neuron] == group) continue;
      last_group[neuron] = group;
      layer.members.push_back(neuron);
    }
    require_members(layer.members.size() - layer.group_starts.back());
    layer.group_starts.push_back(static_cast<Index>(layer.members.size()));
  }
  return builder.add(std::move(layer), groups.shape, x.type());
}

Tensor minimum_over(Builder& builder, const Tensor& x, const Groups& groups) {
  if (x.is_constant()) return fold_extremes(x, groups, [](Number a, Number b) { return -maximum(-a, -b); });
  return negate(builder, maximum_over(builder, negate(builder, x), groups));
}

}  // namespace polycert::onnx
