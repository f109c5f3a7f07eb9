#include "support/parallel.h"

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace spherelab {

void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& body) {
  using Piece = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(
      Piece(0, count, grain), [&](const Piece& piece) { body(piece.begin(), piece.end()); },
      tbb::simple_partitioner());
}

void with_threads(int count, const std::function<void()>& work) {
  tbb::task_arena(std::min(count, thread_count())).execute(work);
}

int thread_count() {
  const std::size_t limit =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return std::min(static_cast<int>(limit), tbb::this_task_arena::max_concurrency());
}

ThreadLimit::ThreadLimit(std::size_t threads)
    : control_(std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                     threads)) {}

}  // namespace spherelab
