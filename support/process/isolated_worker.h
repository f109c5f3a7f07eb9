#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/process/descriptor.h"

namespace spherelab {

/// Runs a function in a forked process, for a library that bad input may crash, stall or make
/// print. The function must use no threads, and nothing that this process's threads may have
/// locked.
class IsolatedWorker {
 public:
  using Work = std::string (*)(std::string_view request);

  struct Allowance {
    std::uint64_t bytes;
    std::uint64_t seconds;  ///< Of CPU time.
  };

  explicit IsolatedWorker(Work work) : work_(work) {}
  IsolatedWorker(const IsolatedWorker&) = delete;
  IsolatedWorker& operator=(const IsolatedWorker&) = delete;
  ~IsolatedWorker() { stop(); }

  /// Nothing if the work crashed, threw or went past its allowance. The process lasts from one call
  /// to the next, and is replaced if it has failed.
  std::optional<std::string> run(std::string_view request, Allowance allowance);

 private:
  void start();
  void stop();

  Work work_;
  pid_t child_ = 0;
  std::optional<Descriptor> socket_;
};

}  // namespace spherelab
