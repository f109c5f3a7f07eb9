#include "api/boundary.h"
#include "support/progress.h"

namespace spherelab {

struct ProgressScope::State : ProgressListener {
  using ProgressListener::ProgressListener;
};

ProgressScope::ProgressScope(std::function<void(const std::string& task, double fraction)> hear)
    : state_(std::make_unique<State>(
          [call = std::move(hear)](const std::string& task, double fraction) {
            try {
              call(task, fraction);
            } catch (...) {
              throw CallersException{std::current_exception()};
            }
          })) {}

ProgressScope::~ProgressScope() = default;

}  // namespace spherelab
