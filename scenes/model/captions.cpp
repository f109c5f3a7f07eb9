#include "scenes/model/captions.h"

#include "scenes/model/label.h"
#include "support/image/text.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

/// The library checks before every picture.
void note(Scene& scene, const std::string& text) {
  if (!has_word(scene.notes, text)) scene.notes.push_back(text);
}

void check_label(Scene& scene) {
  const Annotations& annotations = scene.settings.annotations;
  const Moment& moment = scene.moment;
  const Label label(annotations.label);
  if (label.has(LabelField::kStep) && !moment.step)
    throw InputError("the label has {{step}}, but the scene gives no steps; use {{frame}}");
  if (!label.has(LabelField::kTime)) {
    if (annotations.timestep) note(scene, "--timestep does nothing without {time} in --label");
  } else if (annotations.timestep) {
    if (!moment.step)
      note(scene, "the scene gives no steps, so --timestep is the time of one frame");
  } else if (!moment.time) {
    throw InputError(
        "the label has {{time}}, but the scene gives no time; give the time of one {0} with "
        "--timestep, or use {{{0}}}",
        moment.step ? "step" : "frame");
  } else if (!label.converts() && annotations.label.find(moment.time_unit) == std::string::npos) {
    note(scene, fmt::format("the label's time is in {}; {{time/1000}} would convert it",
                            moment.time_unit));
  }
}

}  // namespace

void check_annotations(Scene& scene) {
  const Annotations& annotations = scene.settings.annotations;
  check_label(scene);
  const bool has_legend = scene.legend && (scene.legend->scale || !scene.legend->swatches.empty());
  if (!annotations.legend_title.empty() && !has_legend)
    note(scene, "--legend-title does nothing without --color-by or --color-bar");
  if (!annotations.scale_unit.empty() && !annotations.scale_bar)
    note(scene, "--scale-unit does nothing without --scale-bar");
  if (!font_has(annotations.label + annotations.legend_title + annotations.scale_unit))
    note(scene, "the font lacks some characters of the annotations, and draws boxes");
}

}  // namespace spherelab
