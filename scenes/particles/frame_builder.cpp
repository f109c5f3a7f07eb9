#include "scenes/particles/frame_builder.h"

#include <algorithm>
#include <span>
#include <utility>

#include "scenes/model/checked.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

/// Room that is not filled costs only addresses, but those may be capped.
std::size_t room_for(std::size_t needed, std::size_t expected) {
  if (expected >= needed) return std::min(expected, 64 * needed);
  constexpr std::size_t kModestRoom = 1U << 22;
  return std::max(2 * needed, std::min(8 * needed, kModestRoom));
}

}  // namespace

FrameBuilder::FrameBuilder(std::vector<Sphere> spheres, std::vector<Surface> surfaces,
                           double rounding)
    : spheres_(std::move(spheres)), surfaces_(std::move(surfaces)), rounding_(rounding) {
  if (!surfaces_.empty()) index_of(diffuse());
}

void FrameBuilder::append(FrameBuilder&& other) {
  make_room_for(other);
  spheres_.insert(spheres_.end(), other.spheres_.begin(), other.spheres_.end());
  types_.append(other.types_);

  std::vector<std::uint32_t> ours;
  ours.reserve(other.materials_.size());
  for (const Material& material : other.materials_) ours.push_back(index_of(material));
  const std::size_t first = surfaces_.size();
  surfaces_.insert(surfaces_.end(), other.surfaces_.begin(), other.surfaces_.end());
  for (Surface& surface : std::span(surfaces_).subspan(first))
    surface.material = ours[surface.material];

  for (std::size_t i = 0; i < other.properties_.size(); ++i)
    property(i).append(std::move(other.properties_[i]), spheres_.capacity());
  rounding_ = std::max(rounding_, other.rounding_);
  commented_rows_ += other.commented_rows_;
}

Particles FrameBuilder::take() && {
  Particles particles;
  particles.spheres = std::move(spheres_);
  particles.topology.types = std::move(types_).take();
  particles.surfaces = std::move(surfaces_);
  const auto is_diffuse = [](const Material& m) { return m.kind == MaterialKind::kDiffuse; };
  if (!std::ranges::all_of(materials_, is_diffuse)) {
    particles.materials = std::move(materials_);
  }
  for (PropertyList& list : properties_) particles.properties.push_back(std::move(list).take());
  particles.rounding = rounding_;
  return particles;
}

void FrameBuilder::refuse_coordinate(std::string_view axis, double value) {
  checked_coordinate(axis, value);
}

std::uint32_t FrameBuilder::index_of(const Material& material) {
  const auto [entry, is_new] = material_indices_.try_emplace(
      key_of(material), static_cast<std::uint32_t>(materials_.size()));
  if (is_new) materials_.push_back(material);
  return entry->second;
}

void FrameBuilder::make_room_for(const FrameBuilder& other) {
  const std::size_t needed = size() + other.size();
  if (needed > limits::kSpheres) {
    throw InputError("there are more than {} particles", limits::kSpheres);
  }
  if (needed <= spheres_.capacity()) return;
  const std::size_t room = room_for(needed, expected_);
  spheres_.reserve(room);
  if (!other.types_.empty()) types_.reserve(room);
  if (!other.surfaces_.empty()) surfaces_.reserve(room);
}

}  // namespace spherelab
