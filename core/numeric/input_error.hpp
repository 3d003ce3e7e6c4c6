#pragma once

#include <stdexcept>

namespace polycert {

/// The user's input is at fault. The message says what was found, where, and what to do.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace polycert
