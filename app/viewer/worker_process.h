#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "app/viewer/events.h"
#include "app/worker/channel.h"
#include "app/worker/shared_pixels.h"

namespace spherelab {

/// A running `spherelab worker`, which ends with this object.
class WorkerProcess {
 public:
  /// `flags` are for its command line.
  WorkerProcess(const SharedPixels& pixels, const std::vector<std::string>& flags);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  void send(const Request& request);

  /// An Activity, a Reply or, once, that it has ended. Nothing if none comes in time.
  std::optional<Event> receive(int timeout_ms);

 private:
  int end();

  std::optional<Channel> channel_;
  std::optional<pid_t> id_;
};

}  // namespace spherelab
