#include "app/viewer/exit_report.h"

#include "scenes/settings/table.h"
#include "support/report/json.h"

namespace spherelab {
namespace {

Json variant_json(const VariantRow& row) {
  Json json{{"name", row.name},
            {"failed", row.has_failed()},
            {"kernel_ms", nullptr},
            {"differing", nullptr}};
  if (row.has_failed()) json["reason"] = row.status.reason;
  if (const auto ms = row.spread())
    json["kernel_ms"] = {{"median", ms->median}, {"p5", ms->p5}, {"p95", ms->p95}};
  if (row.status.difference) json["differing"] = row.status.difference->differing;
  return json;
}

Json blame_json(const std::optional<BlameStatus>& blame) {
  if (!blame) return nullptr;
  Json lines = Json::array();
  for (const BlameRow& row : blame->lines) {
    lines.push_back({{"file", row.file},
                     {"line", row.line},
                     {"cause", row.cause},
                     {"differing", or_null(row.differing)},
                     {"differing_8bit", or_null(row.differing_8bit)}});
  }
  return lines;
}

Json name_json(const VariantRow* row) { return row != nullptr ? Json(row->name) : Json(); }

}  // namespace

std::string exit_report(const ViewerModel& model) {
  const ViewerState& state = model.state();
  Json variants = Json::array();
  for (const VariantRow& row : state.variants.rows()) variants.push_back(variant_json(row));
  const PictureStatus picture = state.picture.value_or(PictureStatus{});
  Settings settings = state.settings;
  if (!settings.data.style.color_range) settings.data.style.color_range = state.frame.range;
  const std::optional<Visibility>& visibility = state.visibility;
  return to_text(
      {{"ui_fps", model.ui_fps()},
       {"variants", variants},
       {"reference", name_json(state.variants.reference())},
       {"shown", name_json(state.variants.shown())},
       {"overlay", kViewModeNames.of(state.look.mode)},
       {"flip", visibility ? Json(visibility->flip) : Json()},
       {"relative_mse", visibility ? Json(visibility->relative_mse) : Json()},
       {"scene", state.scene_name},
       {"frame", state.settings.data.frame},
       {"width", picture.width},
       {"height", picture.height},
       {"samples", picture.samples},
       {"denoiser", state.denoising.samples > 0 ? Json(state.denoising.denoiser) : Json()},
       {"lines", blame_json(state.code.blame())},
       {"settings", flags_for(settings)}});
}

}  // namespace spherelab
