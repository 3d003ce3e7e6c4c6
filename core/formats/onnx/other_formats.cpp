#include "formats/onnx/other_formats.hpp"

#include <algorithm>

#include "formats/onnx/refuse.hpp"

namespace polycert::onnx {

void refuse_other_formats(std::string_view bytes) {
  if (bytes.empty()) refuse("the model file is empty");
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\x80\2")) {
    refuse("this is a zip archive or a PyTorch checkpoint, not an ONNX model; export it with torch.onnx.export");
  }
  if (bytes.starts_with("\x89HDF")) refuse("this is a Keras HDF5 file, not an ONNX model; convert it with tf2onnx");
  refuse_placeholder(bytes, "this", "an ONNX model");
}

void refuse_placeholder(std::string_view bytes, std::string_view subject, std::string_view wanted) {
  if (bytes.starts_with("version https://git-lfs")) {
    refuse(subject, " is a Git LFS pointer, not ", wanted, "; fetch the file with git lfs pull");
  }
  bytes.remove_prefix(std::min(bytes.size(), bytes.find_first_not_of(" \t\r\n")));
  for (const std::string_view start : {"<!DOCTYPE html", "<!doctype html", "<html lang", "<html>"}) {
    if (bytes.starts_with(start)) refuse(subject, " is a web page, not ", wanted, "; download the raw file");
  }
}

}  // namespace polycert::onnx
