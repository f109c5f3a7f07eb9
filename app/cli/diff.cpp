#include <algorithm>

#include "app/cli/interrupt.h"
#include "app/cli/progress_bar.h"
#include "app/cli/shared_flags.h"
#include "backends/compile/shader_parameters.h"
#include "instruments/bench/fresh_process.h"
#include "instruments/diff/diff_report.h"
#include "support/files/output_file.h"
#include "support/image/image_file.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

PixelPosition parse_pixel(std::string_view text) {
  const auto parts = split(text, ',');
  if (parts.size() != 2) throw InputError("--pixel must be X,Y, not {}", in_quotes(text));
  const auto coordinate = [](std::string_view part) {
    return parse_whole("--pixel", trim(part), 0, limits::kImageSide);
  };
  return {coordinate(parts[0]), coordinate(parts[1])};
}

DiffOptions options_from(const Arguments& arguments) {
  DiffOptions options{parse_tolerance(arguments.value("tolerance").value_or("0")),
                      arguments.is_on("explain")};
  if (const auto pixel = arguments.value("pixel")) options.pixel = parse_pixel(*pixel);
  if (const auto output = arguments.value("output")) {
    check_image_output(*output, arguments);
    options.overlay = kOverlayNames.parse(arguments.value("overlay").value_or("heat"));
    if (is_linear(format_of(*output)))
      throw InputError("an overlay is for the eye; write it as .png or .ppm");
  } else if (arguments.value("overlay")) {
    throw InputError("--overlay needs -o FILE");
  }
  return options;
}

Diff diff_operands(const Arguments& arguments, const DiffOptions& options) {
  const std::vector<std::string> for_images{"tolerance", "output",   "overlay",  "json",
                                            "quiet",     "transfer", "exposure", "threads"};
  for (const std::string& flag : arguments.flags_given()) {
    if (std::ranges::find(for_images, flag) == for_images.end()) {
      throw InputError("--{} is for a scene, and these are two images", flag);
    }
  }
  require_distinct(arguments.values("output"), arguments.operands());
  return diff_files(arguments.operands()[0], arguments.operands()[1], given_settings(arguments),
                    options);
}

Diff diff_scene(const Arguments& arguments, const DiffOptions& options, const Console& console) {
  const std::string name = arguments.operands().empty() ? "classic" : arguments.operands().front();
  if (!attempt([&] { format_of(name); }))
    throw InputError("name a second image to compare {} with", name);
  require_distinct(arguments.values("output"), code_files_from(arguments));
  Registry registry = registry_from(arguments);
  std::vector<NamedVariant> variants =
      variants_to_compare(variant_texts(arguments), registry, console.notes());
  Scene scene = scene_from(name, arguments, console);
  if (const auto note = check_shader_settings(scene.settings.render, variants)) console.note(*note);
  audition(registry, variants, name, scene, given_machine_flags(arguments));
  std::optional<ProgressBar> bar;
  Session session(registry, std::move(scene), [&](const Variant& variant, double fraction) {
    if (!bar) bar.emplace(console, variant.name());
    bar->show(fraction);
    if (fraction == 1) bar.reset();
  });
  for (NamedVariant& named : variants) named = session.tuned(named);
  return diff_variants(session, variants, options);
}

ExitCode run_diff(const Arguments& arguments, const Console& console) {
  const DiffOptions options = options_from(arguments);
  const Diff diff = arguments.operands().size() == 2 ? diff_operands(arguments, options)
                                                     : diff_scene(arguments, options, console);
  for (const std::string& note : diff.notes) console.note(note);

  const std::string output = arguments.value("output").value_or("");
  const std::string report = arguments.is_on("json") ? diff_as_json(diff) : diff_as_text(diff);
  if (output == "-") {
    console.note(report);
  } else {
    print(report);
  }
  if (diff.overlay) {
    const InterruptGuard guard;
    save_display_image(output, *diff.overlay,
                       {{"Reference", diff.reference}, {"Variant", diff.overlay_of}});
    console.note(fmt::format("wrote {}: {} against {}", output, diff.overlay_of, diff.reference));
  }
  for (const DiffRow& row : diff.rows) {
    if (!row.failure) continue;
    if (arguments.is_on("json")) complain(row.failure->message);
    return row.failure->code;
  }
  return diff.identical() ? ExitCode::kDone : ExitCode::kDifferent;
}

}  // namespace

Subcommand diff_command() {
  return {
      "diff",
      "[SCENE | IMAGE IMAGE]",
      2,
      "Say whether, and why, the pictures of variants or two image files differ",
      {{"Flags",
        {{"backend", "VARIANT,...", "The first is the reference (default: all that are available)"},
         {"tolerance", "ERROR|Nulp", "What still counts as the same (default 0: the same bits)"},
         {"explain", "", "Find the options that cause a difference, and replay the worst pixel"},
         {"pixel", "X,Y", "Replay this pixel, counted from the top left"},
         {"output", "FILE", "Write an overlay, as .png or .ppm", 'o'},
         {"overlay", "heat|mask|signed|flip|relative", "Which overlay (default heat)"},
         json_flag()}},
       camera_flags(),
       picture_flags(),
       particle_flags(),
       code_flags(),
       machine_flags()},
      {{"diff weekend", "Do all backends agree?"},
       {"diff --backend=aot,nvrtc:math=fast --explain", "Why do these two not?"},
       {"diff old.exr new.exr --tolerance 4ulp -o where.png",
        "Exits with 1 if they differ by more"}},
      run_diff};
}

}  // namespace spherelab
