// support/parallel.h for TSan, which cannot see how oneTBB hands work from thread to thread.

#include <tbb/global_control.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "support/parallel.h"

namespace spherelab {
namespace {

std::atomic<int> threads_allowed = 2;

}  // namespace

void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& body) {
  // What else uses oneTBB stays on one thread.
  static const tbb::global_control kAlone(tbb::global_control::max_allowed_parallelism, 1);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t begin = 0; (begin = next.fetch_add(grain, std::memory_order_relaxed)) < count;)
      body(begin, std::min(begin + grain, count));
  };
  if (count <= grain || threads_allowed == 1) return work();
  std::future<void> other = std::async(std::launch::async, work);
  work();
  other.get();
}

void with_threads(int /*count*/, const std::function<void()>& work) { work(); }

int thread_count() { return threads_allowed; }

ThreadLimit::ThreadLimit(std::size_t threads)
    : control_(nullptr, [before = thread_count()](void*) { threads_allowed = before; }) {
  threads_allowed = threads == 1 ? 1 : 2;
}

}  // namespace spherelab
