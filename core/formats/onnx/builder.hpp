#pragma once

#include <optional>
#include <string_view>

#include "formats/onnx/tensor.hpp"

namespace polycert::onnx {

/// The model as a whole is too large, so reading stops at once.
struct ExpansionExceeded {};

/// The layers made so far.
class Builder {
 public:
  explicit Builder(std::uint64_t allowance) : allowance_(allowance) {}

  /// Call before making `count` elements or connections. Throws ExpansionExceeded.
  void spend(std::uint64_t count);
  /// Names the layers that follow.
  void begin_node(std::string_view name, std::string_view type);

  /// Adds a layer and returns its neurons, in order.
  Tensor add(Operation operation, const Shape& shape, Type type);
  [[nodiscard]] const Layer& layer(LayerId id) const { return layers_[id]; }

  /// The layer that holds every element of `x`, if one does.
  [[nodiscard]] static std::optional<LayerId> only_layer(const Tensor& x);
  /// The layer whose neurons are the elements of `x` in order, if there is one.
  [[nodiscard]] std::optional<LayerId> whole_layer(const Tensor& x) const;
  /// That layer, or else a new one that copies the elements.
  LayerId materialise(const Tensor& x);
  /// The neurons of a new layer that copies the elements.
  Tensor copy(const Tensor& x);
  /// `x` with no constant elements but zeros. The others become neurons, so that a sum's rounding bound
  /// sees each one's magnitude.
  Tensor without_constants(const Tensor& x);

  std::vector<Layer> take_layers() { return std::move(layers_); }

 private:
  std::vector<Layer> layers_;
  std::uint64_t allowance_;
  std::string name_;
  std::string type_;
};

/// Writes a sparse Affine neuron by neuron.
class Rows {
 public:
  explicit Rows(Builder& builder) : builder_(&builder) {}

  /// A constant element needs a weight of 1 or -1, and to be the row's only one that is not zero.
  void add(const Element& element, Number weight = {1});
  void end_row();
  /// Makes the layer. See Affine for `extra_roundings`.
  Tensor finish(const Shape& shape, Type type, Index extra_roundings = 0);

 private:
  SparseMap& map_from(LayerId source);

  Builder* builder_;
  Affine affine_;
  Number bias_;
};

/// The weight to store for `weight`, having raised `relative_error` to cover its radius.
double stored_weight(Number weight, double& relative_error);
/// Appends one neuron's bias.
void push_bias(Affine& affine, Number bias);

}  // namespace polycert::onnx
