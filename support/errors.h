#pragma once

#include <optional>
#include <stdexcept>
#include <string>

namespace spherelab {

/// What keeps a backend from working here, and the way out.
struct Obstacle {
  std::string reason;
  std::string remedy;
};

/// One part of the machine: what is there, or else what is wrong.
struct Finding {
  std::string name;
  std::string detail;
  std::optional<Obstacle> obstacle;
};

class Unavailable : public std::runtime_error {
 public:
  explicit Unavailable(const Obstacle& obstacle, const std::string& backend = "")
      : std::runtime_error((backend.empty() ? "" : "backend " + backend + " is unavailable: ") +
                           obstacle.reason + ".\n" + obstacle.remedy),
        obstacle_(obstacle) {}

  const Obstacle& obstacle() const { return obstacle_; }

 private:
  Obstacle obstacle_;
};

/// The kernel did not compile, link or load.
class BuildError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The device faulted, timed out or ran out of memory.
class DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace spherelab
