#pragma once

#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "kernels/params_layout.h"
#include "kernels/post/tone_map.h"
#include "scenes/model/annotations.h"
#include "scenes/model/arrangement.h"
#include "scenes/model/camera.h"
#include "scenes/model/read_options.h"
#include "scenes/model/style.h"
#include "scenes/model/vec3d.h"

namespace spherelab {

namespace kernel {
inline bool operator==(const Background& a, const Background& b) {
  return a.kind == b.kind && widen(a.color) == widen(b.color);
}
}  // namespace kernel

using kernel::Aov;
using kernel::Background;
using kernel::BackgroundKind;
using kernel::Integrator;

/// A number, or a vector or colour.
using ParameterValue = std::variant<double, Vec3d>;
using ParameterValues = std::map<std::string, ParameterValue>;

/// A number counts for all three.
inline Vec3d as_vector(const ParameterValue& value) {
  const auto* const number = std::get_if<double>(&value);
  return number != nullptr ? Vec3d{*number, *number, *number} : std::get<Vec3d>(value);
}

/// How the light in a film is worked out.
struct RenderSettings {
  Integrator integrator = Integrator::kPath;
  std::uint32_t width = 1920;
  std::uint32_t height = 1080;
  std::uint32_t samples = 64;
  double noise = 0;  ///< Unless it is 0, a pixel with less error than this gets no more samples.
  std::uint32_t depth = 50;  ///< The most bounces after the camera ray.
  std::uint32_t seed = 0;
  std::optional<double> ao_distance;  ///< When absent, it follows the spheres' size.
  Background background{BackgroundKind::kSky, {}};
  std::string environment = {};  ///< A picture's path, or empty.
  double environment_turn = 0;   ///< In degrees.
  std::optional<Vec3d> environment_up = {};
  Aov aov = Aov::kColor;
  /// Before this many, `noise` stops no pixel. When absent, it follows `noise` and `samples`.
  std::optional<std::uint32_t> min_samples = {};

  bool outline = false;
  bool depth_cue = false;
  std::optional<double> depth_cue_distance = {};  ///< To either side of the target.
  bool floor = false;
  std::optional<double> floor_at = {};  ///< Along the camera's up.

  // For shaders:
  ParameterValues parameters = {};
  double time = 0;           ///< In seconds.
  std::string texture = {};  ///< A picture's path, or empty.

  std::size_t pixel_count() const { return std::size_t{width} * height; }
  bool operator==(const RenderSettings&) const = default;
};

/// How a finished film becomes 8-bit colours. Changing these needs no new samples.
struct DisplaySettings {
  double gamma = kernel::ToneMap::kSrgb;
  double exposure = 0;  ///< In stops.

  bool operator==(const DisplaySettings&) const = default;
};

enum class LayerKind { kNormal, kDepth, kAlbedo, kIndex };

/// What is done with a film once it is rendered. Changing these needs no new samples either.
struct FinishSettings {
  bool denoise = false;
  std::bitset<4> layers;  ///< By LayerKind.

  bool has(LayerKind kind) const { return layers.test(static_cast<std::size_t>(kind)); }
  bool operator==(const FinishSettings&) const = default;
};

/// How a data file becomes spheres.
struct DataSettings {
  ReadOptions reading;  ///< Without its `column`, which follows from the style.
  std::uint32_t frame = 0;
  bool counts_from_end = false;  ///< Then `frame` 1 is the last. A Sequence counts it anew.
  Arrangement arrangement;
  Style style;

  bool operator==(const DataSettings&) const = default;
};

struct Settings {
  Camera camera = {};
  RenderSettings render = {};
  DisplaySettings display = {};
  FinishSettings finish = {};
  DataSettings data = {};
  Annotations annotations = {};

  kernel::ToneMap tone_map() const {
    if (render.aov != Aov::kColor) return {1, 1};  // Those are colours for display already.
    return {kernel::exp2(static_cast<float>(display.exposure)), static_cast<float>(display.gamma)};
  }
  /// The transfer that a program which shows the 8-bit picture is to undo.
  double shown_gamma() const {
    return render.aov == Aov::kColor ? display.gamma : kernel::ToneMap::kSrgb;
  }
  bool operator==(const Settings&) const = default;
};

/// The default for data.
inline Settings figure_settings() {
  Settings settings;
  settings.render.integrator = Integrator::kStudio;
  settings.render.background = {BackgroundKind::kColor, kernel::splat(1)};
  return settings;
}

/// For data, which has no top of its own.
inline void stand_environment_upright(Settings& settings) {
  RenderSettings& render = settings.render;
  if (!render.environment.empty() && !render.environment_up)
    render.environment_up = settings.camera.up;
}

}  // namespace spherelab
