#pragma once

#include <string_view>

// protozero asserts on a damaged file, which would end the program. Fields makes those checks itself.
#define protozero_assert(condition) static_cast<void>(0)
#include <protozero/pbf_reader.hpp>

#include "formats/onnx/field_numbers.hpp"

namespace polycert::onnx {

/// The fields of one untrusted message. Throws protozero::exception.
class Fields {
 public:
  explicit Fields(std::string_view message) : reader_(message.data(), message.size()) {}

  /// Moves to the next field, whether or not this one was read.
  bool next() {
    if (unread_ && is_packed()) {
      bytes();
    } else if (unread_) {
      reader_.skip();
    }
    unread_ = reader_.next();
    require(!unread_ || tag() != 0);
    return unread_;
  }
  [[nodiscard]] field::Tag tag() const { return reader_.tag(); }

  std::string_view bytes() {
    const std::size_t left = reader_.length();
    const auto view = read(Wire::length_delimited).get_view();
    // protozero's own check adds the length to a pointer, which can wrap around in 32 bits.
    require(view.size() < left);
    return {view.data(), view.size()};
  }
  std::int64_t integer() { return read(Wire::varint).get_int64(); }
  float real() { return read(Wire::fixed32).get_float(); }

  /// A repeated field may come packed or one value at a time.
  void integers(auto&& visit) {
    if (!is_packed()) return visit(integer());
    auto packed = reader_;
    bytes();
    for (const std::int64_t value : packed.get_packed_int64()) visit(value);
  }
  void floats(auto&& visit) {
    if (!is_packed()) return visit(real());
    auto packed = reader_;
    require(bytes().size() % sizeof(float) == 0);
    for (const float value : packed.get_packed_float()) visit(value);
  }
  void doubles(auto&& visit) {
    if (!is_packed()) return visit(read(Wire::fixed64).get_double());
    auto packed = reader_;
    require(bytes().size() % sizeof(double) == 0);
    for (const double value : packed.get_packed_double()) visit(value);
  }

  static void require(bool well_formed) {
    if (!well_formed) throw protozero::exception{};
  }

 private:
  using Wire = protozero::pbf_wire_type;

  [[nodiscard]] bool is_packed() const { return reader_.wire_type() == Wire::length_delimited; }

  protozero::pbf_reader& read(Wire wire) {
    require(reader_.wire_type() == wire);
    unread_ = false;
    return reader_;
  }

  protozero::pbf_reader reader_;
  bool unread_ = false;
};

}  // namespace polycert::onnx
