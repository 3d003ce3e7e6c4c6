#pragma once

#include <string_view>

namespace polycert::onnx {

/// Names the files that people most often mistake for a model.
void refuse_other_formats(std::string_view bytes);

/// Refuses what a failed download leaves in a file's place. `subject` and `wanted` are for the message.
void refuse_placeholder(std::string_view bytes, std::string_view subject, std::string_view wanted);

}  // namespace polycert::onnx
