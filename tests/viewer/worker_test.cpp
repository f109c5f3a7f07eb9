#include "app/worker/worker.h"

#include <set>

#include "app/worker/wire.h"
#include "backends/session/session.h"
#include "support/image/image_file.h"
#include "support/image/metrics.h"
#include "support/image/overlay_image.h"
#include "support/image/summary.h"
#include "tests/app/quirky_backend.h"
#include "tests/support/errors.h"
#include "tests/support/falling.h"
#include "tests/support/flags.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"
#include "tests/support/scenes.h"
#include "tests/support/waiting.h"

namespace spherelab::test {
namespace {

/// With fmad its sky is brighter, and with ftz it faults.
Registry brighter_with_fmad() {
  return registry_with([](const KernelOptions& options, kernel::RenderParams& params, Material*) {
    if (options.math.ftz) throw DeviceError("it broke");
    if (options.user.defines == std::vector<std::string>{"blue"})
      params.shading.background.color.z += 1;
    if (options.math.fmad) params.shading.background.color.x += 0.01f;
  });
}

class Working : public testing::Test {
 protected:
  void SetUp() override {
    current_path(scratch.folder());
    request.source = {{"classic"}, parse_flag_line("--size=40x30 --samples=9"), 1};
    request.variants = {{1, "cpu"}, {2, "quirky:fmad=true"}};
    request.reference = 1;
    request.shown = 2;
    request.settings = step().scene->settings;
    request.settings_serial = 1;
  }
  void TearDown() override { std::filesystem::current_path(old_folder); }

  Reply step() {
    const Reply reply = worker.step(from_wire<Request>(to_wire(request)));
    return from_wire<WorkerMessage>(to_wire(WorkerMessage{reply, {}})).reply.value();
  }

  Reply converge() {
    const auto is_starting = [](const VariantStatus& status) {
      return !status.is_ready && status.reason.empty();
    };
    Reply reply;
    repeat_until([&] {
      reply = step();
      return std::ranges::none_of(reply.variants, is_starting) && reply.picture &&
             reply.picture->samples == 9;
    });
    return reply;
  }

  CommandStatus command(WorkerCommand::Kind kind, PixelPosition pixel = {}) {
    request.command = {kind, pixel};
    CommandStatus status = step().command.value();
    request.command = std::nullopt;
    return status;
  }

  Image rendered(const char* variant) const {
    Scene scene = load_scene("classic");
    scene.settings = request.settings;
    return Session(backends, scene).picture(parse_variant(variant)).image;
  }

  DisplayImage slot() const {
    DisplayImage image(40, 30);
    std::copy_n(pixels.slot(request.slot).begin(), image.pixels.size(), image.pixels.begin());
    return image;
  }

  std::filesystem::path old_folder = std::filesystem::current_path();
  Scratch scratch;
  Registry backends = brighter_with_fmad();
  SharedPixels pixels;
  std::vector<Activity> activities;
  Worker worker{backends, pixels, [this](const Activity& now) { activities.push_back(now); }};
  Request request;
};

TEST_F(Working, AReloadKeepsTheOldCodeUntilTheNewCompiles) {
  const std::string file = scratch.write("s.cu", "plain");
  request.variants[1] = {request.shown = 3, "quirky:shader=" + file};
  EXPECT_EQ(converge().variants[1].files, std::vector{file});
  const auto after_saving = [&](const char* text) {
    scratch.write("s.cu", text);
    const std::uint32_t revision = ++request.variants[1].revision;
    VariantStatus status;
    repeat_until([&] {
      status = step().variants[1];
      EXPECT_TRUE(status.is_ready);
      return status.revision == revision;
    });
    return status;
  };
  const VariantStatus broken = after_saving("error");
  EXPECT_EQ(broken.compile_error, "line 1: error");
  EXPECT_EQ(broken.difference.value().differing, 0);

  const VariantStatus mended = after_saving("blue");
  EXPECT_EQ(mended.compile_error, "");
  EXPECT_GT(mended.reload.value().differing, 100);
  EXPECT_GT(converge().variants[1].difference.value().differing, 100);
  EXPECT_EQ(after_saving("blue").reload.value().differing, 0);
}

TEST_F(Working, OnlyAHostsKernelCanSeemHungWhileAVariantIsPrepared) {
  converge();
  using Tasks = std::set<std::pair<VariantId, std::string>>;
  const auto long_tasks_of_a_step = [&](const char* change) {
    request.settings = with_flags(request.settings, change);
    activities.clear();
    step();
    Tasks tasks;
    // The first comes before the request is looked at.
    for (const Activity& one : std::span(activities).subspan(1))
      tasks.emplace(one.variant, one.long_task);
    return tasks;
  };
  request.variants.push_back({3, "quirky"});
  EXPECT_EQ(long_tasks_of_a_step("--fov=40"),
            (Tasks{{kNoVariant, "Loading a kernel"}, {1, ""}, {2, ""}}));
  converge();
  EXPECT_EQ(long_tasks_of_a_step("--fov=41"), (Tasks{{kNoVariant, ""}, {1, ""}, {2, ""}, {3, ""}}));
}

TEST_F(Working, ASpecialisedVariantIsPreparedAgainWhenItsTraitsChange) {
  request.variants[1].name = "quirky:specialize";
  request.variants[1].id = request.shown = 3;
  converge();
  request.settings = with_flags(request.settings, "--fov=40");
  EXPECT_TRUE(step().variants[1].is_ready);

  request.settings = with_flags(request.settings, "--integrator=ao");
  const Reply meanwhile = step();
  EXPECT_FALSE(meanwhile.variants[1].is_ready);
  EXPECT_TRUE(meanwhile.picture.has_value());
  const Reply reply = converge();
  EXPECT_TRUE(reply.variants[1].is_ready);
  EXPECT_EQ(reply.variants[1].difference.value().differing, 0);
}

TEST_F(Working, AutoIsSpecialisedAfterTenSecondsAndThePictureGoesOn) {
  request.variants = {{3, "auto"}};
  converge();
  // Each launch counts as 3 ms.
  for (int turn = 0; turn < 3400; ++turn) {
    request.settings = with_flags(request.settings, fmt::format("--size=2x2 --seed={}", turn));
    const Reply reply = step();
    ASSERT_TRUE(reply.picture && !reply.variants[0].reload);
  }
  converge();
  // Only a specialised kernel is prepared again for a lens.
  repeat_until([&] {
    request.settings.camera.lens_radius = 1 - request.settings.camera.lens_radius;
    return !step().variants[0].is_ready;
  });
}

TEST_F(Working, ConvergesToWhatRenderAndDiffGive) {
  request.slot = 1;
  request.probe = {0, 0};
  const Reply reply = converge();
  const Image reference = rendered("cpu");
  const Image shown = rendered("quirky:fmad=true");
  const Metrics metrics = compare(reference, shown, {}, {1, 1});
  EXPECT_EQ(reply.variants[1].difference->differing, metrics.differing);
  EXPECT_EQ(reply.variants[1].difference->worst, metrics.worst);
  EXPECT_EQ(std::pair(reply.probe->reference.red, reply.probe->shown.red),
            std::pair(reference.at(0, 0).red, shown.at(0, 0).red));
  EXPECT_EQ(rgb_bytes(slot()), rgb_bytes(develop(shown, {1, 1})));

  request.look.mode = ViewMode::kMask;
  step();
  EXPECT_EQ(rgb_bytes(slot()),
            rgb_bytes(draw_overlay(reference, shown, {OverlayMode::kMask, {1, 1}, {}, 1})));
}

TEST_F(Working, FlipIsWorkedOutOnDemandAndKeptWhileThePicturesStay) {
  request.settings = with_flags(request.settings, "--exposure=-1.5");
  EXPECT_FALSE(converge().visibility);
  const Image reference = rendered("cpu");
  const Image shown = rendered("quirky:fmad=true");
  const ToneMap map = request.settings.tone_map();
  const Visibility expected = visibility_of(reference, shown, flip_map(reference, shown, map));
  ASSERT_GT(expected.flip, 0);
  for (const bool asks : {true, false}) {
    request.wants_visibility = asks;
    const Visibility seen = step().visibility.value();
    EXPECT_EQ(std::pair(seen.flip, seen.relative_mse),
              std::pair(expected.flip, expected.relative_mse));
  }
  for (const auto& [view, mode] : {std::pair(ViewMode::kFlip, OverlayMode::kFlip),
                                   {ViewMode::kRelative, OverlayMode::kRelative}}) {
    request.look = {view, 10};
    step();
    EXPECT_EQ(rgb_bytes(slot()), rgb_bytes(overlay_colors(reference, shown, {mode, map, {}, 10})));
  }

  request.look = {};
  for (const char* change : {"--exposure=-2", "--fov=40"}) {
    request.wants_visibility = true;
    step();
    request.wants_visibility = false;
    request.settings = with_flags(request.settings, change);
    EXPECT_FALSE(converge().visibility) << change;
  }
  request.shown = request.reference;
  EXPECT_EQ(step().visibility.value().flip_max, 0);
}

TEST_F(Working, SplitAndFlickerShowTheReferenceWithoutRenderingAgain) {
  converge();
  request.settings = with_flags(request.settings, "--exposure=-1.01");
  request.look = {ViewMode::kSplit, 1, 0.25f};
  const Reply reply = step();
  EXPECT_EQ(std::pair(reply.picture->samples, reply.variants[0].sample_ms),
            std::pair(9U, std::optional<double>()));
  EXPECT_EQ(std::pair(slot().at(9, 0).red + 0, slot().at(10, 0).red + 0), std::pair(253, 255));
  request.look.mode = ViewMode::kFlicker;
  request.flicker_shows_reference = true;
  step();
  EXPECT_EQ(slot().at(39, 0).red, 253);
}

TEST_F(Working, ANewcomerIsComparedAtEqualSamples) {
  converge();
  request.variants.push_back({3, "quirky"});
  request.variants.push_back({4, "quirk"});
  repeat_until([&] {
    const Reply reply = step();
    EXPECT_EQ(reply.variants[2].difference.value_or(FilmDifference{}).differing, 0);
    return reply.variants[2].is_ready && reply.picture->samples == 9;
  });
  EXPECT_TRUE(contains(converge().variants[3].reason, "did you mean \"quirky\"?"));
}

TEST_F(Working, AFaultComesWithItsVariantAnnounced) {
  request.variants.push_back({3, "quirky:ftz=true"});
  EXPECT_TRUE(refuses<DeviceError>([&] { converge(); }, "it broke"));
  EXPECT_EQ(activities.back().variant, 3);
}

TEST_F(Working, ABadSourceLeavesTheLastGoodScene) {
  converge();
  request.source = {{"missing.toml"}, {}, 2};
  const Reply reply = step();
  EXPECT_TRUE(contains(reply.scene->error, "cannot read missing.toml"));
  EXPECT_EQ(reply.picture->samples, 9);
}

TEST_F(Working, AnEditChangesOneSphereAndIsSavedWithTheCommand) {
  request.shown = 1;
  converge();
  EXPECT_FALSE(command(WorkerCommand::Kind::kPick, {0, 0}).picked);
  const CommandStatus picked = command(WorkerCommand::Kind::kPick, {2, 15});
  ASSERT_EQ(picked.picked->index, 4);
  EXPECT_NEAR(*picked.focus_distance, 12.4, 0.3);

  request.edits = {*picked.picked};
  request.edits[0].material = diffuse({0, 1, 0});
  request.edit_count = 1;
  converge();
  EXPECT_EQ(slot().at(2, 15).green, 255);
  EXPECT_EQ(command(WorkerCommand::Kind::kPick, {38, 18}).picked->material.kind,
            MaterialKind::kMetal);

  EXPECT_TRUE(
      command(WorkerCommand::Kind::kMakeCommand)
          .command_line.starts_with("spherelab render classic-001.toml --backend=cpu --eye="));
  EXPECT_EQ(command(WorkerCommand::Kind::kSavePicture).message, "Saved classic-001.png");
  EXPECT_EQ(command(WorkerCommand::Kind::kSavePicture).message, "Saved classic-002.png");
  EXPECT_TRUE(contains(scratch.read("classic-001.png"),
                       hash_of(render("cpu", load_scene("classic-001.toml")).image)));
}

TEST_F(Working, ReplaysAndReframes) {
  converge();
  EXPECT_TRUE(contains(command(WorkerCommand::Kind::kReplay, {0, 0}).replay,
                       "first part at sample 0, bounce 0, radiance"));
  const Camera camera = command(WorkerCommand::Kind::kReframe).reframed.value().camera;
  EXPECT_EQ(normalize(*camera.target - *camera.eye), (Vec3d{0, 0, -1}));
  EXPECT_GT(camera.eye->z, 20);
  request.settings.camera = camera;
  converge();
  EXPECT_EQ(rgb_bytes(slot()), rgb_bytes(develop(rendered("quirky:fmad=true"), {1, 1})));
}

TEST_F(Working, ShowsAnEnvironmentAndGoesOnWithoutOneThatCannotBeRead) {
  const auto blue_of_the_sky = [&] {
    request.probe = {0, 0};
    return converge().probe.value().reference.blue;
  };
  request.settings = with_flags(request.settings, "--environment=gone.hdr");
  EXPECT_TRUE(contains(step().frame.value().error, "gone.hdr"));
  EXPECT_EQ(blue_of_the_sky(), 1);
  scratch.write("sky.hdr", "#?RGBE\n\n-Y 1 +X 1\n\x80\x80\x80\x83");
  request.settings.render.environment = "sky.hdr";
  EXPECT_EQ(blue_of_the_sky(), 4);
}

TEST_F(Working, FollowsFrameAndStyleAndSavesThemAsTheyAre) {
  scratch.write("run.dump", falling_frames(4));
  request.source = {{"run.dump"}, parse_flag_line("--size=40x30 --samples=9"), 2};
  const SceneStatus scene = step().scene.value();
  EXPECT_EQ(scene.frames, 4);
  request.settings_serial = 2;
  request.shown = 1;
  request.settings = with_flags(scene.settings, "--frame=2 --color-by=speed --hide=2");
  const FrameStatus frame = step().frame.value();
  EXPECT_EQ(frame.spheres, 10);
  EXPECT_EQ(frame.range, (Range{1, 3}));
  EXPECT_EQ(frame.types, (std::vector<std::string>{"1", "2"}));
  converge();
  const DisplayImage shown = slot();
  EXPECT_TRUE(contains(command(WorkerCommand::Kind::kMakeCommand).command_line,
                       "--frame=2 --color-by=speed --color-range=1,3 --hide=2"));
  command(WorkerCommand::Kind::kSaveScene);
  EXPECT_TRUE(contains(scratch.read("run-001.toml"), "path = \"run.dump\""));
  ASSERT_EQ(run(scratch, "render run-001.toml --backend=cpu -o again.png").code, 0);
  EXPECT_EQ(hash_of(load_image("again.png").image), hash_of(as_stored(shown)));

  request.settings = with_flags(scene.settings, "--frame=2 --color-by=sped");
  EXPECT_TRUE(contains(step().frame.value().error, "did you mean"));
  converge();
  EXPECT_EQ(hash_of(as_stored(slot())), hash_of(as_stored(shown)));
}

TEST_F(Working, AParameterStartsThePictureAgainAndCompilesNothing) {
  const std::string file = scratch.write("s.cu", "point.parameter(\"gloss\", 0.5, 0, 1);");
  request.variants[1] = {request.shown = 3, "quirky:shader=" + file};
  EXPECT_EQ(converge().variants[1].parameters,
            (std::vector<ShaderParameter>{{"gloss", 0.5, 0, 1}}));
  for (const char* change : {"--param=gloss=0.25,others=1", "--time=2"}) {
    request.settings = with_flags(request.settings, change);
    const VariantStatus status = step().variants[1];
    EXPECT_TRUE(status.is_ready && status.sample_ms && !status.reload) << change;
    converge();
  }
  EXPECT_TRUE(contains(command(WorkerCommand::Kind::kMakeCommand).command_line,
                       " --param=gloss=0.25 --time=2 "));
  request.settings.render.texture = "gone.png";
  EXPECT_TRUE(contains(step().frame.value().error, "gone.png"));
  EXPECT_TRUE(converge().picture);
}

TEST_F(Working, WaitsForTheSizeThatALaunchFileFixes) {
  scratch.write("k.cu", "");
  scratch.write("k.toml",
                "source = 'k.cu'\n[picture]\npixel = 'float rgb'\nsize = '8x6'\n[render]\nkernel "
                "= 'k'\nthreads = [8, 6]\narguments = ['picture']\n");
  request.variants = {{3, "quirky:launch=k.toml"}};
  Reply reply;
  repeat_until(
      [&] { return (reply = step()).variants[0].is_ready || !reply.variants[0].reason.empty(); });
  EXPECT_EQ(reply.variants[0].size, std::pair(8U, 6U)) << reply.variants[0].reason;
  EXPECT_FALSE(reply.picture);
  request.settings = with_flags(request.settings, "--size=8x6");
  EXPECT_EQ(converge().picture->width, 8);
}

}  // namespace
}  // namespace spherelab::test
