#pragma once

#include <chrono>
#include <stdexcept>
#include <thread>

namespace spherelab::test {

/// Whether a condition comes to hold within a minute.
template <class Condition>
bool eventually(const Condition& holds,
                std::chrono::milliseconds pause = std::chrono::milliseconds(20)) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

/// Repeats `step` until it returns true. Fails the test by an exception if it never does.
template <class Step>
void repeat_until(const Step& step) {
  if (!eventually(step, {})) throw std::runtime_error("waited a minute in vain");
}

}  // namespace spherelab::test
