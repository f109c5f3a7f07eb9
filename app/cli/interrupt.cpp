#include "app/cli/interrupt.h"

#include <atomic>

namespace spherelab {
namespace {

std::atomic<int> pending_signal = 0;

void defer(int number, struct sigaction& old) {
  struct sigaction action {};
  action.sa_handler = [](int received) { pending_signal = received; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(number, &action, &old);
}

}  // namespace

InterruptGuard::InterruptGuard() {
  defer(SIGINT, old_interrupt_);
  defer(SIGTERM, old_terminate_);
}

InterruptGuard::~InterruptGuard() {
  sigaction(SIGINT, &old_interrupt_, nullptr);
  sigaction(SIGTERM, &old_terminate_, nullptr);
}

bool InterruptGuard::is_pending() { return pending_signal != 0; }

void InterruptGuard::check() {
  if (const int number = pending_signal; number != 0) throw Interrupted(number);
}

}  // namespace spherelab
