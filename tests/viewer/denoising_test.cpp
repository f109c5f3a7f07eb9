#include "app/viewer/model.h"
#include "app/worker/wire.h"
#include "app/worker/worker.h"
#include "support/image/image_file.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/rendering.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"
#include "tests/support/waiting.h"

// The viewer's model and its worker together, with no window between them.

namespace spherelab::test {
namespace {

class ViewerFinishing : public testing::Test {
 protected:
  void SetUp() override {
    current_path(scratch.folder());
    tell(event::Resized{48, 32});
    settle();
  }
  void TearDown() override { std::filesystem::current_path(old_folder); }

  void tell(const Event& event) {
    for (const ViewerCommand& command : model.update(event)) {
      if (const auto* sent = std::get_if<Request>(&command)) request = *sent;
      if (const auto* copy = std::get_if<command::Copy>(&command)) clipboard = copy->text;
    }
  }

  Reply step() {
    const Reply reply = worker.step(from_wire<Request>(to_wire(request)));
    return from_wire<WorkerMessage>(to_wire(WorkerMessage{reply, {}})).reply.value();
  }

  void settle() {
    repeat_until([&] {
      tell(event::Tick{now += 0.03});
      if (model.awaits_reply()) tell(step());
      return model.state().is_idle;
    });
  }

  void change(const char* flags) {
    tell(event::SettingsChanged{with_flags(model.state().settings, flags)});
  }

  /// The most that a byte of the shown picture is from that of a Session.
  int gap_to(bool is_denoised) const {
    Scene scene = load_scene("weekend");
    scene.settings = model.state().settings;
    scene.settings.finish.denoise = is_denoised;
    Session session(registry(), scene);
    Renderer& renderer = session.renderer({"cpu", {}});
    session.render(renderer);
    const DisplayImage image =
        develop(session.finish(renderer).film.read(), scene.settings.tone_map());
    int most = 0;
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
      most = std::max(most, std::abs(image.pixels[i].red - pixels.slot(request.slot)[i].red));
    return most;
  }

  static ViewerOptions options() {
    ViewerOptions all{};
    all.scene = {"weekend"};
    all.overrides = parse_flag_line("--samples=5");
    all.variants = {"cpu"};
    return all;
  }

  std::filesystem::path old_folder = std::filesystem::current_path();
  Scratch scratch;
  SharedPixels pixels;
  Worker worker{registry(), pixels, [](const Activity& /*now*/) {}};
  ViewerModel model{options()};
  Request request;
  std::string clipboard;
  double now = 0;
};

TEST_F(ViewerFinishing, TheSwitchDenoisesThePictureAndNeverShowsAnOldOne) {
  REQUIRE_DENOISER();
  change("--denoise");
  settle();
  EXPECT_EQ(model.state().denoising.samples, 5);
  EXPECT_LE(gap_to(true), 1);
  EXPECT_GT(gap_to(false), 10);

  // The camera moves on while the denoiser is at work.
  for (const char* flags : {"--fov=25", "--fov=35", "--fov=45"}) {
    change(flags);
    for (int i = 0; i < 2; ++i) {
      tell(event::Tick{now += 0.03});
      tell(step());
      EXPECT_EQ(model.state().denoising.samples, 0);
    }
  }
  settle();
  EXPECT_LE(gap_to(true), 1);
  tell(WorkerCommand{WorkerCommand::Kind::kSavePicture});
  settle();
  EXPECT_EQ(png_text(scratch.read("weekend-001.png"), "Denoiser"),
            model.state().denoising.denoiser);

  change("--denoise=false");
  settle();
  EXPECT_EQ(gap_to(false), 0);
}

TEST_F(ViewerFinishing, AnAovIsNotDenoised) {
  change("--denoise --aov=normal");
  settle();
  EXPECT_EQ(gap_to(false), 0);
  EXPECT_TRUE(model.state().settings.finish.denoise);
}

TEST_F(ViewerFinishing, AFailureIsToldAndTurnsTheSwitchOff) {
  change("--denoise");
  tell(event::Tick{now += 0.03});
  Reply reply = step();
  EXPECT_TRUE(reply.denoising.is_behind);
  reply.denoising = {.error = "it is not installed"};
  tell(reply);
  EXPECT_EQ(model.state().message, "it is not installed");
  EXPECT_FALSE(model.state().settings.finish.denoise);
}

TEST_F(ViewerFinishing, WithLayersThePictureIsSavedAsAnExr) {
  change("--layers=depth");
  tell(WorkerCommand{WorkerCommand::Kind::kSavePicture});
  tell(WorkerCommand{WorkerCommand::Kind::kMakeCommand});
  settle();
  EXPECT_TRUE(contains(scratch.read("weekend-001.exr"), "depth.Z"));
  EXPECT_TRUE(contains(clipboard, "--layers=depth --output=weekend.exr"));
}

}  // namespace
}  // namespace spherelab::test
