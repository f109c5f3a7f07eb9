#pragma once

#include "scenes/model/scene.h"

namespace spherelab {

/// What a scene brings to the annotations of its picture.
struct Captions {
  std::optional<Legend> legend = {};
  Moment moment = {};
  bool is_in_angstroms = false;
};

inline Captions captions_of(const Scene& scene) {
  return {scene.legend, scene.moment, scene.is_in_angstroms};
}

/// Throws an InputError if the label needs what the scene does not say, and notes the settings
/// that will have no effect.
void check_annotations(Scene& scene);

}  // namespace spherelab
