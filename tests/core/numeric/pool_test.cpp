#include "numeric/pool.hpp"

#include <doctest/doctest.h>

#include <stdexcept>
#include <vector>

using namespace polycert;

TEST_CASE("every task runs once and its effort reaches the caller, on any number of threads") {
  for (const unsigned threads : {1U, 3U, 2U}) {
    set_thread_count(threads);
    std::vector<int> runs(1000);
    const Ticks before = ticks_spent();
    parallel_for(100, [&](std::size_t outer) {
      parallel_for(10, [&](std::size_t inner) {
        ++runs[(outer * 10) + inner];
        spend(7);
      });
    });
    CHECK(runs == std::vector<int>(1000, 1));
    CHECK(ticks_spent() - before == 7000);
  }
  set_thread_count(1);
}

TEST_CASE("a task's exception reaches the caller, and the pool goes on working") {
  set_thread_count(2);
  CHECK_THROWS_AS(parallel_for(8, [](std::size_t) { throw std::range_error("task"); }), std::range_error);
  std::vector<int> runs(8);
  parallel_for(8, [&](std::size_t k) { ++runs[k]; });
  CHECK(runs == std::vector<int>(8, 1));
  set_thread_count(1);
}
