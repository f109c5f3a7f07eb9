#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "backends/accel/builders.h"

namespace spherelab {
namespace {

using kernel::Footprints;
using kernel::Grid;
using std::uint32_t;

/// With the sphere and its surface, that stays under 64. Strays spend theirs on a tree.
/// So do spheres that overlap deeply, whose grid would take hundreds of bytes each.
constexpr double kBytesPerMember = 30;
constexpr double kSpareBytes = 1U << 18;

// Past these, a tree is faster.
constexpr double kMostBlocksPerMember = 16;
constexpr double kMostCrowding = 16;
constexpr double kLongestTypicalList = 64;

/// So few can spend the spare bytes on finer cells, which pays where they overlap, as atoms do.
constexpr uint32_t kMostWithFineCells = 8192;

/// With fewer, the members and their cells stay in a GPU's cache in any order.
constexpr uint32_t kWorthOrdering = 1U << 19;

double volume_of(Vec3d sides) { return sides.x * sides.y * sides.z; }
double sum_of(Vec3d sides) { return sides.x + sides.y + sides.z; }

Vec3d blocks_across(Vec3d extent) {
  return {std::ceil(extent.x), std::ceil(extent.y), std::ceil(extent.z)};
}

/// A few members wide, unless there would then be too many blocks.
double block_size_for(Vec3d extent, double typical_size, uint32_t members) {
  constexpr double kMostAcross = 8192;  // With more, a float could not place a member in its cell.
  constexpr double kLeastSize = 9.6;    // Four cells that are each a little wider than a member.
  const auto budget = [&](double size) {
    // Members that are specks in their blocks, as in a fractal, are worth more of them.
    const double members_a_block = size > 40 * typical_size ? 2 : 8;
    return std::min(members / members_a_block + 4096, kernel::kMostBlocks / 2.0);
  };
  double size = std::max(kLeastSize * typical_size, sum_of(extent) / kMostAcross);
  while (volume_of(blocks_across(extent * (1 / size))) > budget(size)) size *= 1.02;
  return size;
}

Grid shape_grid(const kernel::Reach& reach, const kernel::Box& bounds, const Accel& accel) {
  const Vec3d snug = widen(bounds.high) - widen(bounds.low);
  const double size = block_size_for(snug, accel.sample.typical_size, accel.bulk.count);
  Grid grid{};
  grid.reference = reach.reference;
  grid.scale = static_cast<float>(1 / size);

  // The share of a cell lets rays start thousands of cells away before they count as beams.
  const double margin = 4 * kernel::kRoundingMargin * (sum_of(snug) / size + 3) + 1.0 / 1024;
  const Vec3d padding{margin, margin, margin};
  const Vec3d extent = snug * grid.scale + padding * 3;
  const Vec3d blocks = blocks_across(extent + padding);
  grid.margin = static_cast<float>(margin);
  grid.shift = narrow(padding * 2 - widen(bounds.low) * grid.scale);
  grid.extent = narrow(extent);
  grid.last_block = narrow(blocks - Vec3d{1, 1, 1});
  grid.row_stride = static_cast<float>(blocks.x);
  grid.layer_stride = static_cast<float>(blocks.x * blocks.y);
  constexpr float kSurely = 1 - 16 * kernel::kRoundingMargin;
  grid.reach = {reach.box.low * kSurely, reach.box.high * kSurely};
  return grid;
}

class GridBuilder {
 public:
  GridBuilder(Device& device, const Footprints& footprints)
      : device_(device),
        footprints_(footprints),
        all_blocks_{{}, place_of(grid().last_block, grid().last_block)},
        block_count_(all_blocks_.count()) {}

  bool try_build(double most_bytes, Accel& accel) {
    if (accel.sample.is_shuffled && members() >= kWorthOrdering) order_members();
    if (!list_large_members()) return false;
    const auto census = device_.make_zeroed<kernel::Census>(block_count_);
    device_.run(kernel::TakeCensus{footprints_, census.get()}, footprints_.item_count());

    kernel::Fineness fineness{
        .cells_per_member = 0.8f, .most_cells_per_member = 3, .least_cell_size = 1.2f};
    const bool is_small = members() <= kMostWithFineCells;
    if (is_small) fineness = {3.2f, 12, 0.7f};
    for (int tries = is_small ? 5 : 3; tries > 0; --tries) {
      if (!cut_blocks(census.get(), fineness) || !count_entries()) return false;
      if (bytes() <= most_bytes && entry_count_ < UINT32_MAX) {
        fill(accel);
        return true;
      }
      fineness = {fineness.cells_per_member / 2, fineness.most_cells_per_member / 2,
                  fineness.least_cell_size * 1.3f};
    }
    return false;
  }

 private:
  Grid& grid() { return footprints_.grid; }
  uint32_t members() const { return footprints_.bulk.count; }

  double bytes() const {
    return static_cast<double>(block_count_ * sizeof(kernel::GridBlock) +
                               (cell_count_ + entry_count_) * sizeof(uint32_t));
  }

  /// Past the size of a cache, it is quicker to sort them than to visit cells at random.
  void order_members() {
    KeyedValues order{device_.make<uint32_t>(members()), device_.make<uint32_t>(members())};
    device_.run(kernel::KeyByBlock{footprints_, order.keys.get(), order.values.get()}, members());
    device_.sort(order, members(), kernel::bit_width(block_count_));
    order.keys = {};
    ordered_ = device_.make<kernel::Member>(members());
    device_.run(kernel::GatherByIndex{footprints_.bulk, order.values.get(), ordered_.get()},
                members());
    footprints_.ordered = ordered_.get();
  }

  bool list_large_members() {
    large_ = device_.make<uint32_t>(members());
    const auto listed = device_.make_zeroed<kernel::LargeMembers>(1);
    device_.run(kernel::ListLarge{footprints_, listed.get(), large_.get()}, members());
    const kernel::LargeMembers large = device_.fetch(listed.get());
    footprints_.large = large_.get();
    footprints_.large_count = large.count;
    return static_cast<double>(large.blocks) <=
               kMostBlocksPerMember * (1.0 * members() + block_count_) &&
           std::uint64_t{large.count} * Footprints::kParts + members() <= INT32_MAX;
  }

  bool cut_blocks(const kernel::Census* census, const kernel::Fineness& fineness) {
    const auto cells = device_.make<uint32_t>(block_count_ + 1);
    auto distances = device_.make<uint32_t>(block_count_);
    const auto summed = device_.make_zeroed<kernel::BlockTotals>(1);
    device_.run(
        kernel::ChooseResolutions{census, fineness, cells.get(), distances.get(), summed.get()},
        block_count_);
    device_.exclusive_scan(cells.get(), block_count_ + 1);

    auto spread = device_.make<uint32_t>(block_count_);
    uint32_t stride = 1;
    const kernel::CellPlace sides = all_blocks_.sides();
    for (const uint32_t length : {sides.x, sides.y, sides.z}) {
      device_.run(kernel::SpreadDistances{distances.get(), spread.get(), stride, length},
                  block_count_);
      std::swap(distances, spread);
      stride *= length;
    }

    const kernel::BlockTotals totals = device_.fetch(summed.get());
    if (totals.cells > INT32_MAX || static_cast<double>(totals.crowding) >
                                        kMostCrowding * static_cast<double>(totals.members)) {
      return false;
    }
    cell_count_ = static_cast<uint32_t>(totals.cells) + 1;
    blocks_ = device_.make<kernel::GridBlock>(block_count_);
    grid().blocks = blocks_.get();
    device_.run(kernel::FillBlocks{cells.get(), distances.get(), grid().margin / 4, blocks_.get()},
                block_count_);
    return true;
  }

  /// Filling leaves each cursor where the next list starts, so the starts begin one word earlier.
  uint32_t* cursors() const { return starts_.get() + 1; }

  bool count_entries() {
    starts_ = {};
    starts_ = device_.make_zeroed<uint32_t>(cell_count_ + 1);
    device_.run(kernel::CountEntries{footprints_, cursors()}, footprints_.item_count());
    const auto measured = device_.make_zeroed<kernel::ListLengths>(1);
    device_.run(kernel::MeasureLists{cursors(), measured.get()}, cell_count_);
    const kernel::ListLengths lengths = device_.fetch(measured.get());
    entry_count_ = lengths.sum;
    return static_cast<double>(lengths.sum_of_squares) <=
           kLongestTypicalList * static_cast<double>(lengths.sum);
  }

  void fill(Accel& accel) {
    device_.exclusive_scan(cursors(), cell_count_);
    if (const std::size_t bytes = entry_count_ * sizeof(uint32_t); bytes > Device::kWorthAsking) {
      device_.require(bytes, fmt::format("a grid of {} spheres", members()));
    }
    uint32_t* const entries = accel.keep(device_.make<uint32_t>(entry_count_), entry_count_);
    accel.keep(blocks_, block_count_);
    grid().starts = accel.keep(starts_, cell_count_ + 1);
    grid().entries = entries;
    device_.run(kernel::FillEntries{footprints_, cursors(), entries}, footprints_.item_count());
    device_.run(kernel::MergeTwins{footprints_, entries}, footprints_.item_count());
    accel.geometry.grid = grid();
  }

  Device& device_;
  Footprints footprints_;
  kernel::CellRange all_blocks_;
  uint32_t block_count_, cell_count_ = 0;
  std::uint64_t entry_count_ = 0;
  DeviceArray<kernel::Member> ordered_;
  DeviceArray<uint32_t> large_, starts_;
  DeviceArray<kernel::GridBlock> blocks_;
};

}  // namespace

bool try_build_grid(Device& device, const kernel::Reach& reach, const kernel::Survey& survey,
                    Accel& accel) {
  const Grid grid = shape_grid(reach, clipped(survey.bounds(), reach.box), accel);
  // Even spread evenly, they may overlap too deeply.
  const double cell = 2 * accel.sample.typical_size * grid.scale;
  if (accel.bulk.count * cell * cell * cell > kMostCrowding * volume_of(widen(grid.extent)))
    return false;
  const double most_bytes = kBytesPerMember * (accel.bulk.count - survey.stray_count) + kSpareBytes;
  return GridBuilder(device, {accel.bulk, reach, grid, nullptr, nullptr, 0})
      .try_build(most_bytes, accel);
}

}  // namespace spherelab
