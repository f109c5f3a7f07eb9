#pragma once

#include <exception>
#include <optional>
#include <string>

namespace spherelab {

enum class ExitCode {
  kDone = 0,
  kDifferent = 1,
  kBadInput = 2,
  kUnavailable = 3,
  kBuildFailed = 4,
  kDeviceFailed = 5,
};

/// An error as a value, for work that goes on without the part that failed.
struct Failure {
  ExitCode code;
  std::string message;
};

Failure failure_of(const std::exception& error);

template <class Action>
std::optional<Failure> attempt(const Action& action) {
  try {
    action();
    return std::nullopt;
  } catch (const std::exception& error) {
    return failure_of(error);
  }
}

}  // namespace spherelab
