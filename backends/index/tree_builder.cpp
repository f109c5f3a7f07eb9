#include <fmt/core.h>

#include "backends/index/builders.h"
#include "scenes/statistics.h"

namespace spherelab {
namespace {

using kernel::Member;

struct Leaves {
  DeviceArray<Member> members;  ///< In Morton order.
  std::uint32_t count;
};

Leaves sorted_leaves(Device& device, const kernel::Bulk& bulk) {
  const auto members = device.make<Member>(bulk.count);
  device.run(kernel::ListMembers{bulk, members.get()}, bulk.count);
  device.sort(members.get(), bulk.count);

  const auto places = device.make_zeroed<std::uint32_t>(bulk.count + 1);
  device.run(kernel::MarkLeaves{bulk, members.get(), places.get()}, bulk.count);
  device.sum_up(places.get(), bulk.count + 1);
  const std::uint32_t count = device.fetch(places.get() + bulk.count);
  if (count == bulk.count) return {members, count};

  const auto leaves = device.make<Member>(count);
  device.run(kernel::GatherLeaves{members.get(), places.get(), leaves.get()}, bulk.count);
  return {leaves, count};
}

/// A place among most of the leaves, whatever a few far ones do.
Vec3 middle_of(Device& device, const Leaves& leaves) {
  constexpr std::size_t kSamples = 7;
  std::vector<Sphere> samples;
  for (std::size_t i = 0; i < kSamples; ++i) {
    const Member* sample = leaves.members.get() + (2 * i + 1) * leaves.count / (2 * kSamples);
    samples.push_back({device.fetch(sample).center, 1});
  }
  return typical_center(samples);
}

}  // namespace

void build_tree(Device& device, const kernel::Bulk& bulk, Index& index) {
  constexpr std::size_t kPeakBytes = sizeof(Member) + sizeof(kernel::Node) + sizeof(std::uint32_t);
  device.require(bulk.count * kPeakBytes, fmt::format("a tree of {} spheres", bulk.count));
  const Leaves leaves = sorted_leaves(device, bulk);
  const Vec3 origin = middle_of(device, leaves);

  // One node is spare, so that even a single leaf has an array.
  kernel::Node* const nodes = index.keep(device.make<kernel::Node>(leaves.count), leaves.count);
  const auto join = [&](bool balanced) {
    const auto meetings = device.make_zeroed<std::uint32_t>(leaves.count);
    const auto root = device.make<kernel::Subtree>(1);
    device.run(kernel::JoinLeaves{leaves.members.get(), leaves.count, origin, balanced,
                                  meetings.get(), nodes, root.get()},
               leaves.count);
    return device.fetch(root.get());
  };
  // Only centres that crowd in on a point over some thirty octaves make a tree too deep.
  kernel::Subtree root = join(false);
  if (root.height > kernel::kMaxTreeDepth) root = join(true);
  index.geometry.index_kind = kernel::IndexKind::kTree;
  index.geometry.tree = {nodes, root.link, origin};
}

}  // namespace spherelab
