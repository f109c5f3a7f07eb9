#include <algorithm>

#include "app/viewer/camera.h"
#include "tests/support/errors.h"
#include "tests/viewer/scripted_model.h"

namespace spherelab::test {
namespace {

TEST_F(Model, SavingCodeAsksForARevisionUntilItComesAndRevivesAVariantThatFaulted) {
  start();
  const VariantId id = request.variants[0].id;
  tell(event::CodeChanged{id});
  wait(0.1);
  EXPECT_EQ(request.variants[0].revision, 1);
  tell(usual_reply(4));
  wait(0.1);
  ASSERT_TRUE(model.awaits_reply());
  Reply reloaded = usual_reply(4);
  reloaded.variants[0].revision = 1;
  reloaded.variants[0].files = {"k.cu"};
  reloaded.variants[0].reload = {2, 1.5, 1200};
  tell(reloaded);
  EXPECT_TRUE(contains(model.state().message,
                       "1,200 pixels changed, and a sample went from 2.00 to 1.50 ms"));

  const Texts all = wanted_names();
  tell(event::CodeChanged{id});
  wait(0.1);
  tell(Activity{id, "", "illegal address"});
  tell(event::WorkerEnded{"exited"});
  EXPECT_EQ(model.state().variants.rows()[0].status.files, Texts{"k.cu"});
  tell(event::CodeChanged{id});
  wait(0.1);
  EXPECT_EQ(wanted_names(), all);
}

TEST_F(Model, StartsEveryGpuBackendAndShowsTheFastOne) {
  start();
  EXPECT_EQ(wanted_names(), (Texts{"aot", "nvrtc", "nvrtc:math=fast"}));
  EXPECT_EQ(std::pair(request.reference, request.shown), std::pair(1U, 3U));
  EXPECT_EQ(request.settings.render.width, 800);
}

TEST_F(Model, StartsTheCpuWhenThereIsNoGpu) {
  backends[0].obstacle = backends[1].obstacle = "no driver";
  start();
  EXPECT_EQ(wanted_names(), Texts{"cpu"});
}

TEST_F(Model, RefinesUntilConvergedAndThenIdles) {
  start();
  tell(event::Dollied{1});
  for (std::uint32_t samples = 1; samples <= 4; ++samples) {
    wait(0.01);
    ASSERT_TRUE(model.awaits_reply());
    tell(usual_reply(samples));
  }
  model.take_needs_drawing();
  wait(3);
  EXPECT_TRUE(state().is_idle);
  EXPECT_FALSE(model.awaits_reply() || model.take_needs_drawing());
}

TEST_F(Model, AChangeDuringAStepIsNotLost) {
  start();
  tell(event::Dollied{1});
  wait(0.01);
  const std::uint32_t slot = request.slot;
  tell(event::Dollied{1});
  wait(0.01);
  EXPECT_DOUBLE_EQ(camera().eye->z, 9);
  tell(usual_reply(4));
  wait(0.01);
  EXPECT_DOUBLE_EQ(camera().eye->z, 8.1);
  EXPECT_NE(request.slot, slot);
}

TEST_F(Model, TheCameraFollowsTheMouse) {
  start();
  tell(event::Orbited{0.1, 0});
  settle();
  EXPECT_NEAR(length(*camera().eye - Vec3d{-10 * std::sin(0.3), 0, 10 * std::cos(0.3)}), 0, 1e-9);
  tell(event::Orbited{0, 9});
  settle();
  EXPECT_NEAR(camera().eye->y, 10, 0.001);
  EXPECT_LT(camera().eye->y, 10);
  tell(event::CameraReset{});
  tell(event::Panned{0.5, 0});
  settle();
  EXPECT_NEAR(camera().target->x, -2.679, 0.001);  // Half the picture's height, at the target.
}

TEST_F(Model, ThePictureFollowsTheWindowAndTheResolution) {
  start();
  tell(event::Resized{1000, 500});
  tell(event::Rescaled{0.5f});
  settle();
  const Settings settings = request.settings;
  EXPECT_EQ(std::pair(settings.render.width, settings.render.height), std::pair(500U, 250U));
}

TEST_F(Model, ValuesOutOfRangeNeverReachTheWorker) {
  start();
  Settings settings = state().settings;
  settings.camera.fov = 500;
  tell(event::SettingsChanged{settings});
  EXPECT_TRUE(contains(state().message, "fov must be"));
  tell(event::SphereChanged{{0, {{}, 0}, {}, diffuse()}});
  EXPECT_TRUE(contains(state().message, "radius must not be zero"));
  tell(event::VariantAdded{"nvrtc:math=quick"});
  EXPECT_TRUE(contains(state().message, "unknown math mode"));
  wait(7);
  EXPECT_FALSE(model.awaits_reply());
  EXPECT_EQ(state().message, "");
}

TEST_F(Model, ACompileHoldsNothingUpAndIsShownWhenDone) {
  start();
  tell(event::VariantAdded{"nvrtc:ftz=true"});
  for (int poll = 0; poll < 100; ++poll) {
    wait(0.1);
    tell(usual_reply(4, 4));
  }
  EXPECT_EQ(std::pair(state().variants.shown()->id, restarts), std::pair(1U, 0));
  wait(0.1);
  settle();
  EXPECT_EQ(request.shown, 4);
  EXPECT_LT(state().variants.rows()[0].sample_ms.size(), 5) << "timings from before the newcomer";
  tell(event::VariantRemoved{1});
  settle();
  EXPECT_EQ(request.reference, 2);
}

TEST_F(Model, ACrashCostsTheVariantThatWasRunningAndKeepsTheState) {
  start();
  tell(event::SphereChanged{{7, {{}, 2}, {}, diffuse()}});
  tell(WorkerCommand{WorkerCommand::Kind::kReplay});
  wait(0.01);
  tell(Activity{2, "", "an illegal address"});
  tell(event::WorkerEnded{"ended with code 5"});
  EXPECT_EQ(state().message, "nvrtc failed: an illegal address. Restarted without it.");
  EXPECT_TRUE(state().picture);
  EXPECT_FALSE(state().variants.rows()[1].spread());
  answer_with_scene(kFlags);
  EXPECT_EQ(wanted_names(), (Texts{"aot", "nvrtc:math=fast"}));
  EXPECT_FALSE(request.command);
  settle();
  EXPECT_EQ(std::tuple(request.edits.size(), request.settings_serial, restarts),
            std::tuple(1U, request.source.serial, 1));
  tell(event::VariantRetried{2});
  settle();
  EXPECT_EQ(wanted_names().size(), 3);
}

TEST_F(Model, SilenceIsAHangUnlessALongTaskWasAnnounced) {
  start();
  tell(event::Dollied{1});
  wait(0.01);
  tell(Activity{1, "Building the tree", ""});
  wait(60);
  EXPECT_EQ(std::pair(restarts, state().long_task), std::pair(0, std::string("Building the tree")));
  tell(Activity{1, "", ""});
  wait(ViewerModel::kPatienceSeconds + 0.1);
  EXPECT_EQ(restarts, 1);
  EXPECT_TRUE(contains(state().message, "aot failed: the worker stopped answering"));
}

TEST_F(Model, AWorkerThatCannotStartIsGivenUp) {
  for (int attempt = 0; attempt < 9; ++attempt) {
    wait(0.01);
    if (model.awaits_reply()) tell(event::WorkerEnded{"ended with code 127"});
  }
  EXPECT_EQ(restarts, 3);
  EXPECT_TRUE(model.should_close());
  EXPECT_TRUE(contains(model.failure()->message, "code 127"));
}

TEST_F(Model, AReloadTakesOnlyWhatTheFileChanged) {
  start();
  tell(event::Dollied{1});
  settle();
  tell(event::FileChanged{});
  answer_with_scene("", "a.toml:3: unknown key");
  settle();
  EXPECT_EQ(state().scene_error, "a.toml:3: unknown key");
  EXPECT_FALSE(model.should_close());

  tell(event::FileChanged{});
  answer_with_scene(std::string(kFlags) + " --fov=50");
  settle();
  EXPECT_EQ(state().scene_error, "");
  EXPECT_EQ(std::pair(camera().eye->z, camera().fov), std::pair(9.0, 50.0));

  tell(event::Opened{{"b.csv"}});
  answer_with_scene(kFlags);
  settle();
  EXPECT_EQ(std::tuple(state().scene_name, camera().eye->z, camera().fov),
            std::tuple("b.csv", 10.0, 30.0));
}

TEST_F(Model, AReloadCountsEvenIfABrokenOneIsAlreadyOnItsWay) {
  start();
  tell(event::FileChanged{});
  wait(0.01);
  const std::uint32_t held_by_worker = request.source.serial;
  tell(event::FileChanged{});
  answer_with_scene(kFlags);
  answer_with_scene("", "a.toml:3: unknown key");
  EXPECT_EQ(request.settings_serial, held_by_worker);
  EXPECT_EQ(state().scene_error, "a.toml:3: unknown key");
}

TEST_F(Model, IdlesIfANewWorkerCannotReadTheSceneAnyMore) {
  start();
  tell(event::WorkerEnded{"ended on a signal"});
  wait(0.01);
  Reply reply = usual_reply(0);
  reply.picture = std::nullopt;
  reply.scene = {request.source.serial, "cannot read a.toml", {}, {}, 0, {}, {}};
  for (int asked = 0; asked < 9 && model.awaits_reply(); ++asked) {
    reply.generation = request.generation;
    tell(reply);
    wait(0.1);
  }
  EXPECT_TRUE(state().is_idle && state().picture);
  EXPECT_EQ(state().scene_error, "cannot read a.toml");
}

TEST_F(Model, ABadFirstSceneEndsIt) {
  answer_with_scene("", "cannot read a.toml");
  EXPECT_TRUE(model.should_close());
  EXPECT_EQ(model.failure()->code, ExitCode::kBadInput);
}

TEST_F(Model, FlickerAlternatesTwiceASecond) {
  start();
  tell(event::LookChanged{{ViewMode::kFlicker}});
  int flips = 0;
  for (const double end = now + 2; now < end;) {
    const bool before = request.flicker_shows_reference;
    settle();
    flips += request.flicker_shows_reference != before ? 1 : 0;
  }
  EXPECT_NEAR(flips, 4, 1);
}

TEST_F(Model, GoesToTheWorstPixelAndTakesWhatCommandsFind) {
  start();
  tell(event::WorstPixelAsked{});
  const Magnifier& magnifier = state().magnifier;
  EXPECT_NEAR((magnifier.left + 0.5 / magnifier.zoom) * 800, 600.5, 1e-9);
  wait(0.01);
  EXPECT_EQ(request.command->pixel, (PixelPosition{600, 150}));
  Reply reply = usual_reply(4);
  reply.command = {SphereEdit{5, {}, {}, {}}, 7.5, {}, "they part", "spherelab render", ""};
  tell(reply);
  settle();
  EXPECT_EQ(
      std::tuple(state().replay, clipboard, state().selection->index, camera().focus_distance),
      std::tuple("they part", "spherelab render", 5U, 7.5));
}

TEST_F(Model, FrameRateLeavesOutStartingAndIdlingAndSoDoesTheTimer) {
  wait(3);
  tell(event::Drawn{});
  start();
  for (int burst = 0; burst < 2; ++burst) {
    EXPECT_FALSE(model.should_close());
    for (int frame = 0; frame < 50; ++frame) {
      tell(event::Dollied{0.1});
      wait(0.03);
      tell(event::Drawn{});
      tell(usual_reply(4));
    }
    tell(event::Drawn{});
    wait(4);
  }
  EXPECT_NEAR(model.ui_fps(), 32, 0.01);
  EXPECT_TRUE(model.should_close());
}

TEST_F(Model, PlayingShowsEveryFrameInTimeAndStopsAtAnError) {
  tell(event::Resized{800, 600});
  wait(0.01);
  Reply first = usual_reply(4);
  first.backends = backends;
  first.scene = {1, "", with_flags({}, kFlags), with_flags({}, kFlags), 1, {}, {}, 5};
  tell(first);
  settle();
  const auto frame = [&] { return request.settings.data.frame; };
  tell(event::PlayToggled{});
  wait(2);
  EXPECT_EQ(frame(), 1);  // It waits for that picture.
  std::uint32_t shown = 0;
  for (const double end = now + 1; now < end; wait(0.01)) {
    if (!model.awaits_reply()) continue;
    EXPECT_EQ(frame(), ++shown % 5);
    tell(usual_reply(4));
  }
  EXPECT_NEAR(shown, 24, 2);

  wait(0.1);
  Reply broken = usual_reply(4);
  broken.frame.emplace().error = "a.dump:9: broken";
  broken.frame->settings.data.frame = 3;
  tell(broken);
  settle();
  EXPECT_FALSE(state().is_playing);
  EXPECT_EQ(state().message, "a.dump:9: broken");
  EXPECT_EQ(frame(), 3);
}

}  // namespace
}  // namespace spherelab::test
