#pragma once

#include <cmath>
#include <map>
#include <string_view>
#include <tuple>

#include "scenes/particles/label_list.h"
#include "scenes/particles/particles.h"
#include "scenes/particles/property_list.h"
#include "support/limits.h"

namespace spherelab {

/// Gathers Particles. Each thread fills one with its share of a frame, and they are joined in
/// order.
class FrameBuilder {
 public:
  FrameBuilder() = default;

  /// Of particles that have been checked. `surfaces` are diffuse, and may be left empty.
  FrameBuilder(std::vector<Sphere> spheres, std::vector<Surface> surfaces, double rounding);

  /// Throws an InputError if `center` is out of range. `radius` has been checked, or is 0.
  void add_sphere(const Vec3d& center, float radius = 0) {
    Sphere& sphere = spheres_.emplace_back();
    sphere.center = {stored("x", center.x), stored("y", center.y), stored("z", center.z)};
    sphere.radius = radius;
  }
  void add_type(std::string_view label) { types_.add(label); }
  void add_surface(Vec3 color, const Material& material) {
    // Neighbours mostly share a material.
    if (materials_.empty() || key_of(material) != key_of(materials_[last_material_]))
      last_material_ = index_of(material);
    Surface& surface = surfaces_.emplace_back();
    surface.color = color;
    surface.material = last_material_;
  }

  /// Of the wanted columns that the file has. The reader names them, with `name_properties`.
  PropertyList& property(std::size_t index) {
    if (index >= properties_.size()) properties_.resize(index + 1);
    return properties_[index];
  }

  /// For a comment that may have been meant as a particle.
  void count_commented_row() { ++commented_rows_; }
  std::size_t commented_rows() const { return commented_rows_; }

  /// Says how many particles a header promises. That is trusted only as far as they keep coming.
  void expect(std::size_t count) { expected_ = count; }
  void append(FrameBuilder&& other);

  std::size_t size() const { return spheres_.size(); }
  Particles take() &&;

 private:
  using MaterialKey = std::tuple<MaterialKind, float, float>;
  static MaterialKey key_of(const Material& m) { return {m.kind, m.fuzz, m.ior}; }

  float stored(std::string_view axis, double exact) {
    if (!(std::abs(exact) <= limits::kLargestLength)) refuse_coordinate(axis, exact);
    const auto rounded = static_cast<float>(exact);
    rounding_ = std::max(rounding_, std::abs(rounded - exact));
    return rounded;
  }
  static void refuse_coordinate(std::string_view axis, double value);

  std::uint32_t index_of(const Material& material);
  void make_room_for(const FrameBuilder& other);

  std::vector<Sphere> spheres_;
  LabelList types_;
  std::vector<Surface> surfaces_;
  std::vector<Material> materials_;
  std::map<MaterialKey, std::uint32_t> material_indices_;
  std::uint32_t last_material_ = 0;
  std::vector<PropertyList> properties_;
  double rounding_ = 0;
  std::size_t commented_rows_ = 0;
  std::size_t expected_ = 0;
};

/// `wanted` has an item with a `name` for each index that FrameBuilder::property may have been
/// given.
template <class Wanted>
void name_properties(Particles& particles, const Wanted& wanted) {
  particles.properties.resize(wanted.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) particles.properties[i].name = wanted[i].name;
}

}  // namespace spherelab
