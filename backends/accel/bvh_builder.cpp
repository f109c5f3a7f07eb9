#include <fmt/core.h>

#include "backends/accel/builders.h"

namespace spherelab {
namespace {

using kernel::Member;
using std::uint32_t;

struct Members {
  DeviceArray<Member> sorted;  ///< In Morton order, without later twins.
  uint32_t count;
};

Members sorted_members(Device& device, const kernel::Bulk& bulk, const kernel::Reach& left_out,
                       uint32_t count) {
  const auto members = device.make<Member>(count);
  const auto listed = device.make_zeroed<uint32_t>(1);
  device.run(kernel::ListMembers{bulk, left_out, listed.get(), members.get()}, bulk.count);
  device.sort(members.get(), count);

  const auto places = device.make<uint32_t>(count + 1);
  device.run(kernel::MarkFirstTwins{bulk, members.get(), places.get()}, count);
  device.exclusive_scan(places.get(), count + 1);
  const uint32_t distinct = device.fetch(places.get() + count);
  if (distinct == count) return {members, count};

  const auto firsts = device.make<Member>(distinct);
  device.run(kernel::GatherMembers{members.get(), places.get(), firsts.get()}, count);
  return {firsts, distinct};
}

struct Leaves {
  DeviceArray<uint32_t> starts;
  uint32_t count;
};

/// Small ones, but few enough for the tree to take no more than 32 bytes a member.
Leaves gather_leaves(Device& device, const Members& members, uint32_t* entries) {
  constexpr uint32_t kSpareLeaves = 4096;
  const auto places = device.make<uint32_t>(members.count + 1);
  uint32_t count = UINT32_MAX;
  for (uint32_t most = 4; count > members.count / 7 * 3 + kSpareLeaves; most *= 2) {
    device.run(kernel::MarkLeaves{members.sorted.get(), members.count, most, places.get()},
               members.count);
    device.exclusive_scan(places.get(), members.count + 1);
    count = device.fetch(places.get() + members.count);
  }
  const auto starts = device.make<uint32_t>(count + 1);
  device.run(
      kernel::FillLeaves{members.sorted.get(), places.get(), members.count, starts.get(), entries},
      members.count);
  return {starts, count};
}

}  // namespace

void build_bvh(Device& device, const kernel::Reach& left_out, uint32_t count, Accel& accel) {
  constexpr std::size_t kPeakBytes = sizeof(Member) + sizeof(kernel::Node) / 2 + sizeof(uint32_t);
  if (const std::size_t bytes = count * kPeakBytes; bytes > Device::kWorthAsking) {
    device.require(bytes, fmt::format("a tree of {} spheres", count));
  }
  const Members members = sorted_members(device, accel.bulk, left_out, count);
  uint32_t* const entries = accel.keep(device.make<uint32_t>(members.count), members.count);
  const Leaves leaves = gather_leaves(device, members, entries);

  // One node is spare, so that even a single leaf has an array.
  kernel::Node* const nodes = accel.keep(device.make<kernel::Node>(leaves.count), leaves.count);
  const auto join = [&](bool balanced) {
    const auto meetings = device.make_zeroed<uint32_t>(leaves.count);
    const auto root = device.make<kernel::Subtree>(1);
    device.run(kernel::JoinLeaves{members.sorted.get(), leaves.starts.get(), leaves.count,
                                  accel.sample.middle, balanced, meetings.get(), nodes, root.get()},
               leaves.count);
    return device.fetch(root.get());
  };
  // Only centres that crowd in on a point over some thirty octaves make a tree too deep.
  kernel::Subtree root = join(false);
  if (root.height > kernel::kMaxTreeDepth) root = join(true);
  accel.geometry.tree = {nodes, entries, root.link, accel.sample.middle};
}

}  // namespace spherelab
