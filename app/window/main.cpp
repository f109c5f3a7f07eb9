#include "app/cli/dispatch.h"
#include "app/cli/shared_flags.h"
#include "app/viewer/exit_report.h"
#include "app/viewer/preferences.h"
#include "app/window/viewer.h"
#include "backends/session/finisher.h"
#include "support/files/output_file.h"
#include "support/image/image_file.h"
#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

ViewerOptions options_from(const Arguments& arguments, const Preferences& preferences,
                           const Console& console) {
  ViewerOptions options{.scene = scene_names_from(arguments),
                        .overrides = given_settings(arguments),
                        .variants = variant_texts(arguments),
                        .look = preferences.look,
                        .resolution = preferences.resolution,
                        .orbits = arguments.is_on("orbit"),
                        .exit_after = {},
                        .plays = arguments.is_on("play"),
                        .working_folder = std::filesystem::current_path()};
  // This much needs no CUDA, which the viewer's own process never starts.
  const Registry registry = registry_from(arguments);
  if (options.variants.empty()) options.variants = variants_for(machine_from(arguments).user);
  std::vector<NamedVariant> variants;
  for (const std::string& text : options.variants) {
    registry.check(parse_variant(text));
    variants.push_back({text, registry.completed(parse_variant(text))});
  }
  if (const auto note = check_shader_settings(options.overrides.over({}).render, variants))
    console.note(*note);
  require_finishable(options.overrides.over({}));
  if (const auto mode = arguments.value("overlay")) options.look.mode = kViewModeNames.parse(*mode);
  constexpr Names<Pane, 3> kPaneNames{"pane", {"picture", "code", "blame"}};
  options.pane = kPaneNames.parse(arguments.value("pane").value_or("picture"));
  if (const auto seconds = arguments.value("exit-after")) {
    options.exit_after =
        checked_range("--exit-after", parse_number("--exit-after", *seconds), 0, 1e9);
  }
  return options;
}

void remember(Preferences preferences, const ViewerModel& model, const Window& window,
              bool with_size, const Console& console) {
  const auto path = preferences_path();
  if (!path) return;
  if (with_size) std::tie(preferences.width, preferences.height) = window.size();
  preferences.look = model.state().look;
  preferences.resolution = model.state().resolution;
  if (const auto failure = attempt([&] { write_preferences(*path, preferences); }))
    console.note(failure->message);
}

ExitCode run_viewer(const Arguments& arguments, const Console& console) {
  // A timed run is a measurement, which the user's habits must neither affect nor be changed by.
  const bool is_scripted = arguments.value("exit-after").has_value();
  const auto path = is_scripted ? std::nullopt : preferences_path();
  const Preferences preferences = path ? read_preferences(*path) : Preferences{};
  ViewerModel model(options_from(arguments, preferences, console));
  const auto screenshot = arguments.value("screenshot");
  if (screenshot) {
    if (*screenshot == "-" || is_linear(format_of(*screenshot)))
      throw InputError("--screenshot must name a .png or .ppm file");
    require_writable(*screenshot);
    require_distinct({&*screenshot, 1}, scene_names_from(arguments));
    require_distinct({&*screenshot, 1}, code_files_from(arguments));
  }
  const auto size = arguments.value("size");
  const auto [width, height] = size ? parse_size(*size, SharedPixels::kMostSide)
                                    : std::pair(preferences.width, preferences.height);

  Window window(width, height, size.has_value());
  Viewer viewer(model, window, given_machine_flags(arguments), console);
  viewer.run();

  if (const auto failure = model.failure()) {
    complain(failure->message);
    return failure->code;
  }
  if (screenshot) save_display_image(*screenshot, viewer.screenshot(), {});
  if (!is_scripted) remember(preferences, model, window, !size, console);
  if (arguments.is_on("json")) print(exit_report(model));
  return ExitCode::kDone;
}

}  // namespace
}  // namespace spherelab

int main(int argc, char** argv) {
  spherelab::Subcommand view = spherelab::view_command();
  view.run = spherelab::run_viewer;
  return spherelab::run_program({view}, argc, argv);
}
