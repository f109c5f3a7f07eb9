#include "backends/world.h"

#include <algorithm>

#include "scenes/layout/layout.h"

namespace spherelab {

template <class T>
const T* World::upload(const std::vector<T>& items) {
  if (items.empty()) return nullptr;
  bytes_ += items.size() * sizeof(T);
  return static_cast<const T*>(memory_.emplace_back(device_->copy_of(items)).get());
}

World::World(std::shared_ptr<Device> device, const Scene& scene) : device_(std::move(device)) {
  Stopwatch stopwatch;
  const Layout layout = lay_out(scene);
  stages_.push_back({"tree", stopwatch.lap()});

  kernel::Geometry& geometry = view_.geometry;
  geometry.spheres = upload(scene.spheres);
  geometry.tree = {upload(layout.tree.nodes), layout.tree.root, layout.tree.origin};
  geometry.loose_count = static_cast<std::uint32_t>(layout.loose.size());
  std::copy(layout.loose.begin(), layout.loose.end(), std::begin(geometry.loose));
  view_.surfaces = upload(scene.surfaces);
  view_.materials = upload(layout.materials);
  view_.lights = {upload(layout.lights), static_cast<std::uint32_t>(layout.lights.size())};
  stages_.push_back({"upload", stopwatch.lap()});
}

}  // namespace spherelab
