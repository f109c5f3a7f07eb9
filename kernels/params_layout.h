#pragma once

#include "kernels/film/pixel_sum.h"
#include "kernels/film/recording.h"
#include "kernels/shade/background.h"
#include "kernels/shade/environment.h"
#include "kernels/shade/extinction.h"
#include "kernels/shade/lights.h"
#include "kernels/shade/media.h"
#include "kernels/shade/shader_inputs.h"
#include "kernels/trace/camera.h"
#include "kernels/trace/geometry_layout.h"
#include "kernels/trace/tiles.h"

// The one argument of the kernel. All memory that it points to lives outside the module.

namespace spherelab::kernel {

/// Goes up with every change of layout; a module that carries another number is refused.
constexpr uint32 kParamsVersion = 6;

enum class Integrator : uint32 { kWhitted, kPath, kAmbientOcclusion, kStudio };

/// What a picture shows: the light, or an arbitrary output variable.
enum class Aov : uint32 { kColor, kNormal, kDepth, kIndex, kCost };

struct SceneView {
  Geometry geometry;
  const Surface* surfaces;  ///< One for each sphere.
  const Material* materials;
  Lights lights;
  Media media = {};
  Environment environment = {};
  uint32 has_roughness = 0;
  Extinction extinction = {};

  SPHERELAB_FN bool is_plain() const {
    return !environment.exists() && !media.exist() && has_roughness == 0;
  }
};

struct Shading {
  Integrator integrator;
  uint32 max_bounces;
  float ao_distance;
  Background background;
  uint32 seed;
  uint32 jitter;  ///< 0 sends every sample through its pixel's centre.
  Aov aov;
  float target_distance;  ///< From the eye; the scale of Aov::kDepth.
};

/// What a figure adds to the picture of any integrator.
struct Looks {
  float outline_width;  ///< In pixels; 0 for none.
  float cue_start;      ///< The depth at which things begin to fade.
  float cue_rate;       ///< One over the depth that they take to fade; 0 for no depth cue.
  uint32 has_floor;
  Vec3 floor_normal;
  float floor_height;  ///< Along that, from the eye's anchor.

  SPHERELAB_FN bool exist() const {
    return may_have(Feature::kLooks) && (outline_width > 0 || cue_rate > 0 || has_floor != 0);
  }
};

/// Running totals. They only ever grow, so nothing has to clear them.
struct Counters {
  uint64 rays;
  uint64 non_finite;
};

struct FilmView {
  Rgba* pixels;    ///< Rows from the top.
  PixelSum* sums;  ///< Null when no later launch will add to the picture.
  Counters* counters;
  uint32 width, height;
  /// For each pixel, the samples after which it was found clean, or 0. Null if all get every
  /// sample.
  const uint32* finished = nullptr;

  SPHERELAB_FN bool wants(uint32 pixel) const {
    return finished == nullptr || load(finished + pixel) == 0;
  }
};

/// The part of a picture that one launch renders. Samples before `first_sample` are in the sums.
struct Batch {
  uint32 first_row, row_count;
  uint32 first_sample, sample_count;
};

struct RenderParams {
  SceneView scene;
  Camera camera;
  Shading shading;
  FilmView film;
  Batch batch;
  uint32 lane_shift;  ///< On a GPU, 2^lane_shift lanes of a warp share each pixel's samples.
  uint32 count_rays;
  Recording recording;
  TileLists tiles;  ///< Only the built-in kernel is given any: another may cast other rays.
  ShaderInputs shader = {};
  Looks looks = {};

  SPHERELAB_FN bool is_figure() const { return scene.geometry.capsules.exist() || looks.exist(); }
};

static_assert(sizeof(Sphere) == 16 && sizeof(Surface) == 16 && sizeof(Material) == 48);
static_assert(sizeof(Node) == 64 && sizeof(PixelSum) == 32 && sizeof(Rgba) == 16);
static_assert(sizeof(SceneView) == 1264 && sizeof(Camera) == 104 && sizeof(Shading) == 44);
static_assert(sizeof(RenderParams) == 1632);

}  // namespace spherelab::kernel
