#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "scenes/scene.h"

// Colours and radii for data that has none.

namespace spherelab {

/// Gives each label a colour, in order of first appearance.
class TypePalette {
 public:
  Vec3 color_of(std::string_view label);

 private:
  std::map<std::string, Vec3, std::less<>> colors_;
};

/// Sets every radius so that typical neighbours touch, and notes that for `file`.
void size_from_spacing(Scene& scene, std::string_view file);

}  // namespace spherelab
