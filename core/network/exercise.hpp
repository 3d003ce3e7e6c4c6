#pragma once

namespace polycert {

/// Takes a panel back through a dense 256 by 256 layer `repeats` times, as back-substitution does, on the
/// calling thread. Returns the floating-point operations done, for the benchmark to time.
double exercise_kernel(int repeats);

}  // namespace polycert
