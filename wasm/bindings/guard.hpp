#pragma once

#include <emscripten/bind.h>

#include <exception>

#include "values.hpp"

namespace polycert::bindings {

/// The `Fault` of wasm/api/errors.ts.
val write_fault(const std::exception_ptr& failure);

template <auto function, class... Arguments>
val guarded(Arguments... arguments) {
  try {
    return function(arguments...);
  } catch (...) {
    return write_fault(std::current_exception());
  }
}

/// Exports `function`, returning its exceptions as values: thrown, they would reach JavaScript opaque.
template <auto function>
void expose(const char* name) {
  [name]<class... Arguments>(val (*)(Arguments...)) {
    emscripten::function(name, &guarded<function, Arguments...>);
  }(function);
}

}  // namespace polycert::bindings
