#pragma once

#include <emscripten/val.h>

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "activations/activation.hpp"
#include "network/linear_map.hpp"
#include "numeric/interval.hpp"

// Plain data to and from JavaScript. Its shapes have been checked by wasm/api/schema.ts.

namespace polycert::bindings {

using emscripten::val;

/// Anything that converts to a JavaScript value, under its key.
struct Field {
  template <class T>
  Field(const char* name, T&& content) : key(name), value(std::forward<T>(content)) {}

  const char* key;
  val value;
};

val object(std::initializer_list<Field> fields);

/// An array of `convert(item)`.
val list(const auto& items, const auto& convert) {
  const val array = val::array();
  for (const auto& item : items) array.call<void>("push", convert(item));
  return array;
}

/// A vector of `convert(item)`.
auto read_list(const val& array, const auto& convert) {
  std::vector<decltype(convert(array))> items;
  const auto length = array["length"].as<unsigned>();
  items.reserve(length);
  for (unsigned i = 0; i < length; ++i) items.push_back(convert(array[i]));
  return items;
}

val float64_array(std::span<const double> values);
val float32_array(std::span<const float> values);
val byte_array(std::span<const std::byte> bytes);
/// Null unless it is there and finite.
val finite(std::optional<double> value);

/// From an array or a typed array, in one copy.
template <class T = double>
std::vector<T> read_numbers(const val& array) {
  return emscripten::convertJSArrayToNumberVector<T>(array);
}

std::vector<double> lower_ends(const Box& box);
std::vector<double> upper_ends(const Box& box);

val write_range(Interval range);
Interval read_range(const val& range);

val write_activation(const Activation& activation);
Activation read_activation(const val& activation);

}  // namespace polycert::bindings
