#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/errors.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

class ShaderLibrary : public testing::Test {
 protected:
  Finished spherelab(const std::string& words) const {
    return run(scratch, words, {"SPHERELAB_CACHE_DIR=" + kernel_cache().string()});
  }

  void expect_builds_quietly(const std::string& file) const {
    for (const char* backend : {"nvrtc:specialize", "lto"}) {
      const Finished finished =
          spherelab(fmt::format("kernel classic --shader {} --backend={}", file, backend));
      EXPECT_EQ(finished.code, 0) << finished.err;
      EXPECT_FALSE(contains(finished.err, "): warning")) << finished.err;
    }
  }

  std::string hash_with(const std::string& flags) const {
    const Finished finished = spherelab("render weekend --size 64x36 --samples 8 --json " + flags);
    EXPECT_EQ(finished.code, 0) << finished.err;
    return finished.code == 0 ? std::string(nlohmann::json::parse(finished.out).at("hash")) : "";
  }

  void SetUp() override {
    std::filesystem::copy(source_path("assets/shaders"), scratch.folder());
    copy_file(source_path("assets/pictures/ink.jpg"), scratch.path("ink.jpg"));
  }

  Scratch scratch;
};

TEST_F(ShaderLibrary, TheExamplesAndTheHabitsOfGlslCompile) {
  scratch.write("toy.cu", R"(
const vec3 kSun = vec3(1., 2., 3.);
const mat2 kTurn = mat2(.8, .6, -.6, .8);
float hash(vec2 p) { return fract(sin(dot(p, vec2(12.9, 78.2))) * 43758.5); }
vec3 palette(float t) { return .5 + .5 * cos(6.28 * (t + vec3(0, .33, .67))); }
Vec3 shade(const SurfacePoint& p) {
  vec2 uv = (2. * p.pixel - p.resolution) / p.resolution.y;
  uv *= kTurn;
  uv = mod(uv + p.time, 1.) - .5;
  vec3 col = p.is_front ? p.color : vec3(0);
  col = mix(col, palette(hash(floor(uv * 8.))), smoothstep(.1, .2, length(uv)));
  col *= max(dot(p.normal, normalize(kSun)), 0) + clamp(atan(uv.y, uv.x), 0., 1.);
  col += step(.5, abs(uv.x)) * pow(max(col, 0.), vec3(2.2)) / exp(-p.distance);
  vec4 both = vec4(swizzle(col, "bgr"), 1.);
  for (int i = 0; i < 3; ++i) both[i] = min(both[i], 1);
  return sqrt(xyz(both)) * p.light(0).emission * p.parameter("tint", vec3(1, .5, 0), 0, 1);
})");
  for (const char* file : {"path.cu", "iridescent.cu", "toy.cu"}) expect_builds_quietly(file);
}

/// Each of its functions gives an `Own`, and is called with arguments that need converting.
TEST_F(ShaderLibrary, AShaderThatHasItsOwnOfEverythingKeepsThem) {
  scratch.write("own.cu", R"(
struct Own {};
struct vec3 { __device__ vec3(Vec3) {} };
struct Vec2 {};
using vec2 = int;
__device__ float time = 1;
constexpr float step = 0.5f;
__device__ Own mix(Vec3, Vec3, float) { return {}; }
template <class T> __device__ Own clamp(T, float, float) { return {}; }
__device__ Own length(vec3) { return {}; }
__device__ Own trace(const SurfacePoint&, const Vec3&, int = 0) { return {}; }
__device__ Own operator*(float, Vec3) { return {}; }
__device__ Own operator/(const Vec3&, float) { return {}; }
__device__ Own operator-=(Vec3&, Vec3) { return {}; }
__device__ Own sin(Vec3) { return {}; }
__device__ Own fract(float) { return {}; }
namespace mine { __device__ Own smoothstep(float, float, float) { return {}; } }
using namespace mine;
#define mod(a, b) Own{}
template <class F> __device__ Own apply(F f) { return f(step); }
__device__ Vec3 shade(const SurfacePoint& p) {
  Vec3 c = p.color;
  const Own all[] = {mix(c, {1, 1, 1}, 0.5), clamp(c, 0, 1), clamp(0.5, 0, 1), length(c), trace(p, c),
                     2 * c, 0.5 * c, c / 2, c -= c, sin(c), apply(fract), smoothstep(0, 1, 0.5), mod(c, 1)};
  return c * time * sizeof(all);
})");
  expect_builds_quietly("own.cu");
}

TEST_F(ShaderLibrary, GivesTheSameBitsCompiledInOrLinkedAndFollowsItsSettings) {
  REQUIRE_BACKEND("lto");
  std::set<std::string> hashes;
  for (const std::string flags :
       {"path.cu", "path.cu --param bounces=2", "path.cu --texture ink.jpg", "iridescent.cu",
        "iridescent.cu --time 2"}) {
    const std::string hash = hash_with("--backend=nvrtc --shader " + flags);
    EXPECT_EQ(hash_with("--backend=lto --shader " + flags), hash) << flags;
    EXPECT_TRUE(hashes.insert(hash).second) << flags;
  }
}

}  // namespace
}  // namespace spherelab::test
