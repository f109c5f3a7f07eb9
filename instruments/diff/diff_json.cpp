#include "instruments/diff/diff_report.h"
#include "support/report/json.h"

namespace spherelab {
namespace {

Json position(const PixelPosition& at) { return {at.x, at.y}; }
Json color(const Rgba& pixel) { return {pixel.red, pixel.green, pixel.blue, pixel.alpha}; }

Json step(const std::optional<kernel::Event>& event) {
  if (!event) return nullptr;
  return {{"sample", event->sample},
          {"bounce", event->bounce},
          {"quantity", name_of(event->quantity)},
          {"decimal", decimal_of(*event)},
          {"hex", hex_of(*event)}};
}

Json parting_of(const std::optional<Parting>& parting) {
  if (!parting) return nullptr;
  const kernel::Event& event = parting->either();
  return {{"sample", event.sample},
          {"bounce", event.bounce},
          {"quantity", name_of(event.quantity)},
          {"reference", step(parting->reference)},
          {"candidate", step(parting->candidate)}};
}

Json replay_of(const Replay& replay) {
  return {{"pixel", position(replay.pixel)},
          {"reference", color(replay.reference_value)},
          {"candidate", color(replay.candidate_value)},
          {"reproduced", replay.reference_reproduced && replay.candidate_reproduced},
          {"complete", replay.is_complete},
          {"first_parting", parting_of(replay.first_parting)},
          {"first_other_hit", parting_of(replay.first_other_hit)}};
}

void add_explanation(Json& json, const Explanation& explanation, const RouteCounts& routes) {
  json["causes"] = explanation.causes.found;
  json["no_effect"] = explanation.causes.harmless;
  json["untested"] = explanation.causes.untested;
  json["lines"] = Json::array();
  for (const BlamedLine& line : explanation.blame.lines) {
    json["lines"].push_back({{"file", line.file},
                             {"line", line.line},
                             {"cause", line.cause},
                             {"differing", or_null(line.differing)},
                             {"differing_8bit", or_null(line.differing_8bit)},
                             {"text", line.text}});
  }
  json["lines_are_exact"] = explanation.blame.is_exact;
  json["line_notes"] = explanation.blame.notes;
  json["builds"] = Json::object();
  for (const BuildDifference& build : explanation.builds)
    json["builds"][build.what] = Json::array({build.reference, build.candidate});
  json["routes"] = {{"other_sphere", routes.other_sphere},
                    {"rounding", routes.rounding},
                    {"unknown", routes.unknown}};
}

Json row_of(const DiffRow& row) {
  if (row.failure) return {{"name", row.name}, {"failed", true}, {"reason", row.failure->message}};
  const Metrics& m = row.metrics;
  Json json{{"name", row.name},
            {"hash", row.hash},
            {"differing", m.differing},
            {"differing_8bit", m.differing_8bit},
            {"differing_bits", m.differing_bits},
            {"max_abs", m.max_abs},
            {"max_ulp", m.max_ulp},
            {"rmse", m.rmse},
            {"psnr", m.psnr()},
            {"relative_mse", row.visibility.relative_mse},
            {"flip", row.visibility.flip},
            {"flip_max", row.visibility.flip_max},
            {"visible", row.visibility.verdict()},
            {"non_finite", m.non_finite},
            {"non_finite_samples", row.non_finite_samples},
            {"worst", m.worst ? position(*m.worst) : Json()}};
  if (row.explanation)
    add_explanation(json, *row.explanation, row.replay ? row.replay->routes : RouteCounts{});
  if (row.replay) json["replay"] = replay_of(*row.replay);
  return json;
}

}  // namespace

std::string diff_as_json(const Diff& diff) {
  Json rows = Json::array();
  for (const DiffRow& row : diff.rows) rows.push_back(row_of(row));
  return to_text({{"reference", diff.reference},
                  {"hash", diff.reference_hash},
                  {"identical", diff.identical()},
                  {"results", rows},
                  {"notes", diff.notes}});
}

}  // namespace spherelab
