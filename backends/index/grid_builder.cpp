#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "backends/index/builders.h"
#include "scenes/vec3d.h"

namespace spherelab {
namespace {

using kernel::Grid;

constexpr double kCellsPerSphere = 1.25;

/// Along one axis. With more, a float could not place a sphere in its cell.
constexpr double kMostCellsAcross = 4096;

// Past these, a grid takes more memory than a tree, or one sphere holds up the builder.
constexpr double kMostBoxCellsPerSphere = 32;
constexpr std::uint64_t kMostBoxCellsOfOne = 1000;

// Past these, a tree was about as fast or faster, on shells, coils, clusters and flakes.
constexpr double kMostCentersInATypicalCell = 5;
constexpr double kMostVoidCellsOnARay = 64;
constexpr std::uint64_t kLongestList = 256;

/// How many cells no smaller than `size` fit along each side.
Vec3d cells_across(Vec3d extent, double size) {
  const auto along = [&](double side) {
    return std::clamp(std::floor(side / size), 1.0, kMostCellsAcross);
  };
  return {along(extent.x), along(extent.y), along(extent.z)};
}

double volume_of(Vec3d sides) { return sides.x * sides.y * sides.z; }
double sum_of(Vec3d sides) { return sides.x + sides.y + sides.z; }

/// The smallest cubes of which at most `budget` fit.
double cell_size_for(Vec3d extent, double budget) {
  constexpr double kShrink = 0.99;
  const double longest = std::max({extent.x, extent.y, extent.z});
  double size = longest;
  while (size * kMostCellsAcross > longest &&
         volume_of(cells_across(extent, size * kShrink)) <= budget) {
    size *= kShrink;
  }
  return size;
}

Grid shape_grid(const kernel::Survey& survey, std::uint32_t sphere_count) {
  const auto vector_of = [](const auto& axes) {
    return Vec3d{axes[0].value(), axes[1].value(), axes[2].value()};
  };
  const Vec3d low = vector_of(survey.minus_low) * -1;
  const Vec3d spread = vector_of(survey.high) - low;
  const double radius = survey.size.value();
  const Vec3d snug = spread + Vec3d{2, 2, 2} * radius;
  const double size = cell_size_for(snug, kCellsPerSphere * sphere_count);
  const Vec3d cells = cells_across(snug, size);

  // The share of a cell lets rays start thousands of cells away before they count as beams.
  const double margin = 4 * kernel::kRoundingMargin * sum_of(snug) + size / 128;
  const double padding = radius + margin;
  const Vec3d extent = spread + Vec3d{2, 2, 2} * padding;
  Grid grid{};
  grid.reference = narrow(low);
  grid.padding = static_cast<float>(padding);
  grid.extent = narrow(extent);
  grid.cell_size = narrow({extent.x / cells.x, extent.y / cells.y, extent.z / cells.z});
  grid.cells_per_unit = narrow({cells.x / extent.x, cells.y / extent.y, cells.z / extent.z});
  grid.last_cell = narrow(cells - Vec3d{1, 1, 1});
  grid.row_stride = static_cast<std::uint32_t>(cells.x);
  grid.layer_stride = static_cast<std::uint32_t>(cells.x * cells.y);
  grid.margin = static_cast<float>(margin);
  return grid;
}

bool footprints_are_small(Device& device, const kernel::Bulk& bulk, const Grid& grid) {
  const auto measured = device.make_zeroed<kernel::FootprintSizes>(1);
  device.run(kernel::MeasureFootprints{bulk, grid, measured.get()}, bulk.count);
  const kernel::FootprintSizes sizes = device.fetch(measured.get());
  return sizes.largest <= kMostBoxCellsOfOne && sizes.total <= UINT32_MAX &&
         static_cast<double>(sizes.total) <= kMostBoxCellsPerSphere * bulk.count;
}

bool is_evenly_filled(Device& device, const std::uint32_t* starts, Vec3d cells, double entries,
                      double spheres) {
  const auto measured = device.make_zeroed<kernel::Occupancy>(1);
  device.run(kernel::MeasureOccupancy{starts, measured.get()},
             static_cast<std::uint32_t>(volume_of(cells)));
  const kernel::Occupancy occupancy = device.fetch(measured.get());
  const double typical_list = static_cast<double>(occupancy.sum_of_squares) / entries;
  const double void_cells =
      static_cast<double>(occupancy.void_cells) / volume_of(cells) * sum_of(cells) / 2;
  return typical_list * spheres / entries <= kMostCentersInATypicalCell &&
         occupancy.longest_list <= kLongestList && void_cells <= kMostVoidCellsOnARay;
}

}  // namespace

bool try_build_grid(Device& device, const kernel::Bulk& bulk, const kernel::Survey& survey,
                    Index& index) {
  Grid grid = shape_grid(survey, bulk.count);
  if (!footprints_are_small(device, bulk, grid)) return false;

  // Filling leaves each cursor where the next list starts, so the starts begin one word earlier.
  const Vec3d cells = widen(grid.last_cell) + Vec3d{1, 1, 1};
  const auto cell_count = static_cast<std::uint32_t>(volume_of(cells));
  const auto starts = device.make_zeroed<std::uint32_t>(cell_count + 2);
  std::uint32_t* const cursors = starts.get() + 1;
  device.run(kernel::CountEntries{bulk, grid, cursors}, bulk.count);
  device.sum_up(cursors, cell_count + 1);
  const std::uint32_t entry_count = device.fetch(cursors + cell_count);
  if (!is_evenly_filled(device, cursors, cells, entry_count, bulk.count)) return false;

  device.require(entry_count * sizeof(std::uint32_t),
                 fmt::format("a grid of {} spheres", bulk.count));
  std::uint32_t* const entries = index.keep(device.make<std::uint32_t>(entry_count), entry_count);
  grid.starts = index.keep(starts, cell_count + 2);
  grid.entries = entries;
  device.run(kernel::FillEntries{bulk, grid, cursors, entries}, bulk.count);
  device.run(kernel::MergeTwins{bulk, grid, entries}, bulk.count);
  index.geometry.index_kind = kernel::IndexKind::kGrid;
  index.geometry.grid = grid;
  return true;
}

}  // namespace spherelab
