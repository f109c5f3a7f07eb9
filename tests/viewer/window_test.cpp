#include <fcntl.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/image/image_file.h"
#include "support/process/child.h"
#include "support/process/descriptor.h"
#include "tests/support/errors.h"
#include "tests/support/falling.h"
#include "tests/support/flags.h"
#include "tests/support/program.h"
#include "tests/support/waiting.h"

// The real window on a virtual screen, driven by xdotool.

namespace spherelab::test {
namespace {

using nlohmann::json;

bool is_running(pid_t id) {
  std::string status;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", id)), status);
  return !status.empty() && status.find(") Z") == std::string::npos;
}

/// The first child of a process. It never returns 0, which `kill` takes for the whole group.
pid_t child_of(pid_t id) {
  pid_t child = 0;
  std::ifstream(fmt::format("/proc/{0}/task/{0}/children", id)) >> child;
  if (child == 0) throw std::runtime_error("the viewer has no worker");
  return child;
}

class ViewerWindow : public testing::Test {
 protected:
  void SetUp() override {
    if (run_child({"/bin/sh", "-c", "command -v Xvfb && command -v xdotool"}, {}).code != 0)
      GTEST_SKIP() << "needs Xvfb and xdotool";
    const Descriptor number(open(own.write("display", "").c_str(), O_WRONLY), "cannot open a file");
    screen = start_child({"/usr/bin/env", "Xvfb", "-displayfd", "100", "-screen", "0",
                          "1000x700x24", "-nolisten", "tcp", "-noreset"},
                         {}, {{number.number(), 100}});
    ASSERT_TRUE(eventually([&] { return own.read("display").ends_with('\n'); }));
    display = "DISPLAY=:" + std::to_string(std::stoi(own.read("display")));
  }

  void TearDown() override {
    if (viewer) {
      kill(viewer->id(), SIGKILL);
      viewer->wait();
    }
    if (screen == 0) return;
    kill(screen, SIGTERM);
    wait_for_child(screen);
  }

  void open_viewer(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"view", "--size=1000x700", "--json"});
    viewer.emplace(
        scratch, Launch{arguments,
                        {display, "XDG_CONFIG_HOME=" + own.path("config"), "CUDA_VISIBLE_DEVICES="},
                        own.write("log", "")});
    ASSERT_TRUE(eventually([&] { return !xdotool("search --name ' - spherelab'").empty(); }))
        << own.read("log");
    xdotool("mousemove 300 250");
    // A command is answered only once there is a picture.
    ask("c", "spherelab render");
  }

  std::string xdotool(const std::string& words) const {
    return run_child({"/bin/sh", "-c", "xdotool " + words}, {display}).out;
  }

  /// Waits for `text` to appear in the log after what has been seen, and returns the rest of its
  /// line.
  std::string await_log(const std::string& text) {
    if (!eventually([&] { return own.read("log").find(text, seen) != std::string::npos; })) {
      ADD_FAILURE() << "no \"" << text << "\" in:\n" << own.read("log");
      return "";
    }
    const std::string log = own.read("log");
    const std::size_t start = log.find(text, seen) + text.size();
    seen = log.find('\n', start);
    return log.substr(start, seen - start);
  }

  /// Presses `key` again for as long as the answer is that nothing is running yet.
  std::string ask(const std::string& key, const std::string& answer) {
    eventually([&] {
      const std::size_t size = own.read("log").size();
      xdotool("key " + key);
      eventually([&] { return own.read("log").size() > size; });
      return own.read("log").find("No variant is running", size) == std::string::npos;
    });
    return await_log(answer);
  }

  static Settings settings_in(const std::string& command) {
    const std::string flags = command.substr(command.find(" --eye="));
    return with_flags({}, flags.substr(0, flags.find('\n')));
  }
  Settings settings_shown() { return settings_in(ask("c", "spherelab render")); }

  json quit() {
    xdotool("key ctrl+q");
    const Finished finished = viewer->wait();
    viewer.reset();
    EXPECT_EQ(finished.code, 0) << own.read("log");
    return json::parse(finished.out);
  }

  Scratch scratch, own;
  pid_t screen = 0;
  std::string display;
  std::optional<Program> viewer;
  std::size_t seen = 0;
};

TEST_F(ViewerWindow, OrbitsSwitchesOverlaysAndSaves) {
  open_viewer({"classic", "--backend=cpu,cpu", "--screenshot=window.png"});
  xdotool(
      "mousedown 1 sleep 0.4 mousemove 340 250 sleep 0.4 mousemove 400 250 sleep 0.4 mouseup 1");
  const std::string command = ask("c", "spherelab render");
  const Vec3d eye = settings_in(command).camera.eye.value();
  EXPECT_LT(eye.x, -3);
  EXPECT_NEAR(length(eye - Vec3d{0, 0, -20}), 20, 1e-6);

  const std::string picture = ask("s", "Saved ");
  run(scratch, "render -o again.png" + command);
  EXPECT_TRUE(scratch.read("again.png") == scratch.read(picture));

  xdotool("key o o 1");
  const Image mask = load_image(scratch.path(ask("shift+s", "Saved "))).image;
  EXPECT_EQ(mask.at(0, 0).red, 0.4f);
  const pid_t worker = child_of(viewer->id());
  const json report = quit();
  EXPECT_EQ(report["overlay"], "mask");
  EXPECT_EQ(report["variants"][1]["differing"], 0);
  EXPECT_GT(report["variants"][1]["kernel_ms"]["median"], 0);
  EXPECT_FALSE(is_running(worker));
  EXPECT_TRUE(contains(own.read("config/spherelab/viewer.json"), "\"mask\""));
  EXPECT_EQ(load_image(scratch.path("window.png")).image.at(300, 5).green, 0.4f);
  EXPECT_EQ(scratch.names().size(), 4);
}

TEST_F(ViewerWindow, ClicksToFocusAndReloadsAChangedFile) {
  const std::string ball =
      "[render]\nsamples = 1\n[camera]\neye = [0, 0, 9]\n[[spheres]]\ncenter = [0, 0, 0]\n";
  scratch.write("my 100%s ##.toml", ball + "radius = 2");
  open_viewer({"my 100%s ##.toml"});
  const auto focus_after_a_click = [&] {
    xdotool("mousemove 335 333 sleep 0.3 mousedown 1 sleep 0.3 mouseup 1 sleep 0.5");
    return settings_shown().camera.focus_distance.value_or(0);
  };
  EXPECT_NEAR(focus_after_a_click(), 7, 0.01);
  scratch.write("my 100%s ##.toml", ball + "raduis = 1");
  EXPECT_TRUE(contains(await_log("my 100%s ##.toml:7: "), "did you mean \"radius\"?"));
  EXPECT_NEAR(focus_after_a_click(), 7, 0.01);
  scratch.write("my 100%s ##.toml", ball + "radius = 1");
  await_log("Reloaded");
  EXPECT_NEAR(focus_after_a_click(), 8, 0.01);
}

TEST_F(ViewerWindow, OutlivesItsWorkerWhichDoesNotOutliveIt) {
  open_viewer({"classic"});
  xdotool("click 4 sleep 0.5");
  const Settings before = settings_shown();
  EXPECT_NEAR(before.camera.eye->z, -2, 1e-9);
  kill(child_of(viewer->id()), SIGKILL);
  await_log("Restarted, because the worker ended on a signal");
  EXPECT_EQ(settings_shown().camera.eye, before.camera.eye);

  const pid_t hung = child_of(viewer->id());
  kill(hung, SIGSTOP);
  xdotool("key o");
  await_log("stopped answering");
  ask("s", "Saved ");
  EXPECT_FALSE(is_running(hung));

  const pid_t last = child_of(viewer->id());
  ASSERT_TRUE(is_running(last));
  kill(last, SIGSTOP);
  kill(viewer->id(), SIGKILL);
  EXPECT_TRUE(eventually([&] { return !is_running(last); }));
}

TEST_F(ViewerWindow, ClosesByItselfOrWithTheCodeOfWhatWentWrong) {
  const auto view = [&](const std::string& arguments) {
    return run(scratch, "view --size 500x400 --exit-after 1 " + arguments,
               {display, "CUDA_VISIBLE_DEVICES="});
  };
  const json report = json::parse(view("--orbit --json --backend=ptx,cpu").out);
  EXPECT_GT(report["ui_fps"], 0);
  EXPECT_EQ(std::pair(report["variants"][0]["failed"], report["reference"]),
            std::pair(json(true), json("cpu")));
  EXPECT_NE(with_flags({}, report["settings"].get<std::string>()).camera.eye->x, 0);
  EXPECT_EQ(view("--backend=ptx").code, 3);
  EXPECT_EQ(view("missing.toml").code, 2);
  EXPECT_EQ(view("--overlay hot").code, 2);
}

TEST(ViewerWithNoDisplay, PointsToRender) {
  const Scratch scratch;
  const Finished finished = run(scratch, "view", {"DISPLAY=", "WAYLAND_DISPLAY=none"});
  EXPECT_EQ(finished.code, 3);
  EXPECT_TRUE(contains(finished.err, "no display"));
  EXPECT_TRUE(contains(finished.err, "spherelab render"));
}

TEST_F(ViewerWindow, StepsThroughAndPlaysATrajectory) {
  scratch.write("run.dump", falling_frames(50));
  open_viewer({"run.dump", "--samples=1", "--frame=1"});
  xdotool("key Left Left");
  EXPECT_TRUE(eventually([&] { return settings_shown().data.frame == 49; }));
  xdotool("key space");
  EXPECT_TRUE(eventually([&] { return (settings_shown().data.frame + 45) % 50 < 40; }));
}

TEST_F(ViewerWindow, OpensAFileByTheKeyboardAlone) {
  create_directory(scratch.folder() / "my data");
  for (const char* name : {"my data/a 100%s ##.dump", "my data/b 100%s ##.dump"})
    scratch.write(name, falling_frames(1));
  open_viewer({"classic", "--samples=1"});
  xdotool("key ctrl+o sleep 1 type 'my d'");
  xdotool("key Return sleep 1 type '%s'");
  xdotool("key Down Return sleep 0.5");
  EXPECT_TRUE(eventually(
      [&] { return ask("c", "spherelab render").starts_with(" 'my data/b 100%s ##.dump' "); }));
}

TEST_F(ViewerWindow, TheCopiedCommandBringsItsPlugin) {
  open_viewer(
      {"classic", "--samples=2", "--backend=serial", "--plugin=" + beside_tests("serial.so")});
  const std::string command = ask("c", "spherelab render");
  const std::string picture = ask("s", "Saved ");
  EXPECT_EQ(run(scratch, "render -o again.png" + command).code, 0);
  EXPECT_TRUE(scratch.read("again.png") == scratch.read(picture));
}

}  // namespace
}  // namespace spherelab::test
