#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "backends/film.h"
#include "backends/traits.h"
#include "backends/variant.h"

namespace spherelab {

/// How a renderer's code was made.
struct BuildReport {
  std::string compiler;
  std::vector<std::string> flags;
  Stages stages;              ///< Of "context", "compile" and "load", those that it went through.
  std::string source;         ///< A digest of the kernel's text.
  bool compiled_now = false;  ///< A compiler ran in this process, and no cache saved it the work.
  bool compiles_at_run_time = false;
  bool reads_tiles = false;           ///< Its camera rays are known to be the built-in kernel's.
  std::optional<SceneTraits> traits;  ///< Those compiled in.
  /// SceneTraits::pipeline of the shots that it renders, unless it renders all.
  std::optional<std::string> pipeline;
  std::optional<BlockSize> block;
  std::optional<int> registers;
  std::optional<int> local_bytes;  ///< For each thread: its stacks, and what was spilled.
  std::optional<int> spill_bytes;
  std::string log;  ///< The compiler's warnings.
};

/// Called now and then during a long launch that can be stopped. It may throw to stop it.
using Heartbeat = std::function<void()>;

struct RenderRequest {
  kernel::Batch batch;
  bool keep_sums = false;   ///< A later request will add samples to these pixels.
  bool count_rays = false;  ///< Costs time, so a benchmark counts in a frame that it does not time.
  kernel::Recording recording = {};  ///< For a renderer that was prepared to record.
  kernel::TileLists tiles = {};      ///< For one that `reads_tiles`, and of this world and shot.
  Heartbeat heartbeat = [] {};
};

struct Tally {
  double kernel_ms = 0;
  std::uint64_t rays = 0;
  std::uint64_t non_finite = 0;

  void operator+=(const Tally& other) {
    kernel_ms += other.kernel_ms;
    rays += other.rays;
    non_finite += other.non_finite;
  }
};

/// One build of the kernel, ready to run. Its code never changes.
class Renderer {
 public:
  Renderer(std::shared_ptr<Device> device, BuildReport report)
      : device_(std::move(device)), report_(std::move(report)) {}
  virtual ~Renderer() = default;

  /// Where its worlds and films must be.
  const std::shared_ptr<Device>& device() const { return device_; }
  const BuildReport& report() const { return report_; }

  /// A specialised renderer is only for scenes and shots with the traits that it was made for, and
  /// one that has a single pipeline for those with the same integrator and kind of index.
  bool suits(const SceneTraits& traits) const {
    return (!report_.traits || report_.traits == traits) &&
           (!report_.pipeline || report_.pipeline == traits.pipeline());
  }

  /// Adds one batch of a completed shot to `film`, in one launch.
  Tally render(const World& world, const Shot& shot, const RenderRequest& request, Film& film);

 private:
  /// Runs the kernel to its end and returns the milliseconds that it took.
  virtual double launch(const kernel::RenderParams& params, const Heartbeat& heartbeat) = 0;

  std::shared_ptr<Device> device_;
  BuildReport report_;
};

}  // namespace spherelab
