#include "tests/viewer/scripted_model.h"

namespace spherelab::test {
namespace {

class WithAShader : public Model {
 protected:
  void answer(const std::vector<ShaderParameter>& declared) {
    tell(event::LookChanged{});
    wait(0.01);
    Reply reply = usual_reply(4);
    reply.variants[0].has_shader = reply.variants[0].takes_time = true;
    reply.variants[0].parameters = declared;
    tell(reply);
  }
};

TEST_F(WithAShader, AReloadKeepsTheValuesThatStillFit) {
  start();
  tell(event::SettingTyped{{"param", "gloss=0.75,gone=1,far=9,tint=1,0,2,was_vector=1,1,1"}});
  answer({{"gloss", 0.5, 0, 1},
          {"far", 1.0, 0, 4},
          {"tint", Vec3d{}, 0, 1},
          {"was_vector", 0.0, 0, 1}});
  wait(0.01);
  EXPECT_EQ(request.settings.render.parameters,
            (ParameterValues{{"gloss", 0.75}, {"far", 4.0}, {"tint", Vec3d{1, 0, 1}}}));
  EXPECT_EQ(request.variants[0].revision, 0);
}

TEST_F(WithAShader, SpaceRunsItsClock) {
  start();
  tell(event::PlayToggled{});
  EXPECT_FALSE(state().is_clock_running);
  answer({});
  tell(event::PlayToggled{});
  wait(1);
  tell(event::PlayToggled{});
  wait(1);
  EXPECT_EQ(state().settings.render.time, 1);
}

TEST_F(Model, ASettingThatLeavesTheScenesFileIsTurnedOff) {
  tell(event::Resized{800, 600});
  answer_with_scene(std::string(kFlags) + " --noise=0.01 --environment=a.hdr --param=a=1,b=2");
  settle();
  tell(event::FileChanged{});
  answer_with_scene(std::string(kFlags) + " --param=a=3");
  const RenderSettings& render = state().settings.render;
  EXPECT_EQ(std::tuple(render.noise, render.environment, render.parameters),
            std::tuple(0.0, "", ParameterValues{{"a", 3.0}}));
}

TEST(DefaultVariants, SuitTheUsersCode) {
  EXPECT_EQ(variants_for({}), Texts{});
  EXPECT_EQ(variants_for({"", "", {}, {}, "k.toml"}), Texts{"auto"});
  EXPECT_EQ(variants_for({"k.cu", "", {}, {}, "", {"more.cu"}}), (Texts{"aot", "lto"}));
  EXPECT_EQ(variants_for({"", "s.cu", {}, {}, "", {"more.cu"}}), Texts{"lto"});
}

TEST_F(Model, ASizeThatIsBuiltIntoAKernelHoldsInAnyWindow) {
  start();
  tell(event::LookChanged{});
  wait(0.01);
  Reply reply = usual_reply(4);
  reply.picture.reset();
  reply.variants[1].size = {64, 48};
  tell(reply);
  tell(event::Resized{500, 500});
  wait(0.01);
  EXPECT_EQ(request.settings.render.pixel_count(), 64 * 48);
  settle();
  EXPECT_EQ(request.settings.render.pixel_count(), 500 * 500);
}

}  // namespace
}  // namespace spherelab::test
