#pragma once

#include "api/stored_pixels.h"
#include "backends/compile/variant.h"
#include "backends/session/picture_file.h"
#include "spherelab/spherelab.h"

namespace spherelab {

/// What a Rendering holds.
struct FinishedPicture {
  std::shared_ptr<const StoredPixels> pixels;
  std::optional<int> gpu;
  PictureInfo info;
  ImageLayers layers;
  double kernel_ms, tree_ms;

  // For rendering it again:
  Variant variant;
  std::uint64_t contents;  ///< As EditableScene::contents.
};

struct Rendering::State : FinishedPicture {};

struct RenderingAccess {
  static Rendering of(FinishedPicture picture) {
    return Rendering(std::make_shared<Rendering::State>(Rendering::State{std::move(picture)}));
  }
  static const FinishedPicture& inside(const Rendering& rendering) { return *rendering.state_; }
};

}  // namespace spherelab
