#include "backends/accel/tiling.h"

#include <algorithm>
#include <optional>

#include "backends/accel/tile_plan.h"

namespace spherelab {
namespace {

using kernel::TileLists;
using std::uint32_t;

/// Of entries, and of members. Each takes 16 bytes while the lists are made.
constexpr double kMostItems = 1U << 25;

/// Tiles only save time, so they take no more than half of what is free.
bool has_room(const Device& device, double items) {
  const double bytes = 16 * items;
  return items <= kMostItems && (bytes <= Device::kWorthAsking ||
                                 2 * bytes <= static_cast<double>(device.available_bytes()));
}

/// What tiles take to make, in the time that a camera ray takes to test a cell or a sphere.
struct TilePrices {
  double start, member, entry;
  uint32_t key_bits;  ///< With more, sorting takes another pass.
};

constexpr TilePrices kGpuPrices{6e7, 10, 24, 32};
constexpr TilePrices kCpuPrices{5e4, 2, 2.5, 24};

/// Tiles spare a camera ray at least this many tests.
constexpr double kLeastSaving = 8;

/// With more, a ray that gets past its horizon costs more than horizons save.
constexpr double kMostTestsForHorizons = 64;

/// How deep, and at what cost, a lattice of camera rays gets into the scene.
struct Soundings {
  kernel::Probes probes;
  DeviceArray<float> depths;
  double tests_a_ray;
};

class Tiler {
 public:
  Tiler(Device& device, const Accel& accel, const kernel::Camera& camera, uint32_t samples)
      : device_(device), accel_(accel), camera_(camera), plan_(accel, camera, samples) {}

  Tiling fastest() const {
    const double fixed = prices_.start + prices_.member * accel_.bulk.count;
    const double entries = plan_.entries(plan_.best_shift());
    const double price = fixed + prices_.entry * entries;
    const auto affordable = [&](double tests) {
      return (tests * plan_.rays() - fixed) / prices_.entry;
    };
    if (price <= kLeastSaving * plan_.rays() && entries <= kMostItems) {
      return whole(affordable(kMostTestsForHorizons));
    }

    const Soundings soundings = sound();
    const double budget = affordable(soundings.tests_a_ray);
    if (budget <= 0) return {};
    const bool is_dear = price > soundings.tests_a_ray * plan_.rays() / 2;
    const bool is_cut =
        (is_dear && soundings.tests_a_ray <= kMostTestsForHorizons) || entries > kMostItems;
    Tiling tiling = is_cut ? to_horizons(soundings, budget) : whole(budget);
    if (tiling.lists.starts != nullptr && is_slower(tiling.lists, soundings)) return {};
    return tiling;
  }

  Tiling whole(double budget) const {
    // The sample may have missed a few members that fill the picture.
    for (const uint32_t shift : {plan_.best_shift(), plan_.best_shift() + 2}) {
      if (plan_.entries(shift) > budget) continue;
      if (auto tiling = fill(plan_.lists(shift, prices_.key_bits), budget))
        return std::move(*tiling);
    }
    return {};
  }

  Tiling to_horizons(const Soundings& soundings, double budget) const {
    TileLists lists = plan_.lists(plan_.best_shift(), prices_.key_bits);
    const auto horizons = device_.make<float>(tile_count(lists));
    const auto beyond = static_cast<float>(4 * accel_.sample.typical_size);
    device_.run(kernel::FindHorizons{lists, soundings.probes, soundings.depths.get(), beyond,
                                     horizons.get()},
                tile_count(lists));
    lists.horizons = horizons.get();
    Tiling tiling = fill(lists, budget).value_or(Tiling{});
    tiling.memory.push_back(horizons);
    return tiling;
  }

  Soundings sound() const {
    const uint32_t shift = std::max(plan_.best_shift(), 3U);
    const kernel::Probes probes{shift, plan_.tiles_across(shift) + 1, plan_.tiles_down(shift) + 1};
    const uint32_t count = probes.across * probes.down;
    const auto depths = device_.make<float>(count);
    const auto tests = device_.make_zeroed<kernel::uint64>(1);
    device_.run(kernel::ProbeDepths{accel_.geometry, camera_, probes, depths.get(), tests.get()},
                count);
    return {probes, depths, static_cast<double>(device_.fetch(tests.get())) / count};
  }

 private:
  uint32_t tile_count(const TileLists& lists) const {
    return lists.tiles_across * plan_.tiles_down(lists.shift);
  }

  /// Where members overlap deeply, a wide tile has thousands in front of a ray's hit.
  bool is_slower(const TileLists& lists, const Soundings& soundings) const {
    constexpr double kEntriesInATest = 8;  // A list is read that much faster than an accel.
    const uint32_t count = soundings.probes.across * soundings.probes.down;
    const auto tests = device_.make_zeroed<kernel::uint64>(1);
    device_.run(
        kernel::CountListedTests{lists, soundings.probes, soundings.depths.get(), tests.get()},
        count);
    return static_cast<double>(device_.fetch(tests.get())) / count >
           kEntriesInATest * soundings.tests_a_ray;
  }

  /// Nothing if there would be more than `budget` entries.
  std::optional<Tiling> fill(TileLists lists, double budget) const {
    const kernel::Bulk& bulk = accel_.bulk;
    const auto patches = device_.make<kernel::Patch>(bulk.count);
    const auto firsts = device_.make<uint32_t>(bulk.count + 1);
    const auto summed = device_.make_zeroed<kernel::uint64>(1);
    device_.run(kernel::ProjectMembers{bulk, plan_.view(), lists, patches.get(), firsts.get(),
                                       summed.get()},
                bulk.count);
    device_.exclusive_scan(firsts.get(), bulk.count + 1);
    const auto total = static_cast<double>(device_.fetch(summed.get()));
    if (total > budget || !has_room(device_, total)) return std::nullopt;

    const auto count = static_cast<uint32_t>(total);
    KeyedValues sorted{device_.make<uint32_t>(count + 1), device_.make<uint32_t>(count + 1)};
    device_.run(kernel::ListEntries{lists, patches.get(), firsts.get(), bulk.count,
                                    sorted.keys.get(), sorted.values.get()},
                count);
    device_.sort(sorted, count, lists.depth_bits + kernel::bit_width(tile_count(lists)));

    const auto starts = device_.make<uint32_t>(tile_count(lists) + 1);
    lists.keys = sorted.keys.get();
    lists.entries = sorted.values.get();
    lists.starts = starts.get();
    device_.run(kernel::FindTileStarts{lists, count, starts.get()}, tile_count(lists) + 1);
    return Tiling{lists, {starts, sorted.keys, sorted.values}};
  }

  Device& device_;
  const Accel& accel_;
  const kernel::Camera& camera_;
  TilePlan plan_;
  TilePrices prices_ = device_.info().is_gpu() ? kGpuPrices : kCpuPrices;
};

}  // namespace

Tiling build_tiling(Device& device, const Accel& accel, const kernel::Camera& camera,
                    uint32_t samples, TileChoice choice) {
  if (choice == TileChoice::kNone || accel.geometry.index_kind == kernel::IndexKind::kNone ||
      !has_room(device, accel.bulk.count)) {
    return {};
  }
  const Tiler tiler(device, accel, camera, samples);
  if (choice == TileChoice::kWhole) return tiler.whole(kMostItems);
  if (choice == TileChoice::kToHorizons) return tiler.to_horizons(tiler.sound(), kMostItems);
  return tiler.fastest();
}

}  // namespace spherelab
