#include "app/cli/shared_flags.h"
#include "app/worker/serve.h"
#include "support/files/standard_input.h"
#include "support/process/child.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

/// The viewer is a program of its own, so that this one needs no OpenGL.
ExitCode start_viewer(const Arguments& arguments, const Console& /*console*/) {
  std::vector<std::string> words{own_path().parent_path() / "spherelab-view", "view"};
  if (!std::filesystem::exists(words.front())) {
    throw Unavailable({"the viewer was not built, because GLFW or Dear ImGui was missing",
                       "scripts/run view installs them. spherelab render needs no window."});
  }
  // A worker that is started again must be able to read it again.
  if (has_word(arguments.operands(), kStandardInput)) saved_standard_input();
  words.insert(words.end(), arguments.words().begin(), arguments.words().end());
  replace_process(words);
}

ExitCode run_worker(const Arguments& arguments, const Console& /*console*/) {
  // The window's own watch is not enough: a kernel that never ends may hold up its drawing.
  constexpr double kLongestLaunchSeconds = 4;
  MachineOptions machine = machine_from(arguments);
  if (!machine.gpu.timeout) machine.gpu.timeout = kLongestLaunchSeconds;
  serve_viewer(Registry::standard(machine), given_machine_flags(arguments));
}

}  // namespace

Subcommand view_command() {
  FlagGroup picture = picture_flags();
  std::erase_if(picture.flags,
                [](const Flag& flag) { return flag.name == "width" || flag.name == "height"; });
  picture.flags.front().help = "Of the window; the picture follows it";
  return {"view",
          "[SCENE...]",
          SIZE_MAX,
          "Turn a scene in a window, with variants side by side",
          {{"Flags",
            {{"backend", "VARIANT,...",
              "The first is the reference (default: every GPU backend and nvrtc:math=fast, or else "
              "cpu)"},
             {"overlay", "off|heat|mask|signed|flip|relative|split|flicker",
              "How the shown variant is set against the reference"},
             {"orbit", "", "Keep the camera turning"},
             {"play", "", "Start playing a trajectory, or else a shader's time"},
             {"pane", "picture|code|blame",
              "What to start with; blame is the code with the lines that differ"},
             {"exit-after", "SECONDS", "Close this long after every variant has started"},
             {"screenshot", "FILE.png", "Save the window on closing"},
             {"json", "", "On closing, print frame rates and differences as one JSON object"}}},
           camera_flags(),
           picture,
           finish_flags(),
           particle_flags(),
           code_flags(),
           machine_flags()},
          {{"view weekend", "Drag to turn it; F1 shows the keys"},
           {"view cornell --backend=aot,nvrtc:math=fast --overlay heat",
            "Where does fast math differ?"}},
          start_viewer};
}

Subcommand worker_command() {
  return {"worker",
          "",
          0,
          "Render for spherelab view, which starts this",
          {code_flags(), machine_flags()},
          {},
          run_worker};
}

}  // namespace spherelab
