// What needs no model.

#include <emscripten/heap.h>

#include <string>

#include "formats/onnx/read_onnx.hpp"
#include "guard.hpp"
#include "network/exercise.hpp"
#include "numeric/pool.hpp"

namespace polycert::bindings {
namespace {

val set_threads(unsigned count) {
  set_thread_count(count);
  return val::undefined();
}

val memory_size() { return val(static_cast<double>(emscripten_get_heap_size())); }

val operators() {
  return list(onnx_operator_names(), [](std::string_view name) { return std::string(name); });
}

val curve(const val& activation, const val& xs) {
  const Activation function = read_activation(activation);
  std::vector<double> values = read_numbers(xs);
  for (double& value : values) value = function.value(value);
  return val::array(values);
}

val exercise(int repeats) { return val(exercise_kernel(repeats)); }

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  expose<set_threads>("setThreads");
  expose<memory_size>("memorySize");
  expose<operators>("operators");
  expose<curve>("curve");
  expose<exercise>("exerciseKernel");
}

}  // namespace polycert::bindings
