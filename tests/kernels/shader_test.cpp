// Shaders, compiled by the host's compiler and run through a Session.

#include "backends/device/cpu/host_device.h"
#include "backends/session/session.h"
#include "kernels/pixel.h"
#include "kernels/shade/shader_calls.h"
#include "kernels/shader_library.h"
#include "support/image/image_file.h"
#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

namespace spherelab::test::shaders {
namespace {

using namespace glsl;  // NOLINT(google-build-using-namespace)

// NOLINTBEGIN(bugprone-suspicious-include,bugprone-reserved-identifier)
#pragma push_macro("__device__")
#undef __device__
#define __device__
namespace path {
#include "assets/shaders/path.cu"
}
namespace iridescent {
#include "assets/shaders/iridescent.cu"
}
#pragma pop_macro("__device__")
// NOLINTEND(bugprone-suspicious-include,bugprone-reserved-identifier)

using Shade = std::function<Vec3(const SurfacePoint&)>;

class HostShader final : public Kernel {
 public:
  explicit HostShader(Shade shade) : Kernel(host_device(), {}), shade_(std::move(shade)) {}

 private:
  static Vec3 call(const SurfacePoint& point) { return (*running)(point); }

  double launch(const kernel::RenderParams& params, const Heartbeat& /*heartbeat*/) override {
    running = &shade_;
    const kernel::Batch& batch = params.batch;
    for (std::uint32_t y = batch.first_row; y < batch.first_row + batch.row_count; ++y) {
      for (std::uint32_t x = 0; x < params.film.width; ++x) {
        const auto result = kernel::sum_samples<kernel::FirstHit<kernel::ShadedBy<call>>>(
            params, {x, y, batch.first_sample, batch.first_sample + batch.sample_count, 1},
            params.scene.geometry.index_kind);
        store_pixel(params, y * params.film.width + x, result.sum);
      }
    }
    return 1;
  }

  static inline const Shade* running = nullptr;
  Shade shade_;
};

Image shaded(Session& session, const Shade& shade) {
  Renderer renderer;
  renderer.kernel = std::make_shared<HostShader>(shade);
  session.render(renderer);
  return session.film_of(renderer).read();
}

Image shaded(const Scene& scene, const Shade& shade) {
  Session session(registry(), completed(scene));
  return shaded(session, shade);
}

/// A unit ball at the origin, of which one ray along -z sees the front.
Scene ball(const Material& material = diffuse()) {
  Scene scene = empty_stage(Integrator::kWhitted, {0.25f, 0.5f, 0.75f}, 1);
  scene.settings.render.width = scene.settings.render.height = 1;
  put(scene, {{0, 0, 0}, 1}, kGrey, material);
  look(scene, {0, 0, 5}, {0, 0, 0}, 1);
  return scene;
}

void visit(Session& session, const std::function<void(const SurfacePoint&)>& check) {
  int calls = 0;
  shaded(session, [&](const SurfacePoint& point) {
    ++calls;
    check(point);
    return Vec3{};
  });
  EXPECT_GT(calls, 0);
}

void visit(const Scene& scene, const std::function<void(const SurfacePoint&)>& check) {
  Session session(registry(), completed(scene));
  visit(session, check);
}

testing::AssertionResult is_near(vec4 got, vec4 wanted, float error = 1e-5f) {
  if (distance(got, wanted) <= error) return testing::AssertionSuccess();
  return testing::AssertionFailure() << got.x << ' ' << got.y << ' ' << got.z << ' ' << got.w;
}
testing::AssertionResult is_near(Vec3 got, Vec3 wanted, float error = 1e-5f) {
  return is_near(vec4(got, 0), vec4(wanted, 0), error);
}
testing::AssertionResult is_near(kernel::Vec2 got, kernel::Vec2 wanted) {
  return is_near(vec3(got, 0), vec3(wanted, 0));
}

TEST(Glsl, VectorsAreMadeOfAnyParts) {
  static constexpr vec4 kAll(vec2(1, 2), 3.0, 4U);
  EXPECT_EQ(std::tuple(kAll.x, kAll[1], kAll[2], kAll[3]), std::tuple(1, 2, 3, 4));
  EXPECT_TRUE(is_near(vec3(kAll), Vec3{1, 2, 3}));
  EXPECT_TRUE(is_near(vec4(swizzle(kAll, "wwx"), swizzle(kAll, "b")), vec4(4, 4, 1, 3)));
  EXPECT_TRUE(is_near(vec3(7), Vec3{7, 7, 7}));
  EXPECT_TRUE(is_near(vec4(0, yzx(xyz(kAll))), vec4(0, 2, 3, 1)));
  EXPECT_TRUE(is_near(vec4(xz(Vec3{1, 2, 3}), yx(zw(kAll))), vec4(1, 3, 4, 3)));
}

TEST(Glsl, NumbersMixWithVectors) {
  vec3 v = 1 - 2 * Vec3{1, 2, 4} / 4 + 0.5;
  EXPECT_TRUE(is_near(v, Vec3{1, 0.5f, -0.5f}));
  v -= 1;
  v /= vec3(1, 2, 3);
  EXPECT_TRUE(is_near(v, Vec3{0, -0.25f, -0.5f}));
  EXPECT_TRUE(is_near(-(1 / vec2(2, 4)), vec2(-0.5, -0.25)));
  EXPECT_EQ(std::pair(glsl::max(-0.5f, 0), glsl::min(1, 0.5)), std::pair(0.0f, 0.5));
}

TEST(Glsl, FunctionsFollowTheSpecification) {
  const vec4 v(-1.25, 0, 0.25, 3);
  EXPECT_TRUE(is_near(fract(v), vec4(0.75, 0, 0.25, 0)));
  EXPECT_TRUE(is_near(mod(v, 2), vec4(0.75, 0, 0.25, 1)));
  EXPECT_TRUE(is_near(sign(v), vec4(-1, 0, 1, 1)));
  EXPECT_TRUE(is_near(step(0.25, v), vec4(0, 0, 1, 1)));
  EXPECT_TRUE(is_near(clamp(v, -1, 1), vec4(-1, 0, 0.25, 1)));
  EXPECT_TRUE(is_near(smoothstep(0, 1, v), vec4(0, 0, 0.15625, 1)));
  EXPECT_TRUE(is_near(smoothstep(1, 0, v), vec4(1, 1, 0.84375, 0)));
  EXPECT_TRUE(is_near(mix(2, 6, v), vec4(-3, 2, 3, 14)));
  EXPECT_TRUE(is_near(pow(abs(v), 2), v * v));
  EXPECT_TRUE(is_near(min(v, 0) + max(v, 0), v));
  EXPECT_TRUE(is_near(degrees(atan(vec2(1, -1), vec2(0, -1))) / 45, vec2(2, -3)));
  EXPECT_TRUE(is_near(sin(radians(vec2(30, 90))), vec2(0.5, 1)));
}

TEST(Glsl, GeometryObeysSnellAndTheRightHand) {
  EXPECT_TRUE(is_near(cross(vec3(1, 0, 0), vec3(0, 1, 0)), Vec3{0, 0, 1}));
  EXPECT_EQ(length(vec2(3, 4)), 5);
  const vec2 down = normalize(vec2(3, -4));
  EXPECT_TRUE(is_near(reflect(down, vec2(0, 1)), vec2(0.6, 0.8)));
  EXPECT_TRUE(is_near(refract(down, vec2(0, 1), 4.0f / 3), vec2(0.8, -0.6)));
  EXPECT_TRUE(is_near(refract(down, vec2(0, 1), 2), vec2(0)));
  EXPECT_TRUE(is_near(faceforward(vec2(0, -1), down, vec2(0, -1)), vec2(0, 1)));
}

TEST(Glsl, MatricesAreGivenByColumns) {
  static constexpr mat2 kMatrix(1, 2, 3, 4);
  vec2 v(1, 10);
  EXPECT_TRUE(is_near(kMatrix * v, vec2(31, 42)));
  EXPECT_TRUE(is_near(kMatrix * mat2(vec2(0, 1), vec2(1, 0)) * v, vec2(13, 24)));
  v *= kMatrix;
  EXPECT_TRUE(is_near(v, vec2(21, 43)));
  EXPECT_TRUE(is_near(mat3(2) * Vec3{1, 2, 3}, Vec3{2, 4, 6}));
}

TEST(Shader, TraceGoesThroughASphereAndOutToTheBackground) {
  visit(ball(glass(1.25f)), [](const SurfacePoint& front) {
    EXPECT_EQ(std::tuple(front.is_hit, front.is_front, front.material.ior),
              std::tuple(true, true, 1.25f));
    const SurfacePoint back = trace(front, vec3(0, 0, -7));
    EXPECT_EQ(std::tuple(back.is_hit, back.is_front, back.bounce, back.distance),
              std::tuple(true, false, 1U, 2));
    EXPECT_TRUE(is_near(back.normal, {0, 0, 1}));
    EXPECT_TRUE(is_blocked(back, {0, 0, 1}, 3));
    EXPECT_FALSE(is_blocked(back, {0, 0, 1}, 1));
    const SurfacePoint sky = trace(back, vec3(0, 0, -1));
    EXPECT_FALSE(sky.is_hit);
    EXPECT_TRUE(is_near(sky.color, {0.25f, 0.5f, 0.75f}));
    EXPECT_TRUE(is_near(front.background({0, 0, -1}), sky.color));
  });
}

TEST(Shader, ARayThatIsNoRayIsADarkMiss) {
  visit(small_scene("cloud:4", 4, 4, 1), [](const SurfacePoint& point) {
    const SurfacePoint none = trace(point, vec3(0));
    for (const SurfacePoint& miss : {none, trace(none, point.normal), trace(point, vec3(NAN)),
                                     trace(point, vec3(INFINITY), point.normal)}) {
      EXPECT_FALSE(miss.is_hit);
      EXPECT_TRUE(is_near(miss.color, {}));
    }
  });
}

TEST(Shader, UvIsAMapOfTheWorldFromOutsideAndWithin) {
  visit(ball(), [](const SurfacePoint& point) {
    EXPECT_TRUE(is_near(point.uv, {0.5f, 0.5f}));
    EXPECT_TRUE(is_near(trace(point, vec3(3, 3, 0), vec3(-1, -1, 0)).uv, {0.75f, 0.25f}));
    EXPECT_TRUE(is_near(trace(point, vec3(0), vec3(-1, -1, 0)).uv, {0.25f, 0.75f}));
  });
}

TEST(Shader, KnowsItsPixelAndTheLights) {
  Scene scene = ball();
  scene.settings.render.width = 3;
  scene.settings.render.height = 2;
  put(scene, {{0, 9, 0}, 2}, {}, diffuse({1, 2, 3}));
  const Image image = shaded(scene, [](const SurfacePoint& point) {
    EXPECT_EQ(point.light_count, 1);
    const auto lamp = point.light(0);
    EXPECT_EQ(std::tuple(lamp.center.y, lamp.radius, lamp.emission.z, lamp.index),
              std::tuple(9, 2, 3, 1U));
    EXPECT_TRUE(is_near(point.light(1).emission, {}));
    return vec3(point.pixel, point.resolution.x * 10 + point.resolution.y);
  });
  const Rgba last = image.at(2, 1);
  EXPECT_EQ(std::tuple(last.red, last.green, last.blue), std::tuple(2.5f, 1.5f, 32));
}

TEST(Shader, DrawsAreUniformAndIndependent) {
  Scene scene = ball();
  scene.settings.render.samples = 2048;
  for (const std::uint32_t draw : {1U, 3U, 4U, 8U, 1000U}) {
    const Image image = shaded(scene, [&](const SurfacePoint& p) {
      return vec3(p.random(0) * p.random(draw), p.random(draw) * trace(p, p.normal).random(draw),
                  p.random2(draw).x * p.random2(draw).y);
    });
    const Rgba mean = image.at(0, 0);
    EXPECT_TRUE(is_near({mean.red, mean.green, mean.blue}, vec3(0.25), 0.02f)) << draw;
  }
}

TEST(Shader, ParametersAndTimeFollowTheSettings) {
  Session session(registry(), completed(ball()));
  const auto expect = [&](const char* flags, vec4 wanted, float time) {
    session.scene().settings = with_flags(session.settings(), flags);
    visit(session, [&](const SurfacePoint& p) {
      const vec4 got(p.parameter("gloss", 0.5, 0, 9), p.parameter("tint", vec3(1, 2, 3), 0, 9));
      EXPECT_TRUE(is_near(got, wanted)) << flags;
      EXPECT_EQ(p.time, time);
    });
  };
  expect("", {0.5, 1, 2, 3}, 0);
  expect("--param=gloss=4 --time=1.5", {4, 1, 2, 3}, 1.5);
  expect("--param=tint=7", {4, 7, 7, 7}, 1.5);
  expect("--param=none --param=tint=4,5,6 --param=other=1", {0.5, 4, 5, 6}, 1.5);
}

TEST(Shader, ATextureIsLinearBilinearAndRepeats) {
  const Scratch scratch;
  DisplayImage picture(2, 2);
  picture.pixels = {{255, 0, 0, 255}, {0, 188, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 0}};
  save_display_image(scratch.path("a.png"), picture, {});
  Scene scene = ball();
  visit(scene, [](const SurfacePoint& p) { EXPECT_TRUE(is_near(p.texture(p.uv), kWhite)); });
  scene.settings.render.texture = scratch.path("a.png");
  visit(scene, [](const SurfacePoint& p) {
    EXPECT_TRUE(is_near(p.texture({0.75f, 0.25f}), {0, 0.50289f, 0}));
    EXPECT_TRUE(is_near(p.texture({-1.75f, 3.25f}), {1, 0, 0}));
    EXPECT_TRUE(is_near(p.texture({0.25f, 0.375f}), {0.75f, 0, 0.25f}));
    EXPECT_TRUE(is_near(p.texture({1, 0.75f}), {0, 0, 0.5f}));
    EXPECT_EQ(p.texture_alpha({1, 0.75f}), 0.5f);
    EXPECT_TRUE(is_finite(p.texture({NAN, INFINITY})));
  });
}

TEST(Shader, ATextureMayBeAJpegOrHaveHighRange) {
  const std::string hdr = source_path("assets/scenes/dusk.hdr");
  EXPECT_EQ(hash_of(read_texture(hdr)), hash_of(load_image(hdr).image));
  // Its top is the sky of `weekend`.
  const Rgba sky = read_texture(source_path("assets/pictures/normals.jpg")).at(0, 0);
  EXPECT_TRUE(is_near(Vec3{sky.red, sky.green, sky.blue}, {0.74f, 0.84f, 1}, 0.05f));
  const Scratch scratch;
  EXPECT_TRUE(refuses([&] { read_texture(scratch.write("a.jpg", "\xff\xd8\xff\xe0")); },
                      "a.jpg: the JPEG file cannot be read"));
}

TEST(Shader, TheExamplePathTracerAgreesWithTheBuiltInOne) {
  Scene scene = small_scene("weekend", 32, 18, 48);
  scene.settings.render.parameters["bounces"] = 50.0;
  const Image built_in = render("cpu", scene).image;
  const Image example = shaded(scene, path::shade);
  EXPECT_NEAR(mean_of(example) / mean_of(built_in), 1, 0.01);
  EXPECT_LT(rms_difference(example, built_in), 0.03);
}

TEST(Shader, TheIridescentExampleMovesWithTime) {
  Scene scene = small_scene("weekend", 16, 9, 2);
  const Image before = shaded(scene, iridescent::shade);
  scene.settings.render.time = 3;
  EXPECT_GT(rms_difference(shaded(scene, iridescent::shade), before), 0.02);
}

}  // namespace
}  // namespace spherelab::test::shaders
