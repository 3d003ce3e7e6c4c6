#include "formats/onnx/tensor.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <xtensor/containers/xarray.hpp>
#include <xtensor/containers/xtensor.hpp>
#include <xtensor/core/xvectorize.hpp>
#include <xtensor/misc/xmanipulation.hpp>
#include <xtensor/views/xbroadcast.hpp>

#include "formats/onnx/limits.hpp"
#include "formats/onnx/refuse.hpp"

namespace polycert::onnx {
namespace {

using Flat = xt::xtensor<double, 1>;
using Positions = xt::xarray<Index>;

Positions::shape_type extents(const Shape& shape) { return {shape.begin(), shape.end()}; }

/// A tensor of this shape that holds 0, 1, 2... Rearranging it tells where each element goes.
Positions positions_in(const Shape& shape) {
  Positions positions(extents(shape));
  std::iota(positions.data(), positions.data() + positions.size(), Index{0});
  return positions;
}

Flat zeros(Index size) { return Flat(Flat::shape_type{size}, 0.0); }

Shape checked(const Shape& shape, Index made_from) { return checked_shape({shape.begin(), shape.end()}, made_from); }

}  // namespace

/// Each array is flat, and empty unless some element needs it.
struct Tensor::Storage {
  struct Place {
    LayerId layer = Element::no_layer;
    Index neuron = 0;
  };

  mutable Flat values = zeros(0);
  Flat radii = zeros(0);
  std::vector<Place> places;
  /// Stands in for `values` until they are asked for as a whole.
  std::span<const std::byte> floats;
  /// Stands in for `places` when element i is this layer's neuron i.
  std::optional<LayerId> layer;

  [[nodiscard]] double value(std::size_t i) const {
    if (floats.empty()) return values.data()[i];
    float single = 0;
    std::memcpy(&single, &floats[i * sizeof(float)], sizeof(float));
    return single;
  }
};

Tensor::Tensor(Shape shape, Type type, std::shared_ptr<const Storage> storage)
    : shape_(std::move(shape)), size_(product(shape_)), type_(type), storage_(std::move(storage)) {}

Tensor Tensor::generate(Shape shape, Type type, const std::function<Element(Index)>& element, Index made_from) {
  const Index size = product(checked(shape, made_from));
  auto storage = std::make_shared<Storage>();
  const auto set = [size](Flat& array, Index i, double value) {
    if (array.size() == 0) array = zeros(size);
    array.data()[i] = value;
  };
  bool in_order = size > 0;
  for (Index i = 0; i < size; ++i) {
    const Element next = element(i);
    if (next.is_constant()) {
      set(storage->values, i, next.number.value);
      if (next.number.radius != 0) set(storage->radii, i, next.number.radius);
    } else {
      storage->places.resize(size);
      storage->places[i] = {.layer = next.layer, .neuron = next.neuron};
    }
    in_order = in_order && !next.is_constant() && next.neuron == i && next.layer == storage->places.front().layer;
  }
  if (in_order) return neurons_of(storage->places.front().layer, std::move(shape), type);
  return {std::move(shape), type, std::move(storage)};
}

Tensor Tensor::stored(Shape shape, Type type, const std::function<void(std::span<double>)>& fill) {
  auto storage = std::make_shared<Storage>();
  storage->values.resize({product(shape)});
  const std::span values(storage->values.data(), storage->values.size());
  fill(values);
  if (is_floating(type)) return {std::move(shape), type, std::move(storage)};
  return generate(
      std::move(shape), type, [&](Index i) { return Element::constant(whole_number(values[i])); },
      static_cast<Index>(values.size()));
}

Tensor Tensor::borrowed(Shape shape, std::span<const std::byte> floats) {
  auto storage = std::make_shared<Storage>();
  storage->floats = floats;
  return {std::move(shape), Type::float32, std::move(storage)};
}

Tensor Tensor::neurons_of(LayerId layer, Shape shape, Type type) {
  auto storage = std::make_shared<Storage>();
  storage->layer = layer;
  return {std::move(shape), type, std::move(storage)};
}

Tensor Tensor::scalar(double value, Type type) {
  return generate({}, type, [&](Index) { return Element::constant({value}); });
}

Tensor Tensor::list(const Integers& values) {
  return generate({static_cast<Index>(values.size())}, Type::int64,
                  [&](Index i) { return Element::constant(whole_number(static_cast<double>(values[i]))); });
}

bool Tensor::is_constant() const { return !storage_->layer && storage_->places.empty(); }
std::optional<LayerId> Tensor::layer_in_order() const { return storage_->layer; }
bool Tensor::is_exact() const { return is_constant() && storage_->radii.size() == 0; }

bool Tensor::is_all(double value) const {
  return is_exact() && std::ranges::all_of(values(), [&](double x) { return x == value; });
}

Element Tensor::operator[](Index i) const {
  const auto& [values, radii, places, floats, layer] = *storage_;
  if (layer) return {.layer = *layer, .neuron = i};
  if (!places.empty() && places[i].layer != Element::no_layer) {
    return {.layer = places[i].layer, .neuron = places[i].neuron};
  }
  return Element::constant({storage_->value(i), radii.size() == 0 ? 0 : radii.data()[i]});
}

std::span<const double> Tensor::values() const {
  Flat& values = storage_->values;
  if (!storage_->floats.empty() && values.size() == 0) {
    values.resize({size_});
    write_transposed(1, {values.data(), size_});
  }
  return {values.data(), values.size()};
}

void Tensor::write_transposed(Index rows, std::span<double> result) const {
  // In tiles that fit the cache, since one of the two sides is walked across its rows.
  constexpr Index tile = 16;
  const Storage& storage = *storage_;
  const Index columns = size_ / rows;
  for (Index left = 0; left < columns; left += tile) {
    for (Index top = 0; top < rows; top += tile) {
      for (Index column = left; column < std::min(left + tile, columns); ++column) {
        for (Index row = top; row < std::min(top + tile, rows); ++row) {
          result[(column * rows) + row] = storage.value((row * columns) + column);
        }
      }
    }
  }
}

Tensor Tensor::reshaped(Shape shape) const {
  if (product(checked(shape, limits::stored_elements)) != size_) refuse("cannot reshape ", shape_, " to ", shape);
  return {std::move(shape), type_, storage_};
}

Tensor Tensor::retyped(Type type) const { return {shape_, type, storage_}; }

Tensor Tensor::broadcast(const Shape& shape, Index made_from) const {
  if (broadcast_shape(shape_, shape) != shape) refuse("cannot broadcast ", shape_, " to ", shape);
  made_from = std::max(made_from, size_);
  const Index size = product(checked(shape, made_from));
  if (size == size_) return reshaped(shape);
  if (size == 0 || size_ == 1) {
    return generate(shape, type_, [&](Index) { return (*this)[0]; }, made_from);
  }
  // Final axes of length 1, as after a channel's bias, only repeat each element.
  Shape own = shape_;
  Shape leading = shape;
  for (; own.back() == 1; own.pop_back()) leading.pop_back();
  const Index repeats = size / product(leading);
  const Positions from = xt::broadcast(positions_in(own), extents(leading));
  return generate(shape, type_, [&](Index i) { return (*this)[from.data()[i / repeats]]; }, made_from);
}

Tensor Tensor::transposed(const std::vector<Index>& order) const {
  Shape shape;
  std::vector<Index> moved;
  for (const Index axis : order) {
    shape.push_back(shape_[axis]);
    if (shape_[axis] > 1) moved.push_back(axis);
  }
  if (size_ == 0 || std::ranges::is_sorted(moved)) return reshaped(shape);
  if (moved.size() == 2 && is_exact()) {
    return stored(shape, type_, [&](std::span<double> result) { write_transposed(shape_[moved.back()], result); });
  }
  const Positions from = xt::transpose(positions_in(shape_), order);
  return generate(shape, type_, [&](Index i) { return (*this)[from.data()[i]]; }, size_);
}

Tensor fold(const Tensor& a, const Tensor& b, Type type, Number (*operation)(Number, Number, Type)) {
  const Index made_from = std::max(a.size(), b.size());
  const Shape shape = checked(broadcast_shape(a.shape(), b.shape()), made_from);
  xt::xarray<Number> results;
  if (product(shape) > 0) {
    const auto combine = xt::vectorize([&](Index i, Index j) { return operation(a[i].number, b[j].number, type); });
    results = combine(positions_in(a.shape()), positions_in(b.shape()));
  }
  return Tensor::generate(shape, type, [&](Index i) { return Element::constant(results.data()[i]); }, made_from);
}

Index product(std::span<const Index> dimensions) {
  return std::accumulate(dimensions.begin(), dimensions.end(), Index{1}, std::multiplies{});
}

Shape checked_shape(const Integers& dimensions, Index made_from) {
  if (dimensions.size() > limits::rank) {
    refuse("has a tensor of ", dimensions.size(), " dimensions; the limit is ", limits::rank);
  }
  const std::uint64_t most = std::max<std::uint64_t>(limits::computed_elements, made_from);
  // Counting 0 as 1 keeps the product of any of the dimensions within the limit too.
  double size = 1;
  for (const std::int64_t dimension : dimensions) {
    if (dimension < 0) refuse("has a tensor of shape ", dimensions, ", with a negative dimension");
    size *= std::max(1.0, static_cast<double>(dimension));
  }
  if (size > static_cast<double>(most)) {
    refuse("has a tensor of shape ", dimensions, "; the limit is ", most, " elements");
  }
  return {dimensions.begin(), dimensions.end()};
}

Shape broadcast_shape(const Shape& a, const Shape& b) {
  Shape shape = a.size() >= b.size() ? a : b;
  const Shape& shorter = a.size() >= b.size() ? b : a;
  for (std::size_t i = 0; i < shorter.size(); ++i) {
    Index& dimension = shape[shape.size() - shorter.size() + i];
    if (dimension == 1) dimension = shorter[i];
    if (shorter[i] != 1 && shorter[i] != dimension) refuse("cannot broadcast ", a, " with ", b);
  }
  return shape;
}

}  // namespace polycert::onnx
