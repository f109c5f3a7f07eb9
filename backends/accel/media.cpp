#include "backends/accel/media.h"

#include <algorithm>
#include <functional>

#include "backends/accel/hierarchy.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

struct Medium {
  std::uint32_t index;  ///< In the scene.
  Sphere sphere;
  float ior;  ///< Of what fills it.
  bool glows;

  double size() const { return std::abs(sphere.radius); }
  bool is_hollow() const { return sphere.radius < 0; }
  double distance_to(const Medium& other) const {
    return length(widen(sphere.center) - widen(other.sphere.center));
  }
  bool holds(const Medium& other) const { return distance_to(other) + other.size() <= size(); }
};

Hierarchy hierarchy_of(std::span<const Medium> media) {
  std::vector<Hierarchy::Item> items;
  items.reserve(media.size());
  for (const Medium& medium : media) items.push_back({medium.sphere, 1});
  return Hierarchy(items);
}

class Neighbours {
 public:
  explicit Neighbours(std::span<const Medium> media)
      : media_(media), hierarchy_(hierarchy_of(media)) {}

  /// Calls `visit` with the others whose box comes within `reach` of the centre of `own`, until it
  /// returns true.
  template <class Visit>
  bool any_of(const Medium& own, double reach, const Visit& visit) const {
    const Vec3d center = widen(own.sphere.center) - widen(hierarchy_.origin);
    for (std::size_t i = 0; i < hierarchy_.nodes.size();) {
      const Hierarchy::Node& node = hierarchy_.nodes[i];
      const Vec3d below = node.bounds.low - center;
      const Vec3d above = center - node.bounds.high;
      const bool is_near =
          std::max({below.x, below.y, below.z, above.x, above.y, above.z}) <= reach;
      i += is_near ? 1 : node.nodes();
      if (!is_near || node.count > 1) continue;
      const Medium& other = media_[hierarchy_.order[node.first]];
      if (other.index != own.index && visit(other)) return true;
    }
    return false;
  }

  /// Calls `body` with each medium's place, on all threads.
  template <class Body>
  void for_each(const Body& body) const {
    parallel_for(media_.size(), 1024, [&](std::size_t leaf, std::size_t end) {
      for (; leaf < end; ++leaf) body(hierarchy_.order[leaf]);
    });
  }

 private:
  std::span<const Medium> media_;
  Hierarchy hierarchy_;
};

constexpr float kNoMedium = 0;

/// An index below 1 is a ratio to that of the glass around. With none, the sphere is no medium.
void resolve_bubbles(std::vector<Medium>& media, const Neighbours& neighbours) {
  std::vector<Medium*> bubbles;
  for (Medium& medium : media) {
    if (medium.ior < 1) bubbles.push_back(&medium);
  }
  std::ranges::stable_sort(bubbles, std::greater(), &Medium::size);
  for (Medium* bubble : bubbles) {
    const Medium* holder = nullptr;
    neighbours.any_of(*bubble, 0, [&](const Medium& other) {
      if (other.ior != kNoMedium && other.holds(*bubble) &&
          (holder == nullptr || other.size() < holder->size()))
        holder = &other;
      return false;
    });
    bubble->ior = holder == nullptr ? kNoMedium : bubble->ior * holder->ior;
  }
}

/// Whether either changes what the other's surface parts.
bool interact(const Medium& a, const Medium& b) {
  const auto is_apart = [](const Medium& outer, const Medium& inner) {
    return outer.ior == kNoMedium ||
           (outer.is_hollow() && (inner.is_hollow() || outer.holds(inner)));
  };
  return !is_apart(a, b) && !is_apart(b, a) && a.distance_to(b) < a.size() + b.size();
}

/// The first of the earlier spheres that are nearly the same as `own`, or else `own` itself.
std::uint32_t first_twin_of(const Medium& own, const Neighbours& neighbours) {
  const double slack = own.size() / 2048;
  std::uint32_t first = own.index;
  if (own.glows) return first;
  neighbours.any_of(own, 2 * slack - own.size(), [&](const Medium& other) {
    if (own.distance_to(other) + std::abs(own.sphere.radius - other.sphere.radius) < slack)
      first = std::min(first, other.index);
    return false;
  });
  return first;
}

/// Keeps the media that interact with another, and lists the near twins among them.
void keep_overlapping(std::vector<Medium>& media, MediaTree& tree) {
  const Neighbours neighbours(media);
  resolve_bubbles(media, neighbours);
  std::vector<std::uint32_t> twins(media.size(), kernel::kNoSphere);
  neighbours.for_each([&](std::size_t i) {
    const Medium& own = media[i];
    if (neighbours.any_of(own, own.size(),
                          [&](const Medium& other) { return interact(own, other); }))
      twins[i] = first_twin_of(own, neighbours);
  });
  std::vector<Medium> kept;
  for (std::size_t i = 0; i < media.size(); ++i) {
    if (twins[i] == media[i].index) kept.push_back(media[i]);
    if (twins[i] < media[i].index) tree.near_twins.emplace_back(media[i].index, twins[i]);
  }
  media = std::move(kept);
}

}  // namespace

MediaTree media_of(const Scene& scene) {
  std::vector<Medium> media;
  for (const std::uint32_t index : visible_spheres(scene, kernel::is_glass)) {
    const Material& material = scene.materials[scene.surfaces[index].material];
    const Sphere& sphere = scene.spheres[index];
    media.push_back({index, sphere, sphere.radius < 0 ? 1 : material.ior, emits(material)});
  }
  MediaTree tree{};
  if (!media.empty()) keep_overlapping(media, tree);
  if (media.empty()) return tree;

  const Hierarchy hierarchy = hierarchy_of(media);
  tree.origin = hierarchy.origin;
  for (const Hierarchy::Node& node : hierarchy.nodes) {
    const Medium& first = media[hierarchy.order[node.first]];
    const Vec3 low = narrow(node.bounds.low);
    const Vec3 high = narrow(node.bounds.high);
    const Vec3 margin =
        kernel::splat(kernel::kRoundingMargin * (sum_of_magnitudes(low) + sum_of_magnitudes(high)));
    tree.nodes.push_back({low - margin,
                          static_cast<std::uint32_t>(tree.nodes.size()) + node.nodes(),
                          high + margin, node.count == 1 ? first.index : kernel::kNoSphere});
    tree.indices.push_back(first.ior);
  }
  return tree;
}

}  // namespace spherelab
