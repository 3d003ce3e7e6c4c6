#pragma once

#include <cstddef>
#include <functional>

namespace polycert {

inline constexpr unsigned max_threads = 16;

/// Sets how many threads, the caller's included, share the work. They persist, and sleep when idle.
/// A build without threads stays at one.
void set_thread_count(unsigned count);
unsigned thread_count();

/// The calling thread's number, below `max_threads`.
unsigned thread_index();

/// Runs task(0) to task(count - 1) in any order and waits for them. Within a task it is a plain loop.
/// If tasks throw, one of their exceptions is thrown here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace polycert
