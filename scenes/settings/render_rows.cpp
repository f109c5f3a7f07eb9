#include "scenes/settings/rows.h"

namespace spherelab {
namespace {

/// An environment is meant to be seen and to light the scene. Later rows may say otherwise.
Setting in_place_of_the_sky(Setting setting) {
  setting.set = [set = setting.set](Settings& all, codec::Key name, const SettingValue& value) {
    set(all, name, value);
    RenderSettings& render = all.render;
    if (render.environment.empty()) return;
    if (render.background.kind == BackgroundKind::kColor)
      render.background = {BackgroundKind::kSky, {}};
    if (render.integrator == Integrator::kStudio) render.integrator = Integrator::kPath;
  };
  return setting;
}

/// Each value joins those that are there, so a flag leaves a scene file's other parameters alone.
Setting parameters_row() {
  Setting setting =
      codec::row("param", &RenderSettings::parameters, codec::parameters(),
                 "A number, or X,Y,Z, for a parameter of the shader; may be repeated");
  setting.set = [](Settings& all, codec::Key name, const SettingValue& value) {
    codec::add_parameters(name, value, all.render.parameters);
  };
  setting.accumulates = true;
  return setting;
}

}  // namespace

std::vector<Setting> render_rows() {
  using namespace codec;
  using Render = RenderSettings;
  constexpr double kTiny = limits::kSmallestRadius;
  return {
      in_place_of_the_sky(row("environment", &Render::environment, text("FILE"),
                              "A latitude-longitude EXR or HDR picture that lights the scene")),
      row("environment_turn", &Render::environment_turn,
          unless_default(number("DEGREES", -3600, 3600)),
          "Turns it anticlockwise, as seen from above"),
      row("environment_up", &Render::environment_up, direction(),
          "Where its top is (default y, or for data the camera's up)"),
      row("integrator", &Render::integrator, choice(kIntegratorNames), "How light is worked out"),
      row("width", &Render::width, whole(1, limits::kImageSide), "In pixels"),
      row("height", &Render::height, whole(1, limits::kImageSide), "In pixels"),
      row("samples", &Render::samples, whole(1, limits::kSamples), "Samples for each pixel"),
      row("noise", &Render::noise, unless_default(number("ERROR", 0, 1)),
          "Sample each pixel until it is this clean, such as 0.005, but at most --samples times"),
      row("min_samples", &Render::min_samples, whole(2, limits::kSamples),
          "The fewest samples that --noise leaves a pixel, rounded up to a power of two"),
      row("depth", &Render::depth, whole(0, limits::kDepth), "Most bounces after the camera ray"),
      row("seed", &Render::seed, whole(0, UINT32_MAX), "Picks the random numbers"),
      row("ao_distance", &Render::ao_distance, number("LENGTH", kTiny, 1e30),
          "How far ao and studio look for occluders"),
      row("aov", &Render::aov, choice(kAovNames), "Show the light, or a fact about what is hit"),
      row("background", &Render::background, background(), "What rays that miss see"),
      row("outline", &Render::outline, unless_default(on_or_off()),
          "Draw a dark line where the scene drops away"),
      row("depth_cue", &Render::depth_cue, unless_default(on_or_off()),
          "Fade what is farther away into the background"),
      row("depth_cue_distance", &Render::depth_cue_distance, number("LENGTH", kTiny),
          "How far before the target that begins, and how far behind it ends"),
      row("floor", &Render::floor, unless_default(on_or_off()), "Catch shadows on an unseen floor"),
      row("floor_at", &Render::floor_at, number("POSITION", -limits::kLargestLength),
          "Its height along the camera's up (default: just beneath the scene)"),
      parameters_row(),
      row("time", &Render::time, unless_default(number("SECONDS", -1e9, 1e9)), "The shader's time"),
      row("texture", &Render::texture, text("FILE"), "A picture for the shader"),
      row("transfer", &DisplaySettings::gamma, transfer(), "The curve of 8-bit output"),
      row("exposure", &DisplaySettings::exposure, number("STOPS", -64, 64),
          "Brightens or darkens 8-bit output"),
      row("denoise", &FinishSettings::denoise, unless_default(on_or_off()),
          "Clean the picture with Open Image Denoise; biased, and not bit-exact"),
      row("layers", &FinishSettings::layers, some_of(kLayerNames),
          "Add any of normal, depth, albedo and index to an EXR"),
  };
}

}  // namespace spherelab
