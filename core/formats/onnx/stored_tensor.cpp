#include <bit>
#include <charconv>
#include <cstring>
#include <ranges>

#include "formats/onnx/fields.hpp"
#include "formats/onnx/limits.hpp"
#include "formats/onnx/proto.hpp"
#include "formats/onnx/refuse.hpp"

namespace polycert::onnx {
namespace {

static_assert(std::endian::native == std::endian::little, "raw tensor data is little-endian");

using Bytes = std::span<const std::byte>;

struct Header {
  Shape shape;
  Type type;
  std::optional<Bytes> raw;
};

Header read_header(std::string_view message) {
  Integers dimensions;
  std::int64_t type = 0;
  std::optional<Bytes> raw;
  const auto add_dimension = [&](std::int64_t size) {
    if (dimensions.size() == limits::rank) refuse("has more than ", limits::rank, " dimensions, which is the limit");
    dimensions.push_back(size);
  };
  for (Fields fields(message); fields.next();) {
    switch (fields.tag()) {
      case field::tensor::dimensions:
        fields.integers(add_dimension);
        break;
      case field::tensor::type:
        type = fields.integer();
        break;
      case field::tensor::raw:
        raw = std::as_bytes(std::span<const char>(fields.bytes()));
        break;
      default:
        break;
    }
  }
  return {.shape = checked_shape(dimensions, limits::stored_elements), .type = type_numbered(type), .raw = raw};
}

struct RawFormat {
  std::size_t width;
  void (*convert)(Bytes, std::span<double>);
};

template <class T>
constexpr RawFormat raw_format_of{sizeof(T), [](Bytes bytes, std::span<double> values) {
                                    for (std::size_t i = 0; i < values.size(); ++i) {
                                      T value{};
                                      std::memcpy(&value, &bytes[i * sizeof(T)], sizeof(T));
                                      values[i] = static_cast<double>(value);
                                    }
                                  }};

RawFormat raw_format(Type type) {
  switch (type) {
    case Type::float32:
      return raw_format_of<float>;
    case Type::float64:
      return raw_format_of<double>;
    case Type::boolean:
    case Type::uint8:
      return raw_format_of<std::uint8_t>;
    case Type::int8:
      return raw_format_of<std::int8_t>;
    case Type::uint16:
      return raw_format_of<std::uint16_t>;
    case Type::int16:
      return raw_format_of<std::int16_t>;
    case Type::uint32:
      return raw_format_of<std::uint32_t>;
    case Type::int32:
      return raw_format_of<std::int32_t>;
    case Type::uint64:
      return raw_format_of<std::uint64_t>;
    case Type::int64:
      break;
  }
  return raw_format_of<std::int64_t>;
}

field::Tag list_field(Type type) {
  switch (type) {
    case Type::float32:
      return field::tensor::floats;
    case Type::float64:
      return field::tensor::doubles;
    case Type::int64:
      return field::tensor::int64s;
    case Type::uint32:
    case Type::uint64:
      return field::tensor::uint64s;
    default:
      return field::tensor::int32s;
  }
}

void visit_listed(std::string_view message, Type type, auto&& visit) {
  const field::Tag tag = list_field(type);
  for (Fields fields(message); fields.next();) {
    if (fields.tag() != tag) continue;
    if (type == Type::float32)
      fields.floats(visit);
    else if (type == Type::float64)
      fields.doubles(visit);
    else if (tag == field::tensor::uint64s)
      fields.integers([&](std::int64_t x) { visit(static_cast<std::uint64_t>(x)); });
    else
      fields.integers(visit);
  }
}

std::uint64_t byte_count(std::string_view digits, std::uint64_t otherwise) {
  if (digits.empty()) return otherwise;
  std::uint64_t count = 0;
  const char* const last = std::to_address(digits.end());
  const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, count);
  if (error != std::errc{} || end != last) refuse("has ", quote(digits), " for an offset or length");
  return count;
}

Bytes external_bytes(const StoredTensor& tensor, const WeightFiles& files, std::uint64_t needed) {
  const std::string_view name = checked_location(tensor);
  const auto file = files.find(name);
  if (file == files.end()) refuse("is kept in the file ", quote(name), "; supply that file with the model");
  const std::uint64_t offset = byte_count(tensor.offset, 0);
  const std::uint64_t length = byte_count(tensor.length, needed);
  if (offset > file->second.size() || length > file->second.size() - offset) {
    refuse("lies beyond the end of ", quote(name), ", which is cut short or belongs to another model");
  }
  return file->second.subspan(offset, length);
}

Tensor decode_values(const StoredTensor& tensor, const WeightFiles& files) {
  const Header header = read_header(tensor.message);
  const RawFormat format = raw_format(header.type);
  const std::uint64_t size = product(header.shape);
  const auto raw = tensor.location ? external_bytes(tensor, files, size * format.width) : header.raw;
  if (raw) {
    if (raw->size() != size * format.width) refuse("has shape ", header.shape, " but ", raw->size(), " bytes of data");
    if (header.type == Type::float32) return Tensor::borrowed(header.shape, *raw);
    return Tensor::stored(header.shape, header.type, [&](std::span<double> values) { format.convert(*raw, values); });
  }
  std::uint64_t listed = 0;
  visit_listed(tensor.message, header.type, [&](auto) { ++listed; });
  if (listed != size) refuse("has shape ", header.shape, " but ", listed, " values");
  return Tensor::stored(header.shape, header.type, [&](std::span<double> values) {
    visit_listed(tensor.message, header.type,
                 [next = values.begin()](auto value) mutable { *next++ = static_cast<double>(value); });
  });
}

}  // namespace

std::string_view checked_location(const StoredTensor& tensor) {
  const std::string_view name = tensor.location.value_or("");
  bool escapes = name.empty() || name.starts_with('/') || name.find_first_of({"\\:\0", 3}) != std::string_view::npos;
  for (const auto part : std::views::split(name, '/')) escapes = escapes || std::string_view(part) == "..";
  if (escapes) refuse("the weight file ", quote(name), " is not inside the model's folder");
  return name;
}

Tensor decode(const StoredTensor& tensor, const WeightFiles& files) {
  try {
    return decode_values(tensor, files);
  } catch (const protozero::exception&) {
    refuse("reads tensor ", quote(tensor.name), ", which is damaged");
  } catch (const InputError& error) {
    refuse("reads tensor ", quote(tensor.name), ", which ", error.what());
  }
}

}  // namespace polycert::onnx
