#pragma once

#include <functional>
#include <memory>

#include "backends/compile/build_report.h"
#include "backends/device/device.h"
#include "kernels/params_layout.h"

namespace spherelab {

struct Settings;

/// Called now and then during a long launch that can be stopped. It may throw to stop it.
using Heartbeat = std::function<void()>;

/// One build of the kernel, ready to run. Its code never changes.
class Kernel {
 public:
  Kernel(std::shared_ptr<Device> device, BuildReport report)
      : device_(std::move(device)), report_(std::move(report)) {}
  virtual ~Kernel() = default;

  /// Where its device scenes and films must be.
  const std::shared_ptr<Device>& device() const { return device_; }
  const BuildReport& report() const { return report_; }

  /// A specialised kernel is only for scenes and settings with the traits that it was made for, and
  /// one that has a single pipeline for those with the same integrator and kind of index.
  bool suits(const SceneTraits& traits) const {
    return (!report_.traits || report_.traits == traits) &&
           (!report_.pipeline || report_.pipeline == traits.pipeline());
  }

  /// Comes before each launch of one that draws whole pictures, and is not timed.
  virtual void set_up(const Settings& /*settings*/, const kernel::SceneView& /*scene*/) {}

  /// Runs the kernel to its end and returns the milliseconds that it took.
  virtual double launch(const kernel::RenderParams& params, const Heartbeat& heartbeat) = 0;

 private:
  std::shared_ptr<Device> device_;
  BuildReport report_;
};

}  // namespace spherelab
