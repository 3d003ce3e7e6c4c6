#include "guard.hpp"

#include <new>
#include <stdexcept>
#include <string>

#include "formats/vnnlib/vnnlib_error.hpp"
#include "numeric/input_error.hpp"

namespace polycert::bindings {
namespace {

val fault(const char* kind, const std::string& message) { return object({{"fault", kind}, {"message", message}}); }

val out_of_memory() {
  return fault("input",
               "this needs more memory than the engine can have (4 GB at most); try a smaller network or region, or "
               "the interval method");
}

}  // namespace

val write_fault(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const VnnlibError& error) {
    val result = fault("input", error.what());
    if (error.line() > 0) {
      result.set("line", error.line());
      result.set("column", error.column());
    }
    return result;
  } catch (const InputError& error) {
    return fault("input", error.what());
  } catch (const std::bad_alloc&) {
    return out_of_memory();
  } catch (const std::length_error&) {
    return out_of_memory();
  } catch (const std::exception& error) {
    return fault("other", std::string("internal error: ") + error.what());
  }
}

}  // namespace polycert::bindings
