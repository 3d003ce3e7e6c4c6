#include "formats/onnx/builder.hpp"

#include <algorithm>
#include <utility>

#include "formats/onnx/refuse.hpp"

namespace polycert::onnx {

void Builder::spend(std::uint64_t count) {
  if (count > allowance_) throw ExpansionExceeded{};
  allowance_ -= count;
}

void Builder::begin_node(std::string_view name, std::string_view type) {
  name_ = printable(name);
  type_ = type;
}

Tensor Builder::add(Operation operation, const Shape& shape, Type type) {
  constexpr std::uint64_t layer_overhead = 64;
  const auto id = static_cast<LayerId>(layers_.size());
  Tensor neurons = Tensor::neurons_of(id, checked_shape({shape.begin(), shape.end()}), type);
  if (neurons.size() == 0) refuse("computes a tensor of shape ", shape, ", which is empty");
  if (!is_floating(type)) refuse("computes integers from the input; only float32 and float64 are supported");
  spend(neurons.size() + layer_overhead);
  layers_.push_back(
      {.name = name_, .type = type_, .shape = shape, .size = neurons.size(), .operation = std::move(operation)});
  return neurons;
}

std::optional<LayerId> Builder::only_layer(const Tensor& x) {
  if (x.is_constant() || x.layer_in_order()) return x.layer_in_order();
  const LayerId id = x[0].layer;
  for (Index i = 1; i < x.size(); ++i) {
    if (x[i].layer != id) return std::nullopt;
  }
  return id;
}

std::optional<LayerId> Builder::whole_layer(const Tensor& x) const {
  const auto id = x.layer_in_order();
  return id && layers_[*id].size == x.size() ? id : std::nullopt;
}

LayerId Builder::materialise(const Tensor& x) {
  const auto id = whole_layer(x);
  return id ? *id : copy(x)[0].layer;
}

Tensor Builder::copy(const Tensor& x) {
  Rows rows(*this);
  for (Index i = 0; i < x.size(); ++i) {
    rows.add(x[i]);
    rows.end_row();
  }
  const std::string type = std::exchange(type_, "Gather");
  Tensor result = rows.finish(x.shape(), x.type());
  type_ = type;
  return result;
}

Tensor Builder::without_constants(const Tensor& x) {
  if (x.layer_in_order()) return x;
  for (Index i = 0; i < x.size(); ++i) {
    if (x[i].is_constant() && !x[i].is_zero()) return copy(x);
  }
  return x;
}

SparseMap& Rows::map_from(LayerId source) {
  auto& terms = affine_.terms;
  auto term = std::ranges::find(terms, source, &Affine::Term::source);
  if (term == terms.end()) {
    builder_->spend(affine_.bias.size());
    SparseMap map;
    map.inputs = builder_->layer(source).size;
    map.row_starts.resize(affine_.bias.size() + 1);
    term = terms.insert(terms.end(), {.source = source, .map = std::move(map)});
  }
  return std::get<SparseMap>(term->map);
}

void Rows::add(const Element& element, Number weight) {
  if (element.is_zero()) return;
  if (element.is_constant()) {
    bias_ = weight.value < 0 ? -element.number : element.number;
  } else {
    map_from(element.layer).add(element.neuron, stored_weight(weight, affine_.weight_error));
  }
}

void Rows::end_row() {
  builder_->spend(affine_.terms.size());
  for (auto& term : affine_.terms) std::get<SparseMap>(term.map).end_row();
  push_bias(affine_, std::exchange(bias_, {}));
}

Tensor Rows::finish(const Shape& shape, Type type, Index extra_roundings) {
  // A constant layer still hangs from the input, so that every layer has a source.
  if (affine_.terms.empty()) map_from(0);
  affine_.extra_roundings = extra_roundings;
  return builder_->add(std::move(affine_), shape, type);
}

double stored_weight(Number weight, double& relative_error) {
  if (!weight.range().is_bounded()) refuse("has a weight that is infinite or NaN");
  if (weight.radius == 0) return weight.value;
  // No relative error can widen zero.
  if (weight.value == 0) weight = {weight.radius, 2 * weight.radius};
  relative_error = std::max(relative_error, up(weight.radius / std::abs(weight.value)));
  return weight.value;
}

void push_bias(Affine& affine, Number bias) {
  if (!bias.range().is_bounded()) refuse("has a constant that is infinite or NaN");
  affine.bias.push_back(bias.value);
  if (bias.radius == 0 && affine.bias_error.empty()) return;
  affine.bias_error.resize(affine.bias.size());
  affine.bias_error.back() = bias.radius;
}

}  // namespace polycert::onnx
