#pragma once

#include <string>
#include <vector>

#include "backends/code/image_info.h"
#include "backends/device/device.h"
#include "backends/launch/launch_file.h"

namespace spherelab {

/// The scene's spheres, on the host.
struct SphereTable {
  std::vector<Sphere> spheres;
  std::vector<Surface> surfaces;
  std::vector<Material> materials;
};

/// What a launch file's formulas come to for one picture. Mistakes are InputErrors.
class LaunchInputs {
 public:
  /// The spheres are fetched from `device` only if `launch` asks for them.
  LaunchInputs(const LaunchFile& launch, const Settings& settings, Device& device,
               const kernel::SceneView& scene);

  FormulaScope scope() const { return {settings_, sphere_count_}; }

  /// While this stays the same, so does all that the buffers and the set-up kernels depend on.
  const std::string& setup_digest() const { return setup_digest_; }

  std::size_t picture_bytes() const { return picture_bytes_; }
  std::size_t size_of(const Contents& contents) const;
  /// They must fit in `room`.
  std::string bytes_of(const Contents& contents, const Addresses& addresses,
                       std::size_t room = SIZE_MAX) const;

  /// Works out every value, as a run would, and keeps none. `launch` is matched to `image`.
  void rehearse(const LaunchFile& launch, const ImageInfo& image) const;

 private:
  Settings settings_;
  std::uint32_t sphere_count_;
  std::size_t picture_bytes_;
  SphereTable table_;
  std::string setup_digest_;
};

}  // namespace spherelab
