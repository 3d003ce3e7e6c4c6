#include "numeric/pool.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace polycert {
namespace {

// Waking a sleeper costs about 50 µs, more than many tasks, so a thread first spins for about as long.
constexpr int spins_before_sleep = 200'000;

struct ThreadState {
  bool in_task = false;
  Ticks ticks = 0;
};

ThreadState& this_thread() {
  thread_local ThreadState state;
  return state;
}

class Pool {
 public:
  Pool() = default;
  Pool(const Pool&) = delete;
  Pool(Pool&&) = delete;
  Pool& operator=(const Pool&) = delete;
  Pool& operator=(Pool&&) = delete;
  ~Pool() {
    stopping_ = true;
    wake_sleepers();
    for (std::thread& worker : workers_) worker.join();
  }

  [[nodiscard]] unsigned size() const { return size_; }

  void resize(unsigned count) {
    size_ = count;
    while (workers_.size() + 1 < count) {
      workers_.emplace_back([this, index = static_cast<unsigned>(workers_.size() + 1)] { serve(index); });
    }
  }

  void run(std::size_t count, const std::function<void(std::size_t)>& task) {
    task_ = &task;
    count_ = count;
    unfinished_ = count;
    unclaimed_ = count;
    if (sleepers_ > 0) wake_sleepers();
    drain();
    wait_until([this] { return unfinished_ == 0; });
    spend(spent_.exchange(0));
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  void serve(unsigned index) {
    while (!stopping_) {
      wait_until([this, index] { return stopping_ || (unclaimed_ > 0 && index < size_); });
      drain();
    }
  }

  /// A claim keeps the job open, so `task_` and `count_` are read only after one has succeeded.
  void drain() {
    std::size_t left = unclaimed_;
    while (left > 0) {
      if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
      const Ticks before = ticks_spent();
      this_thread().in_task = true;
      try {
        (*task_)(count_ - left);
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        failure_ = std::current_exception();
      }
      this_thread().in_task = false;
      spent_ += std::exchange(this_thread().ticks, before) - before;
      if (--unfinished_ == 0 && sleepers_ > 0) wake_sleepers();
      left = unclaimed_;
    }
  }

  void wait_until(const auto& ready) {
    for (int spin = 0; spin < spins_before_sleep; ++spin) {
      if (ready()) return;
    }
    std::unique_lock lock(mutex_);
    ++sleepers_;
    alarm_.wait(lock, ready);
    --sleepers_;
  }

  void wake_sleepers() {
    const std::scoped_lock lock(mutex_);
    alarm_.notify_all();
  }

  std::vector<std::thread> workers_;
  const std::function<void(std::size_t)>* task_ = nullptr;
  std::size_t count_ = 0;
  std::exception_ptr failure_;
  std::atomic<std::size_t> unclaimed_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;
  std::atomic<Ticks> spent_ = 0;
  std::atomic<unsigned> size_ = 1;
  std::atomic<unsigned> sleepers_ = 0;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::condition_variable alarm_;
};

Pool& pool() {
  static Pool instance;
  return instance;
}

}  // namespace

void set_thread_count(unsigned count) { pool().resize(std::clamp(count, 1U, max_threads)); }

unsigned thread_count() { return pool().size(); }

void spend(Ticks ticks) { this_thread().ticks += ticks; }

Ticks ticks_spent() { return this_thread().ticks; }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count > 1 && thread_count() > 1 && !this_thread().in_task) {
    pool().run(count, task);
  } else {
    for (std::size_t i = 0; i < count; ++i) task(i);
  }
}

}  // namespace polycert
