#include "app/worker/worker.h"
#include "support/image/image_file.h"
#include "support/image/summary.h"
#include "support/text/shell.h"
#include "tests/support/errors.h"
#include "tests/support/falling.h"
#include "tests/support/flags.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"
#include "tests/support/waiting.h"

namespace spherelab::test {
namespace {

/// Runs a worker, and then the command that it gives for its picture.
class CopiedCommand : public testing::Test {
 protected:
  void SetUp() override {
    current_path(scratch.folder());
    scratch.write("sky.hdr", "#?RGBE\n\n-Y 1 +X 1\n\x80\x80\x80\x83");
    scratch.write("run.dump", falling_frames(4));
  }
  void TearDown() override { std::filesystem::current_path(old_folder); }

  void open(const std::string& text, const std::string& flags = "") {
    scratch.write("scene.toml", text);
    request.source = {
        {"scene.toml"}, parse_flag_line("--size=40x30 " + flags), request.source.serial + 1};
    request.variants = {{1, "cpu"}};
    const SceneStatus status = worker.step(request).scene.value();
    ASSERT_EQ(status.error, "");
    request.settings = status.settings;
    request.settings_serial = status.serial;
  }

  /// Returns the command, for the picture at these samples or a few more.
  std::string expect_the_same_picture(std::uint32_t samples) {
    repeat_until(
        [&] { return worker.step(request).picture.value_or(PictureStatus{}).samples >= samples; });
    request.command = {WorkerCommand::Kind::kMakeCommand};
    std::string line = worker.step(request).command.value().command_line;
    request.command = std::nullopt;
    DisplayImage shown(40, 30);
    std::copy_n(pixels.slot(0).begin(), shown.pixels.size(), shown.pixels.begin());
    const Finished finished =
        Program(scratch, {shell_words(line.substr(line.find(' ') + 1) + " -o again.png")}).wait();
    EXPECT_EQ(finished.code, 0) << finished.err;
    EXPECT_EQ(hash_of(load_image("again.png").image), hash_of(as_stored(shown))) << line;
    return line;
  }

  const std::string ball =
      "[[spheres]]\ncenter = [0, 0, 0]\nradius = 1\n[[spheres]]\ncenter = [1, 1, 0]\nradius = 1\n";
  const std::string busy =
      "[camera]\nfocus_distance = 2\nlens_radius = 0.2\n[render]\nsamples = 64\nnoise = 0.2\n"
      "environment = 'sky.hdr'\nenvironment_turn = 30\nparam = { a = 1 }\n" +
      ball;
  std::filesystem::path old_folder = std::filesystem::current_path();
  Scratch scratch;
  Registry registry = Registry::standard();
  SharedPixels pixels;
  Worker worker{registry,
                pixels,
                [](const Activity& /*now*/) {},
                {"--threads=1", "--stack-size=4096", "--define=A=b c"}};
  Request request;
};

TEST_F(CopiedCommand, TurnsOffWhatTheScenesFileHasOn) {
  open(busy);
  RenderSettings& render = request.settings.render;
  render.noise = render.environment_turn = 0;
  render.environment.clear();
  request.settings.camera.focus_distance.reset();
  const std::string line = expect_the_same_picture(64);
  for (const char* flag :
       {" --noise=0 ", " --environment=none ", " --focus-distance=none ", " --param=none "})
    EXPECT_TRUE(contains(line, flag));
  EXPECT_TRUE(line.ends_with(" --stack-size=4096 '--define=A=b c'")) << line;
  EXPECT_FALSE(contains(line, "--threads"));
}

TEST_F(CopiedCommand, TurnsOffWhatAFlagHasHidden) {
  open(busy, "--noise=0 --environment=none");
  expect_the_same_picture(64);
}

TEST_F(CopiedCommand, TurnsOffAStyle) {
  open(
      "[render]\nsamples = 2\n[particles]\nframe = 2\ncolor_by = 'speed'\ncolor_range = [0, "
      "9]\nhide = ['2']\n"
      "radius = 0.2\nradius_scale = 2\nslice = 'x'\nslice_at = 3\ncell = true\n[[files]]\npath = "
      "'run.dump'\n");
  request.settings.data = {};
  request.settings.data.style.cell = false;
  expect_the_same_picture(2);
}

TEST_F(CopiedCommand, TurnsOffDenoisingForAnEditedScene) {
  open("[render]\nsamples = 2\ndenoise = true\naov = 'normal'\n" + ball);
  request.edits = {{0, {{0, 0, 0}, 0.5f}, {1, 0, 0}, diffuse()}};
  request.edit_count = 1;
  EXPECT_TRUE(contains(expect_the_same_picture(2), "scene-001.toml"));
}

TEST_F(CopiedCommand, GivesAnAdaptivePictureAsFarAsItHasCome) {
  open("[render]\nsamples = 1000000\nnoise = 0.01\n" + ball);
  EXPECT_TRUE(contains(expect_the_same_picture(20), "--min-samples=64"));
}

TEST_F(CopiedCommand, ASavedSceneKeepsItsCameraKeys) {
  const std::string keys = "--key=view=-y --key='frame=2 view=x zoom=2'";
  for (const std::string& shapes : {ball, std::string("[[files]]\npath = 'run.dump'\n")}) {
    open("[render]\nsamples = 1\n" + shapes);
    repeat_until([&] { return worker.step(request).picture.has_value(); });
    request.command = {WorkerCommand::Kind::kSaveScene, {}, with_flags(request.settings, keys)};
    const std::string said = worker.step(request).command.value().message;
    const Sequence saved({said.substr(said.find(' ') + 1)});
    EXPECT_EQ(saved.declared_settings().camera, request.command->keyed.camera);
    EXPECT_EQ(saved.declared_settings().camera.keys.size(), 2);
    request.command = std::nullopt;
  }
}

TEST(SettingsThatMayBeAbsent, EachHasAFlagThatTakesItAway) {
  for (const Setting& setting : all_settings()) {
    if (setting.get({}) || has_word(std::array{"view", "cell", "color_bar", "bonds"}, setting.key))
      continue;
    const std::string flags =
        flags_for({}, [&](const Setting& other) { return &other == &setting; });
    EXPECT_TRUE(contains(flags, "--" + setting.flag_name() + "="));
    EXPECT_EQ(with_flags({}, flags), Settings{}) << flags;
  }
}

}  // namespace
}  // namespace spherelab::test
