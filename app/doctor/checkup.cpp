#include "app/doctor/checkup.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <future>

#include "backends/registry/cuda_backends.h"
#include "backends/session/session.h"
#include "scenes/builtins/builtins.h"
#include "scenes/formats/chemfiles_library.h"
#include "scenes/load/framing.h"
#include "support/build_config.h"
#include "support/image/summary.h"
#include "support/process/child.h"

namespace spherelab {
namespace {

/// It has every material, a lens and a grid.
Scene trial_scene() {
  Scene scene = weekend_scene();
  scene.settings.render.width = 48;
  scene.settings.render.height = 27;
  scene.settings.render.samples = 4;
  complete_settings(scene);
  return scene;
}

Finding try_backend(const Registry& registry, const std::string& name, const Scene& scene) {
  try {
    return {name, hash_of(Session(registry, scene).picture({name, {}}).image), std::nullopt};
  } catch (const Unavailable& error) {
    return {name, "", error.obstacle()};
  } catch (const BuildError& error) {
    return {name, "",
            Obstacle{error.what(),
                     "See that the toolkit's parts are of one release, or use another backend."}};
  } catch (const std::exception& error) {
    return {name, "",
            Obstacle{error.what(),
                     "See with nvidia-smi whether the GPU is healthy and has memory free."}};
  }
}

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

Finding check_build() {
  std::string detail(build::kVersion);
  if (!build::kCudaVersion.empty()) {
    detail += fmt::format(", built with CUDA {} for sm_{}", build::kCudaVersion,
                          fmt::join(std::span(build::kArchitectures), ", sm_"));
  }
  return {"spherelab", detail, std::nullopt};
}

/// Has each backend draw a tiny picture, which must have the bits of the `cpu` backend's.
std::vector<Finding> try_backends(const Registry& registry) {
  const Scene scene = trial_scene();
  // Most of the time is spent compiling, which they can do side by side.
  std::vector<std::future<Finding>> trials;
  for (const std::string_view name : registry.names()) {
    trials.push_back(std::async(
        std::launch::async, [&, name] { return try_backend(registry, std::string(name), scene); }));
  }
  const std::string expected = try_backend(registry, "cpu", scene).detail;
  std::vector<Finding> findings;
  for (std::future<Finding>& trial : trials) {
    Finding& found = findings.emplace_back(trial.get());
    if (found.obstacle || found.detail == expected) continue;
    found.obstacle = {
        fmt::format("its picture has the hash {}, and cpu's has {}", found.detail, expected),
        fmt::format("spherelab diff weekend --backend=cpu,{} --explain shows where they part.",
                    found.name)};
  }
  return findings;
}

/// It must work, and not only load: its devices are in other files.
Finding check_denoiser(const Registry& registry) {
  Scene scene = trial_scene();
  scene.settings.finish.denoise = true;
  try {
    const std::string& path = Oidn::get().path;
    Session session(registry, std::move(scene));
    Renderer& renderer = session.renderer({"cpu", {}});
    session.render(renderer);
    return {"denoiser", fmt::format("{}, from {}", session.finish(renderer).denoiser, path),
            std::nullopt};
  } catch (const Unavailable& error) {
    return {"denoiser", "", error.obstacle()};
  } catch (const std::exception& error) {
    return {"denoiser", "", Obstacle{error.what(), "Try it with OIDN_DEFAULT_DEVICE=cpu."}};
  }
}

Finding check_chemfiles() {
  try {
    const Chemfiles& library = Chemfiles::get();
    return {"chemfiles", fmt::format("{}, from {}", library.version(), library.path), std::nullopt};
  } catch (const Unavailable& error) {
    return {"chemfiles", "", error.obstacle()};
  }
}

Finding check_display() {
  const auto lacking = [](const std::string& reason, const std::string& remedy) {
    return Finding{"display", "", Obstacle{reason, remedy + " Only spherelab view needs it."}};
  };
  if (!exists(own_path().parent_path() / "spherelab-view")) {
    return lacking("the viewer was not built", "Install GLFW and Dear ImGui, and build again.");
  }
  const std::string wayland = variable("WAYLAND_DISPLAY");
  std::error_code absent;
  if (!wayland.empty() &&
      exists(std::filesystem::path(variable("XDG_RUNTIME_DIR")) / wayland, absent)) {
    return {"display", "Wayland " + wayland, std::nullopt};
  }
  const std::string x11 = variable("DISPLAY");
  if (x11.empty()) return lacking("there is no display", "Log in at a desktop, or with ssh -X.");
  // A display on another host cannot be checked without calling it.
  if (x11.starts_with(':') &&
      !std::filesystem::exists("/tmp/.X11-unix/X" + x11.substr(1, x11.find('.') - 1), absent)) {
    return lacking("there is no display at DISPLAY=" + x11,
                   "Set it to that of a running X server.");
  }
  return {"display", "X11 " + x11, std::nullopt};
}

}  // namespace

bool Checkup::any_backend_works() const {
  return std::ranges::any_of(backends, [](const Finding& backend) { return !backend.obstacle; });
}

Checkup check_up(const Registry& registry) {
  Checkup checkup{check_cuda(), try_backends(registry)};
  checkup.machine.insert(checkup.machine.begin(), check_build());
  checkup.machine.push_back(check_denoiser(registry));
  checkup.machine.push_back(check_chemfiles());
  checkup.machine.push_back(check_display());
  return checkup;
}

}  // namespace spherelab
