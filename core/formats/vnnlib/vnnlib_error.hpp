#pragma once

#include <cstddef>
#include <string>

#include "numeric/input_error.hpp"

namespace polycert {

/// A fault in a VNN-LIB text. The message starts with its place: "line 3, column 9: ...".
class VnnlibError : public InputError {
 public:
  /// A fault of the text as a whole, such as its size.
  explicit VnnlibError(const std::string& message) : InputError(message) {}
  VnnlibError(const std::string& message, std::size_t line, std::size_t column)
      : InputError("line " + std::to_string(line) + ", column " + std::to_string(column) + ": " + message),
        line_(line),
        column_(column) {}

  /// Both count from 1, and are 0 if the fault has no one place. Columns count characters, not bytes.
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] std::size_t column() const { return column_; }

 private:
  std::size_t line_ = 0;
  std::size_t column_ = 0;
};

}  // namespace polycert
