#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <filesystem>

#include "app/viewer/camera.h"
#include "app/window/panels.h"
#include "backends/session/adaptive_sampling.h"
#include "scenes/settings/table.h"
#include "support/report/table.h"

namespace spherelab {
namespace {

void save_menu(Events& events) {
  if (ImGui::Button("Save\u2026")) ImGui::OpenPopup("save");
  if (!ImGui::BeginPopup("save")) return;
  if (ImGui::MenuItem("Picture", "S"))
    events.emplace_back(WorkerCommand{WorkerCommand::Kind::kSavePicture});
  if (ImGui::MenuItem("Overlay", "Shift+S"))
    events.emplace_back(WorkerCommand{WorkerCommand::Kind::kSaveOverlay});
  if (ImGui::MenuItem("Scene, as TOML", "Ctrl+S"))
    events.emplace_back(WorkerCommand{WorkerCommand::Kind::kSaveScene});
  ImGui::EndPopup();
}

void open_menu(Events& events) {
  if (ImGui::Button("Open\u2026")) ImGui::OpenPopup("open");
  if (!ImGui::BeginPopup("open")) return;
  if (ImGui::MenuItem("Scene or data file\u2026", "Ctrl+O"))
    events.emplace_back(event::PickerOpened{FileKind::kScene});
  if (ImGui::MenuItem("Shader\u2026")) events.emplace_back(event::PickerOpened{FileKind::kShader});
  if (ImGui::MenuItem("Kernel\u2026")) events.emplace_back(event::PickerOpened{FileKind::kKernel});
  if (ImGui::MenuItem("Launch file\u2026"))
    events.emplace_back(event::PickerOpened{FileKind::kLaunch});
  ImGui::Separator();
  for (const char* name :
       {"classic", "cornell", "weekend", "cloud:20", "cloud:100", "flake:3", "flake:6"}) {
    if (ImGui::MenuItem(name)) events.emplace_back(event::Opened{{name}});
  }
  ImGui::Separator();
  text("Or drop a file on the window.", kMutedColor);
  ImGui::EndPopup();
}

void scene_section(const ViewerState& state, Events& events) {
  heading(std::filesystem::path(state.scene_name).filename().string() +
          (state.is_edited ? " (edited)" : ""));
  ImGui::SameLine();
  right_aligned_text(fmt::format("{} sphere{}", with_commas(state.frame.spheres),
                                 state.frame.spheres == 1 ? "" : "s"),
                     kMutedColor);
  for (const std::string& note : state.scene->notes) wrapped_text(note, kMutedColor);
  open_menu(events);
  ImGui::SameLine();
  save_menu(events);
  ImGui::SameLine();
  if (ImGui::Button("Copy command"))
    events.emplace_back(WorkerCommand{WorkerCommand::Kind::kMakeCommand});
  tooltip("The render command that gives this picture, bit for bit unless it is denoised (C)");
  ImGui::SameLine();
  if (ImGui::Button("Keys", {-FLT_MIN, 0})) events.emplace_back(event::HelpToggled{});
}

/// Always two, so that the controls below stay where they are.
void visibility_lines(const ViewerState& state) {
  if (const auto& seen = state.visibility) {
    text(fmt::format("FLIP {:.3g}, relative MSE {:.3g}", seen->flip, seen->relative_mse));
    text(fmt::format("Would anyone see it: {}", seen->verdict()));
  } else {
    text("FLIP and relative MSE follow", kMutedColor);
    text("once the picture has settled", kMutedColor);
  }
}

void overlay_section(const ViewerState& state, Events& events) {
  heading("Against the reference");
  Look look = state.look;
  choose("overlay", kViewModeNames, look.mode);
  if (look.mode == ViewMode::kHeat || look.mode == ViewMode::kSigned ||
      look.mode == ViewMode::kRelative)
    slider("Gain", look.gain, 1, 1e6, "\u00d7 %.0f", true);
  if (look != state.look && look.gain > 0) events.emplace_back(event::LookChanged{look});
  if (state.variants.rows().size() > 1) visibility_lines(state);
  if (ImGui::Button("Go to the worst pixel, and replay it", {-FLT_MIN, 0}))
    events.emplace_back(event::WorstPixelAsked{});
  if (ImGui::Button("Source, PTX and SASS", {-FLT_MIN, 0}))
    events.emplace_back(event::CodePaneToggled{});
}

bool min_samples_field(RenderSettings& render) {
  std::uint32_t fewest = fewest_samples(render);
  bool changed = slider("At least", fewest, 1, 1024, true);
  if (changed) render.min_samples = fewest > 1 ? std::optional(fewest) : std::nullopt;
  tooltip("The samples that every pixel gets. At the far left, it follows Noise and Samples");
  return changed;
}

bool render_section(RenderSettings& render, DisplaySettings& display) {
  constexpr Names<BackgroundKind, 3> kBackgroundNames{"background",
                                                      {"color", "sky", "transparent"}};
  heading("Rendering");
  bool changed = choose("aov", kAovNames, render.aov);
  field_name("Integrator");
  changed |= choose("integrator", kIntegratorNames, render.integrator);
  changed |= slider("Samples", render.samples, 1, 65536, true);
  changed |= slider("Noise", render.noise, 0, 0.1, render.noise > 0 ? "%.4f" : "off", true);
  tooltip("A pixel with less error than this gets no more samples");
  if (render.noise > 0) changed |= min_samples_field(render);
  if (render.integrator == Integrator::kAmbientOcclusion ||
      render.integrator == Integrator::kStudio) {
    field_name("Reach");
    changed |= ImGui::DragScalar("##reach", ImGuiDataType_Double, &render.ao_distance.value(),
                                 static_cast<float>(*render.ao_distance / 200), nullptr, nullptr,
                                 "%.3g", ImGuiSliderFlags_NoRoundToFormat);
  } else {
    changed |= slider("Depth", render.depth, 0, 64, false);
  }
  changed |= slider("Exposure", display.exposure, -8, 8, "%+.1f stops");
  field_name("Background");
  changed |= choose("background", kBackgroundNames, render.background.kind);
  if (render.background.kind == BackgroundKind::kColor)
    changed |= color_field(" ", &render.background.color.x, ImGuiColorEditFlags_HDR);
  return changed;
}

std::string denoising_text(const ViewerState& state) {
  if (state.settings.render.aov != Aov::kColor) return "Only color is denoised.";
  if (state.look.mode != ViewMode::kOff) return "An overlay is never denoised.";
  const DenoiseStatus& status = state.denoising;
  if (status.samples == 0) return "Denoising\u2026";
  return fmt::format("An estimate from {} sample{}, by {}.", status.samples,
                     status.samples == 1 ? "" : "s", status.denoiser);
}

bool denoise_switch(const ViewerState& state, bool& is_on) {
  const bool changed = checkbox("Denoise", is_on);
  if (is_on) wrapped_text(denoising_text(state), kMutedColor);
  return changed;
}

bool environment_section(RenderSettings& render, Events& events) {
  bool browses = false;
  if (const auto typed = file_field("Sky map", render.environment, "an .exr or .hdr file", browses))
    events.emplace_back(event::SettingTyped{{"environment", *typed}});
  if (browses) events.emplace_back(event::PickerOpened{FileKind::kEnvironment});
  if (render.environment.empty()) return false;
  bool changed = slider("Turn", render.environment_turn, -180, 180, "%.0f\u00b0");
  field_name("Its top");
  constexpr std::array<std::string_view, 3> kTops{"x", "y", "z"};
  const auto direction_of = [](std::string_view axis) {
    return as_direction("top", std::string(axis));
  };
  const auto* const lit =
      std::ranges::find(kTops, render.environment_up.value_or(Vec3d{0, 1, 0}), direction_of);
  if (const auto axis = choice("top", kTops, static_cast<std::size_t>(lit - kTops.begin()))) {
    render.environment_up = direction_of(kTops[*axis]);
    changed = true;
  }
  return changed;
}

bool camera_section(Camera& camera) {
  heading("Camera");
  constexpr Names<bool, 2> kProjectionNames{"projection", {"perspective", "orthographic"}};
  const double distance = length(camera.target.value() - camera.eye.value());
  bool changed = choose("projection", kProjectionNames, camera.ortho);
  field_name("Look from");
  constexpr std::array<std::string_view, 6> kSides{"x", "-x", "y", "-y", "z", "-z"};
  if (const auto side = choice("side", kSides, kSides.size())) {
    look_from(camera, as_direction("side", std::string(kSides[*side])));
    changed = true;
  }
  changed |= slider("View angle", camera.fov, 1, 120, "%.1f\u00b0");
  changed |= slider("Zoom", camera.zoom, 0.25, 16, "\u00d7 %.2f", true);
  changed |= slider("Lens radius", camera.lens_radius, 0, distance / 25, "%.3g");
  double focus = camera.focus_distance.value_or(distance);
  if (slider("Focus", focus, distance / 10, distance * 2, "%.4g")) {
    camera.focus_distance = focus;
    changed = true;
  }
  return changed;
}

}  // namespace

void side_panel(const ViewerState& state, const Area& area, Events& events) {
  begin_panel("side", area);
  if (state.scene) {
    scene_section(state, events);
    if (state.selection || state.particle) picked_section(state, events);
    if (state.variants.any_takes_time()) shader_section(state, events);
    if (state.scene->frames > 0) particle_section(state, events);
    figure_section(state, events);
    if (state.scene->frames == 0 || state.variants.rows().size() > 1)
      overlay_section(state, events);

    Settings settings = state.settings;
    bool changed = render_section(settings.render, settings.display);
    changed |= denoise_switch(state, settings.finish.denoise);
    changed |= environment_section(settings.render, events);
    if (float percent = 100 * state.resolution;
        !state.variants.fixed_size() && slider("Resolution", percent, 10, 100, "%.0f%%"))
      events.emplace_back(event::Rescaled{percent / 100});
    changed |= camera_section(settings.camera);
    if (changed) events.emplace_back(event::SettingsChanged{settings});
  }
  ImGui::End();
}

}  // namespace spherelab
