#pragma once

#include <cstdint>

namespace polycert::onnx::limits {

/// Of the model and its weight files together.
inline constexpr std::uint64_t file_bytes = 256U << 20U;
/// Nodes, initializers, attributes and names together.
inline constexpr std::uint64_t entries = 1U << 20U;
inline constexpr std::uint64_t rank = 8;
/// Of one If inside another.
inline constexpr std::uint64_t nesting = 8;
/// Of a tensor whose values are in the file.
inline constexpr std::uint64_t stored_elements = 1U << 26U;
/// Of any other tensor, unless it is no larger than a constant that it is made from.
inline constexpr std::uint64_t computed_elements = 1U << 22U;
/// Of one mean. The engine allows for a sum this much larger than the mean, and no more.
inline constexpr std::uint64_t averaged = 1U << 20U;
/// Elements and connections made while reading: this many, and `expansion_per_byte` for each byte of file.
inline constexpr std::uint64_t expansion = 1U << 25U;
inline constexpr std::uint64_t expansion_per_byte = 2;

inline constexpr std::int64_t oldest_opset = 7;
inline constexpr std::int64_t newest_opset = 27;

}  // namespace polycert::onnx::limits
