#include "tests/support/errors.h"
#include "tests/viewer/scripted_model.h"

namespace spherelab::test {
namespace {

class FigureControls : public Model {
 protected:
  void SetUp() override {
    backends = {{"cpu", ""}};
    tell(event::Resized{800, 600});
    wait(0.01);
    Reply first = usual_reply(4);
    first.backends = backends;
    const Settings settings = with_flags({}, kFlags);
    first.scene = {1, "", settings, settings, 1, {}, {}, 5, settings};
    tell(first);
    settle();
  }

  void type(const std::string& name, const std::string& text) {
    tell(event::SettingTyped{{name, text}});
    settle();
  }
};

TEST_F(FigureControls, TheTimingsAreFoldedWhileThereIsOneVariant) {
  EXPECT_FALSE(state().shows_timings());
  tell(event::VariantAdded{"nvrtc"});
  EXPECT_TRUE(state().shows_timings());
  tell(event::TimingsToggled{});
  EXPECT_FALSE(state().shows_timings());
}

TEST_F(FigureControls, ATypedSettingReplacesWhatWasThereAndAnEmptyOneTurnsItOff) {
  type("style", "water: opacity=0.1; protein: as=trace");
  type("style", "ligand: color=red");
  ASSERT_EQ(request.settings.data.style.rules.size(), 1);
  EXPECT_EQ(request.settings.data.style.rules[0].color, 0xff0000);
  type("label", "{frame}");
  type("select", "x > 1");
  type("replicate", "2,2,1");
  for (const char* name : {"style", "label", "select", "replicate"}) type(name, "");
  EXPECT_EQ(request.settings.data, DataSettings{});
  EXPECT_EQ(request.settings.annotations, Annotations{});
  type("select", "x >");
  EXPECT_TRUE(contains(state().message, "x >"));
}

TEST_F(FigureControls, TheCameraFollowsItsKeysFromFrameToFrame) {
  tell(event::CameraKeyed{});
  tell(event::FrameChosen{4});
  type("eye", "10,0,0");
  tell(event::CameraKeyed{});
  tell(event::FrameChosen{2});
  settle();
  EXPECT_NEAR(camera().eye->x, std::sqrt(50), 1e-3);
  EXPECT_NEAR(camera().eye->z, std::sqrt(50), 1e-3);
  EXPECT_TRUE(camera().keys.empty());
  type("key", "");
  tell(event::FrameChosen{0});
  settle();
  EXPECT_NEAR(camera().eye->x, std::sqrt(50), 1e-3);
}

TEST_F(FigureControls, ASavedSceneGetsTheKeysOnceTheyMakeAPath) {
  const auto saved_keys = [&] {
    tell(WorkerCommand{WorkerCommand::Kind::kSaveScene});
    wait(0.01);
    const WorkerCommand sent = request.command.value();
    settle();
    return sent.keyed.camera.keys.size();
  };
  tell(event::CameraKeyed{});
  EXPECT_EQ(saved_keys(), 0);
  tell(event::FrameChosen{4});
  tell(event::CameraKeyed{});
  EXPECT_EQ(saved_keys(), 2);
}

TEST_F(FigureControls, TheFloorIsFoundAgainWhenUpChanges) {
  type("floor", "true");
  type("floor_at", "-3");
  EXPECT_EQ(request.settings.render.floor_at, -3);
  type("up", "x");
  EXPECT_EQ(request.settings.render.floor_at, std::nullopt);
}

}  // namespace
}  // namespace spherelab::test
