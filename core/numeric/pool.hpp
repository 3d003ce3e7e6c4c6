#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace polycert {

inline constexpr unsigned max_threads = 16;

/// Sets how many threads, the caller's included, share the work. They persist, and sleep when idle.
/// A build without threads must stay at one.
void set_thread_count(unsigned count);
unsigned thread_count();

/// Effort, counted and never timed, so that it is the same everywhere. A tick is about a processor cycle.
using Ticks = std::uint64_t;

void spend(Ticks ticks);
/// The calling thread's running total. It includes the tasks that it handed out, wherever they ran.
Ticks ticks_spent();

/// While it lives, the calling thread's effort does not count.
class Uncounted {
 public:
  Uncounted() = default;
  Uncounted(const Uncounted&) = delete;
  Uncounted(Uncounted&&) = delete;
  Uncounted& operator=(const Uncounted&) = delete;
  Uncounted& operator=(Uncounted&&) = delete;
  ~Uncounted() { spend(before_ - ticks_spent()); }

 private:
  Ticks before_ = ticks_spent();
};

/// Runs task(0) to task(count - 1) in any order and waits for them. Within a task it is a plain loop.
/// If tasks throw, one of their exceptions is thrown here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// The calling thread's own T, whose buffers are reused so that inner loops allocate nothing.
template <class T>
T& scratch() {
  thread_local T instance;
  return instance;
}

}  // namespace polycert
