#include "app/cli/render_outcome.h"

#include <fmt/core.h>

#include <map>

#include "scenes/settings/table.h"
#include "support/report/json.h"

namespace spherelab {
namespace {

std::vector<std::string> layer_names(const Settings& settings) {
  std::vector<std::string> names;
  for (const std::string_view name : kLayerNames.words) {
    if (settings.finish.has(kLayerNames.parse(name))) names.emplace_back(name);
  }
  return names;
}

double denoising_ms(const Stages& stages) {
  double ms = 0;
  for (const Stage& stage : stages) {
    if (stage.name == "guides" || stage.name == "denoise") ms += stage.ms;
  }
  return ms;
}

double per_pixel(std::uint64_t count, const Outcome& outcome) {
  return static_cast<double>(count) / static_cast<double>(outcome.settings.render.pixel_count() *
                                                          outcome.results.pictures.size());
}

void tell_of_noise(const Outcome& outcome, const Console& console) {
  const Tally& tally = outcome.results.tally;
  if (outcome.settings.render.noise == 0 || outcome.results.pictures.empty()) return;
  if (const std::uint32_t fewest = fewest_samples(outcome.settings.render);
      outcome.settings.render.samples < fewest) {
    return console.note(
        fmt::format("--noise judges no pixel before {} samples; raise --samples", fewest));
  }
  const std::string ending =
      tally.noisy_pixels == 0
          ? "all are clean"
          : fmt::format("{:.3g}% were not clean at the last of {}; raise --samples for those",
                        100 * per_pixel(tally.noisy_pixels, outcome),
                        outcome.settings.render.samples);
  console.note(fmt::format("pixels took {:.1f} samples on average, and {}",
                           per_pixel(tally.samples, outcome), ending));
}

Json to_json(const Outcome& outcome) {
  const JobResults& results = outcome.results;
  Json timing = Json::object();
  for (const Stage& stage : results.stages) timing[stage.name] = stage.ms;
  const bool any = !results.pictures.empty();
  Json json{{"scene", outcome.scene},
            {"backend", outcome.variant},
            {"device", outcome.device},
            {"output", outcome.output},
            {"width", outcome.settings.render.width},
            {"height", outcome.settings.render.height},
            {"samples", outcome.settings.render.samples},
            {"hash", any ? Json(results.pictures.back().hash) : Json()},
            {"mean", any ? Json(results.pictures.back().mean) : Json()},
            {"non_finite", results.tally.non_finite},
            {"mean_samples", any ? Json(per_pixel(results.tally.samples, outcome)) : Json()},
            {"noisy_pixels", results.tally.noisy_pixels},
            {"denoised", outcome.settings.finish.denoise},
            {"denoiser", results.denoiser.empty() ? Json() : Json(results.denoiser)},
            {"layers", layer_names(outcome.settings)},
            {"timing_ms", timing},
            {"skipped", outcome.skipped},
            {"redone", Json::array()},
            {"frames", Json::array()}};
  for (const RedonePicture& picture : outcome.redone)
    json["redone"].push_back({{"output", picture.output}, {"reason", picture.reason}});
  for (const WrittenPicture& picture : results.pictures) {
    json["frames"].push_back({{"frame", picture.frame},
                              {"output", picture.output},
                              {"hash", picture.hash},
                              {"mean", picture.mean}});
  }
  return json;
}

}  // namespace

void tell_why(const std::vector<RedonePicture>& redone, const Console& console) {
  std::map<std::string_view, std::vector<std::string_view>> by_reason;
  for (const RedonePicture& picture : redone) by_reason[picture.reason].push_back(picture.output);
  for (const auto& [reason, outputs] : by_reason) {
    console.note(fmt::format(
        "rendering {}{} again, because {}", outputs.front(),
        outputs.size() > 1 ? fmt::format(" and {} more", outputs.size() - 1) : "", reason));
  }
}

void report(const Outcome& outcome, const Arguments& arguments, const Console& console) {
  const auto& [pictures, tally, stages, denoiser] = outcome.results;
  if (tally.non_finite > 0)
    console.note(fmt::format("{} samples were not finite and were left out", tally.non_finite));
  tell_of_noise(outcome, console);
  if (arguments.is_on("json")) return print(to_text(to_json(outcome)));
  if (outcome.skipped > 0)
    console.note(fmt::format("kept {} that had been finished", outcome.skipped));
  if (pictures.empty()) return console.note("there was nothing left to render");
  const Settings& settings = outcome.settings;
  const std::string pace =
      pictures.size() == 1 ? fmt::format("{:.2f} ms", tally.kernel_ms)
                           : fmt::format("{} pictures at {:.1f} a second", pictures.size(),
                                         static_cast<double>(pictures.size()) / outcome.seconds);
  console.note(fmt::format("wrote {}: {}x{}, {} sample{}, {} with {} on {}", outcome.output,
                           settings.render.width, settings.render.height, settings.render.samples,
                           settings.render.samples == 1 ? "" : "s", pace, outcome.variant,
                           outcome.device));
  if (denoiser.empty()) return;
  console.note(fmt::format("denoised in {:.0f} ms by {}, so it is biased and not bit-exact",
                           denoising_ms(stages), denoiser));
}

}  // namespace spherelab
