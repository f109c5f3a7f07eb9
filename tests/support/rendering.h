#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <string>

#include "backends/registry/registry.h"
#include "backends/session/frame.h"

namespace spherelab::test {

/// Shared by all tests, with a kernel cache of its own.
const Registry& registry();

/// Marks the test as skipped, or as failed under SPHERELAB_REQUIRE_GPU=1, unless `backend` runs.
void require_backend(const std::string& backend);

#define REQUIRE_BACKEND(backend)             \
  spherelab::test::require_backend(backend); \
  if (testing::Test::IsSkipped() || testing::Test::HasFatalFailure()) return

/// Marks the test as skipped unless SPHERELAB_FAULT_GPU=1. A kernel that faults or is killed can
/// leave a GPU degraded for its next user.
void require_leave_to_fault();

#define REQUIRE_LEAVE_TO_FAULT()             \
  spherelab::test::require_leave_to_fault(); \
  if (testing::Test::IsSkipped()) return

/// Marks the test as skipped, or as failed under SPHERELAB_REQUIRE_DENOISER=1, unless Open Image
/// Denoise is there.
void require_denoiser();

#define REQUIRE_DENOISER()             \
  spherelab::test::require_denoiser(); \
  if (testing::Test::IsSkipped() || testing::Test::HasFatalFailure()) return

struct Rendered {
  Image image;
  Tally tally;
  bool reads_tiles, was_tiled;
};

/// What no picture may depend on.
struct Means {
  std::uint64_t budget = UINT32_MAX;  ///< The most samples in a launch.
  AccelChoice index = AccelChoice::kFastest;
  TileChoice tiles = TileChoice::kFastest;
};

/// Completes the settings and renders it, counting rays.
Rendered render(const std::string& variant, Scene scene, const Means& means = {});

Scene completed(Scene scene);
SceneTraits traits_of_scene(const Scene& scene);

/// A built-in, made small.
Scene small_scene(std::string_view name, std::uint32_t width, std::uint32_t height,
                  std::uint32_t samples);

/// Runs once for each backend. Suites derive from it and use FOR_EVERY_BACKEND.
class BackendTest : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { require_backend(GetParam()); }
  static Image image_of(const Scene& scene) { return render(GetParam(), scene).image; }
};

inline std::string name_of_instance(const testing::TestParamInfo<std::string>& instance) {
  return instance.param.substr(instance.param.find(':') + 1);
}

/// Every backend, the plugins of $SPHERELAB_PLUGINS too, and nvrtc:specialize.
std::vector<std::string> conforming_variants();

#define FOR_EVERY_BACKEND(suite) \
  INSTANTIATE_TEST_SUITE_P(On, suite, testing::ValuesIn(conforming_variants()), name_of_instance)

}  // namespace spherelab::test
