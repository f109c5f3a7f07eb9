#pragma once

#include <array>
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

inline constexpr std::array<std::string_view, 6> kExitCodeMeanings{
    "Done; for diff, the same within the tolerance",
    "diff found a difference, or bench --baseline a regression",
    "Bad usage, bad input, or output that cannot be written",
    "The backend, the denoiser or ffmpeg is not available here",
    "The kernel did not compile, link or load",
    "The device faulted, timed out or ran out of memory"};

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
