#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "network/network.hpp"

namespace polycert {

/// The contents, by name, of the files in which a model keeps weights beside itself.
using WeightFiles = std::map<std::string, std::span<const std::byte>, std::less<>>;

/// The network in an uncompressed ONNX file. Throws InputError, listing every unsupported node.
Network read_onnx(std::span<const std::byte> model, const WeightFiles& files = {});

/// The names that `read_onnx` will look up in its `files`, sorted. Each is a relative path that stays
/// inside the model's folder. Throws InputError.
std::vector<std::string> weight_file_names(std::span<const std::byte> model);

/// The supported operators, sorted.
std::vector<std::string> onnx_operator_names();

}  // namespace polycert
