#include "formats/onnx/node.hpp"

#include <algorithm>

namespace polycert::onnx {
namespace {

using Kind = Attribute::Kind;

/// Small enough that sums of a few such numbers cannot overflow.
constexpr std::int64_t largest_integer = std::int64_t{1} << 53U;

std::int64_t clamped(std::int64_t x) { return std::clamp(x, -largest_integer, largest_integer); }

}  // namespace

const Tensor& Node::input(Index i) const {
  if (i < inputs_.size()) {
    if (const auto& tensor = inputs_[i]) return *tensor;
  }
  refuse("lacks its input ", i + 1);
}

std::vector<Tensor> Node::inputs() const {
  std::vector<Tensor> all{input(0)};
  for (Index i = 1; i < inputs_.size(); ++i) all.push_back(input(i));
  return all;
}

const Tensor& Node::constant(Index i, std::string_view role) const {
  if (!input(i).is_constant()) refuse("is supported only with constant ", role, ", not computed from the input");
  return input(i);
}

const Tensor& Node::exact(Index i, std::string_view role) const {
  if (!constant(i, role).is_exact()) {
    refuse("computes its ", role, " with rounding that may differ among runtimes; export with constant folding");
  }
  if (std::ranges::any_of(input(i).values(), [](double x) { return std::isnan(x); })) refuse("has NaN in its ", role);
  return input(i);
}

double Node::scalar(Index i, std::string_view role) const {
  if (exact(i, role).size() != 1) refuse("needs one number for its ", role, ", not shape ", input(i).shape());
  return input(i).values().front();
}

Integers Node::integer_input(Index i, std::string_view role) const {
  const Tensor& list = constant(i, role);
  if (is_floating(list.type()) && list.size() > 0) refuse("needs integers for its ", role);
  constexpr auto largest = static_cast<double>(largest_integer);
  Integers result;
  for (const double x : list.values()) result.push_back(static_cast<std::int64_t>(std::clamp(x, -largest, largest)));
  return result;
}

bool Node::has(std::string_view name) const {
  return std::ranges::contains(proto_->attributes, name, &Attribute::name);
}

const Attribute* Node::find(std::string_view name, Kind kind) const {
  const auto found = std::ranges::find(proto_->attributes, name, &Attribute::name);
  if (found == proto_->attributes.end()) return nullptr;
  if (found->kind != kind) refuse("has an attribute ", name, " of the wrong type");
  return &*found;
}

std::int64_t Node::integer(std::string_view name, std::optional<std::int64_t> otherwise) const {
  if (const Attribute* found = find(name, Kind::integer)) return clamped(found->integer);
  if (!otherwise) refuse("lacks its attribute ", name);
  return *otherwise;
}

bool Node::flag(std::string_view name, bool otherwise) const {
  const std::int64_t value = integer(name, otherwise ? 1 : 0);
  if (value != 0 && value != 1) refuse("has ", name, " ", value, ", which must be 0 or 1");
  return value == 1;
}

double Node::real(std::string_view name, float otherwise) const {
  const Attribute* found = find(name, Kind::real);
  if (found == nullptr) return otherwise;
  // An infinite attribute stands for "no bound", so it is only allowed where that is the default.
  if (std::isnan(found->real) || (std::isinf(found->real) && !std::isinf(otherwise))) {
    refuse("has an attribute ", name, " that is infinite or NaN");
  }
  return found->real;
}

std::string_view Node::choice(std::string_view name, std::initializer_list<std::string_view> choices) const {
  const Attribute* found = find(name, Kind::text);
  if (found == nullptr) return *choices.begin();
  if (std::ranges::contains(choices, found->text)) return found->text;
  std::string list;
  for (const std::string_view each : choices) list += (list.empty() ? "" : " or ") + quote(each);
  refuse("with ", name, " ", quote(found->text), " is not supported; export with ", list);
}

Integers Node::integers(std::string_view name, Integers otherwise) const {
  const Attribute* found = find(name, Kind::integers);
  if (found == nullptr) return otherwise;
  Integers result = found->integers;
  for (std::int64_t& x : result) x = clamped(x);
  return result;
}

Tensor Node::reals(std::string_view name) const {
  const Attribute* found = find(name, Kind::reals);
  if (found == nullptr) refuse("lacks its attribute ", name);
  return Tensor::stored({static_cast<Index>(found->reals.size())}, Type::float32,
                        [&](std::span<double> values) { std::ranges::copy(found->reals, values.begin()); });
}

Tensor Node::tensor(std::string_view name) const {
  const Attribute* found = find(name, Kind::tensor);
  if (found == nullptr || !found->tensor) refuse("lacks its attribute ", name);
  return decode(*found->tensor, *files_);
}

std::optional<Integers> Node::listed(std::string_view name, Index i) const {
  if (has(name) && has_input(i)) refuse("has ", name, " both as an attribute and as an input");
  if (has_input(i)) return integer_input(i, name);
  return has(name) ? std::optional(integers(name)) : std::nullopt;
}

Index wrapped(std::int64_t index, Index count, std::string_view role) {
  if (index < -std::int64_t{count} || index >= count) refuse("has ", role, " ", index, " where there are ", count);
  return static_cast<Index>(index < 0 ? index + count : index);
}

std::vector<Index> wrapped_axes(const Integers& axes, Index rank) {
  std::vector<Index> result;
  for (const std::int64_t axis : axes) {
    if (std::ranges::contains(result, wrapped(axis, rank))) refuse("names an axis twice in ", axes);
    result.push_back(wrapped(axis, rank));
  }
  return result;
}

}  // namespace polycert::onnx
