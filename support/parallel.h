#pragma once

#include <cstddef>
#include <functional>
#include <memory>

// The thread pool that scene building and the CPU backend share.

namespace spherelab {

/// Calls `body(begin, end)` on pieces of [0, count) no longer than `grain`.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& body);

/// Runs `work` with at most `count` threads of the pool, counting this one. For work that goes on
/// beside other work: idle threads spin for a while after each loop.
void with_threads(int count, const std::function<void()>& work);

/// How many threads the pool uses at present.
int thread_count();

/// Caps the pool for as long as it lives.
class ThreadLimit {
 public:
  explicit ThreadLimit(std::size_t threads);

 private:
  std::shared_ptr<void> control_;
};

}  // namespace spherelab
