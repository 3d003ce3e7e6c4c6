#include "values.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "numeric/input_error.hpp"

namespace polycert::bindings {
namespace {

/// A view would dangle once the vector is freed or the memory grows, so it is copied.
template <class T>
val typed_array(const char* type, const T* data, std::size_t size) {
  return val::global(type).new_(emscripten::typed_memory_view(size, data));
}

std::vector<double> ends(const Box& box, double Interval::* end) {
  std::vector<double> values(box.size());
  std::ranges::transform(box, values.begin(), end);
  return values;
}

}  // namespace

val object(std::initializer_list<Field> fields) {
  val result = val::object();
  for (const Field& field : fields) result.set(field.key, field.value);
  return result;
}

val float64_array(std::span<const double> values) { return typed_array("Float64Array", values.data(), values.size()); }

val float32_array(std::span<const float> values) { return typed_array("Float32Array", values.data(), values.size()); }

val byte_array(std::span<const std::byte> bytes) {
  return typed_array("Uint8Array", reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

val finite(std::optional<double> value) { return value && std::isfinite(*value) ? val(*value) : val::null(); }

std::vector<double> lower_ends(const Box& box) { return ends(box, &Interval::lower); }

std::vector<double> upper_ends(const Box& box) { return ends(box, &Interval::upper); }

val write_range(Interval range) { return val::array(std::vector{range.lower, range.upper}); }

Interval read_range(const val& range) { return {range[0].as<double>(), range[1].as<double>()}; }

val write_activation(const Activation& activation) {
  return object({{"name", std::string(activation.name())}, {"a", activation.a}, {"b", activation.b}});
}

Activation read_activation(const val& activation) {
  const auto name = activation["name"].as<std::string>();
  const std::optional<Activation::Kind> kind = activation_kind(name);
  if (!kind) throw InputError("there is no activation named \"" + name + "\"");
  return {.kind = *kind, .a = activation["a"].as<double>(), .b = activation["b"].as<double>()};
}

}  // namespace polycert::bindings
