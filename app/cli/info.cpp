#include <fmt/format.h>

#include "app/cli/shared_flags.h"
#include "support/input_error.h"
#include "support/report/json.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// The double that prints as this float does: 0.1, not 0.10000000149011612. Never -0.
double as_written(double single) {
  return to_number(fmt::format("{}", static_cast<float>(single))).value() + 0.0;
}

Json point_json(Vec3d point) {
  return {as_written(point.x), as_written(point.y), as_written(point.z)};
}

Json facts_of(const Scene& scene, Sequence& sequence) {
  Bounds centers;
  double smallest = HUGE_VAL;
  double largest = 0;
  for (const Sphere& sphere : scene.spheres) {
    centers.add(widen(sphere.center));
    smallest = std::min<double>(smallest, std::abs(sphere.radius));
    largest = std::max<double>(largest, std::abs(sphere.radius));
  }
  const bool any = !scene.spheres.empty();
  return {{"spheres", scene.spheres.size()},
          {"bonds", scene.bond_count},
          {"capsules", scene.capsules.size()},
          {"frames", sequence.count()},
          {"min", any ? point_json(centers.low) : Json()},
          {"max", any ? point_json(centers.high) : Json()},
          {"radius", any ? Json{as_written(smallest), as_written(largest)} : Json()},
          {"types", scene.type_counts},
          {"columns", sequence.choices().color_sources},
          {"notes", scene.notes}};
}

std::string as_text(const Json& facts, const Scene& scene) {
  std::string text = fmt::format("spheres  {}\nframes   {}\n", scene.spheres.size(),
                                 facts["frames"].get<std::size_t>());
  if (scene.bond_count > 0) text += fmt::format("bonds    {}\n", scene.bond_count);
  if (!scene.capsules.empty()) text += fmt::format("capsules {}\n", scene.capsules.size());
  if (!scene.spheres.empty()) {
    const auto list = [&](const char* key, const char* between) {
      return fmt::to_string(fmt::join(facts[key].get<std::vector<double>>(), between));
    };
    text += fmt::format("centres  ({}) to ({})\nradius   {}\n", list("min", ", "),
                        list("max", ", "), list("radius", " to "));
  }
  for (const auto& [label, count] : scene.type_counts) {
    text += fmt::format("type     {}: {}\n", label, count);
  }
  if (const auto columns = facts["columns"].get<std::vector<std::string>>(); !columns.empty()) {
    text += fmt::format("columns  {}\n", fmt::join(columns, ", "));
  }
  for (const std::string& note : scene.notes) text += fmt::format("note     {}\n", note);
  return text;
}

ExitCode run_info(const Arguments& arguments, const Console& /*console*/) {
  if (arguments.operands().empty()) throw InputError("info needs a SCENE");
  Sequence sequence(scene_names_from(arguments), given_settings(arguments));
  Scene scene = sequence.particles();
  sequence.count();  // It may find that the last frame is cut off.
  scene.notes = sequence.take_notes(scene.notes);

  const Json facts = facts_of(scene, sequence);
  if (arguments.is_on("json")) {
    print(to_text(facts));
  } else {
    print(as_text(facts, scene));
  }
  return ExitCode::kDone;
}

}  // namespace

Subcommand info_command() {
  return {"info",
          "SCENE...",
          SIZE_MAX,
          "Say what a scene holds, and what was guessed in reading it",
          {{"Flags", {json_flag(), threads_flag()}}, particle_flags()},
          {{"info run.dump", "Frames, extent, radii, types and columns"},
           {"info flake:4 --json", "The same for a script"}},
          run_info};
}

}  // namespace spherelab
