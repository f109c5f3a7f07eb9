#include "support/progress.h"

#include <utility>

namespace spherelab {
namespace {

thread_local const ProgressListener* newest_listener = nullptr;

}  // namespace

ProgressListener::ProgressListener(Hear hear)
    : hear_(std::move(hear)), outer_(std::exchange(newest_listener, this)) {}

ProgressListener::~ProgressListener() { newest_listener = outer_; }

bool ProgressListener::is_there() { return newest_listener != nullptr; }

void ProgressListener::tell(const std::string& task, double fraction) {
  if (is_there()) newest_listener->hear_(task, fraction);
}

}  // namespace spherelab
