#include "support/failure.h"

#include <new>

#include "support/errors.h"

namespace spherelab {
namespace {

template <class Kind>
bool is(const std::exception& error) {
  return dynamic_cast<const Kind*>(&error) != nullptr;
}

}  // namespace

Failure failure_of(const std::exception& error) {
  if (is<Unavailable>(error)) return {ExitCode::kUnavailable, error.what()};
  if (is<BuildError>(error)) return {ExitCode::kBuildFailed, error.what()};
  if (is<DeviceError>(error)) return {ExitCode::kDeviceFailed, error.what()};
  if (is<std::bad_alloc>(error)) {
    return {ExitCode::kDeviceFailed, "out of memory; try fewer spheres or a smaller --size"};
  }
  return {ExitCode::kBadInput, error.what()};
}

}  // namespace spherelab
