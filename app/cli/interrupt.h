#pragma once

#include <csignal>
#include <stdexcept>

namespace spherelab {

class Interrupted : public std::runtime_error {
 public:
  explicit Interrupted(int number) : std::runtime_error("interrupted"), signal_number(number) {}

  int signal_number;
};

/// While it lives, SIGINT and SIGTERM wait for `check`, so they cannot cut a launch or a write
/// short. A second signal ends the process at once.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  static bool is_pending();

  /// Throws Interrupted if a signal has come.
  static void check();

 private:
  struct sigaction old_interrupt_ {};
  struct sigaction old_terminate_ {};
};

}  // namespace spherelab
