#pragma once

#include <cstdint>

/// Field numbers from onnx.proto, by message.
namespace polycert::onnx::field {

using Tag = std::uint32_t;

namespace model {
inline constexpr Tag ir_version = 1, producer = 2, graph = 7, opset = 8;
}
namespace opset {
inline constexpr Tag domain = 1, version = 2;
}
namespace graph {
inline constexpr Tag node = 1, name = 2, initializer = 5, input = 11, output = 12, sparse_initializer = 15;
}
namespace node {
inline constexpr Tag input = 1, output = 2, name = 3, type = 4, attribute = 5, domain = 7;
}
namespace attribute {
inline constexpr Tag name = 1, real = 2, integer = 3, text = 4, tensor = 5, graph = 6, reals = 7, integers = 8,
                     kind = 20;
}
namespace tensor {
inline constexpr Tag dimensions = 1, type = 2, floats = 4, int32s = 5, int64s = 7, name = 8, raw = 9, doubles = 10,
                     uint64s = 11, external = 13, data_location = 14;
}
namespace entry {
inline constexpr Tag key = 1, value = 2;
}
namespace value_info {
inline constexpr Tag name = 1, type = 2;
}
namespace type {
inline constexpr Tag tensor = 1;
}
namespace tensor_type {
inline constexpr Tag element = 1, shape = 2;
}
namespace shape {
inline constexpr Tag dimension = 1;
}
namespace dimension {
inline constexpr Tag size = 1, name = 2;
}

}  // namespace polycert::onnx::field
