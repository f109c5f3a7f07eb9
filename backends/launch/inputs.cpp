#include "backends/launch/inputs.h"

#include <algorithm>

#include "backends/code/image.h"
#include "support/digest.h"
#include "support/files/input_file.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

bool needs_spheres(const LaunchFile& launch) {
  return std::ranges::any_of(launch.buffers, &Contents::is_for_each_sphere) ||
         std::ranges::any_of(launch.constants, &Contents::is_for_each_sphere);
}

SphereTable fetch_table(Device& device, const kernel::SceneView& scene) {
  const std::uint32_t count = scene.geometry.sphere_count;
  SphereTable table{
      device.fetch(scene.geometry.spheres, count), device.fetch(scene.surfaces, count), {}};
  if (count > 0) {
    const std::uint32_t last = std::ranges::max(table.surfaces, {}, &Surface::material).material;
    table.materials = device.fetch(scene.materials, last + 1);
  }
  return table;
}

std::size_t bytes_a_pixel(const kernel::PixelLayout& layout) {
  return std::size_t{layout.channels} << static_cast<std::uint32_t>(layout.type);
}

}  // namespace

LaunchInputs::LaunchInputs(const LaunchFile& launch, const Settings& settings, Device& device,
                           const kernel::SceneView& scene)
    : settings_(settings),
      sphere_count_(scene.geometry.sphere_count),
      picture_bytes_(settings.render.pixel_count() * bytes_a_pixel(launch.pixels)),
      table_(needs_spheres(launch) ? fetch_table(device, scene) : SphereTable{}) {
  const RenderSettings& render = settings.render;
  if (launch.size && launch.size != std::pair(render.width, render.height)) {
    throw InputError("the launch file's kernel draws only {0}x{1}; use --size {0}x{1}",
                     launch.size->first, launch.size->second);
  }
  if (render.noise > 0)
    throw InputError("--noise cannot guide a launch file's kernel, which takes its own samples");

  std::vector<Triple> values{{1.0 * render.width, 1.0 * render.height, 0}};
  for (const Variable* variable : launch.used_in_setup) {
    if (variable->of != Variable::Of::kSphere) values.push_back(variable->value(scope()));
  }
  const auto of = [](const auto& items) {
    return parallel_digest(std::as_bytes(std::span(items)));
  };
  setup_digest_ = of(values) + of(table_.spheres) + of(table_.surfaces) + of(table_.materials);
}

std::size_t LaunchInputs::size_of(const Contents& contents) const {
  if (contents.zeros) return contents.zeros->of(scope(), 0, std::uint64_t{1} << 48);
  if (contents.record)
    return contents.record->size() * (contents.is_for_each_sphere ? sphere_count_ : 1);
  return blame(contents.place, [&] { return read_whole_file(contents.file).size(); });
}

std::string LaunchInputs::bytes_of(const Contents& contents, const Addresses& addresses,
                                   std::size_t room) const {
  if (const std::size_t size = size_of(contents); size > room)
    throw InputError("{}: {} has room for {} bytes, and is given {}", contents.place,
                     demangled(contents.name), room, size);
  if (contents.zeros) return std::string(size_of(contents), '\0');
  return blame(contents.place, [&] {
    if (!contents.record) return read_whole_file(contents.file);
    std::string bytes;
    if (!contents.is_for_each_sphere) contents.record->pack(scope(), addresses, bytes);
    for (std::uint32_t i = 0; contents.is_for_each_sphere && i < sphere_count_; ++i) {
      const Surface& surface = table_.surfaces[i];
      contents.record->pack({settings_, sphere_count_, i, table_.spheres[i], surface.color,
                             table_.materials[surface.material]},
                            addresses, bytes);
    }
    return bytes;
  });
}

void LaunchInputs::rehearse(const LaunchFile& launch, const ImageInfo& image) const {
  Addresses addresses{{LaunchFile::kPicture, 0}};
  for (const Contents& buffer : launch.buffers) addresses[buffer.name] = size_of(buffer);
  for (const Contents& buffer : launch.buffers) {
    if (buffer.record) bytes_of(buffer, addresses);
  }
  for (const Contents& constant : launch.constants)
    bytes_of(constant, addresses,
             std::ranges::find(image.variables, constant.name, &VariableInfo::name)->size);
  for (const auto* calls : {&launch.setup, &launch.render, &launch.teardown}) {
    for (const KernelCall& call : *calls) {
      call.shape_for(scope(), call.block_under({}));
      std::string bytes;
      for (const Record& argument : call.arguments)
        blame(call.place, [&] { argument.pack(scope(), addresses, bytes); });
    }
  }
  if (launch.divisor) launch.divisor->of(scope(), 1, UINT32_MAX);
}

}  // namespace spherelab
