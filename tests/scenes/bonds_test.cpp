#include "scenes/particles/bonds.h"

#include <gtest/gtest.h>

#include <random>

#include "scenes/particles/label_list.h"
#include "scenes/particles/neighbors.h"
#include "support/parallel.h"

namespace spherelab::test {
namespace {

using Pairs = std::vector<Bond>;

Particles atoms(std::initializer_list<std::pair<const char*, Vec3>> list) {
  Particles particles;
  LabelList types;
  for (const auto& [symbol, center] : list) {
    types.add(symbol);
    particles.spheres.push_back({center, 0});
  }
  particles.topology.types = std::move(types).take();
  particles.topology.types_are_elements = true;
  return particles;
}

Pairs sorted_bonds(const Particles& particles, const BondSearch& search = {}) {
  Pairs pairs = bonds_of(particles, search).pairs;
  std::ranges::sort(pairs);
  return pairs;
}

/// In a cube of side 10, with a tight clump and a far outlier.
std::vector<NeighborGrid::Point> uneven_points(std::uint32_t count) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> along(0, 10);
  std::vector<NeighborGrid::Point> points{{{1e12f, 0, -1e9f}, 0}};
  for (std::uint32_t i = 1; i < count; ++i)
    points.push_back(
        {Vec3{along(random), along(random), along(random)} * (i % 3 == 0 ? 0.01f : 1), i});
  return points;
}

TEST(NeighborGrid, FindsWhatBruteForceFinds) {
  const auto points = uneven_points(900);
  const NeighborGrid grid(points, 1);
  for (const double reach : {0.0, 0.03, 1.0, 4.0}) {
    for (std::size_t i = 0; i < points.size(); i += 7) {
      const Vec3d place = widen(points[i].position);
      std::vector<std::uint32_t> found, expected;
      grid.any_near(place, reach, [&](const NeighborGrid::Point& point, double /*squared*/) {
        found.push_back(point.index);
        return false;
      });
      for (const auto& point : points) {
        if (length(widen(point.position) - place) <= reach) expected.push_back(point.index);
      }
      std::ranges::sort(found);
      ASSERT_EQ(found, expected) << i << " within " << reach;
    }
  }
}

TEST(Bonds, AHydrogenHasOneAndItIsToAnotherOnlyInTheirMolecule) {
  EXPECT_EQ(sorted_bonds(atoms({{"O", {0, 0, 0}}, {"H", {1.3f, 0, 0}}, {"O", {2.4f, 0, 0}}})),
            (Pairs{{1, 2}}));
  EXPECT_EQ(sorted_bonds(atoms({{"C", {0, 0, 0}}, {"H", {1, 0, 0}}, {"H", {1, 0.7f, 0}}})),
            (Pairs{{0, 1}, {0, 2}}));
  EXPECT_EQ(sorted_bonds(atoms({{"H", {0, 0, 0}}, {"H", {0.74f, 0, 0}}})), (Pairs{{0, 1}}));
}

TEST(Bonds, IonsAndVirtualSitesStayApartFromWater) {
  Particles brine = atoms({{"O", {0, 0, 0}},
                           {"H", {0.6f, 0.75f, 0}},
                           {"H", {0.6f, -0.75f, 0}},
                           {"", {0, 0, 0.7f}},
                           {"Na", {-2.3f, 0, 0}}});
  const Pairs water{{0, 1}, {0, 2}};
  EXPECT_EQ(sorted_bonds(brine), water);
  brine.topology.is_water = {true, true, true, true, false};
  EXPECT_EQ(sorted_bonds(brine), water);
  brine.topology.bonds = {{1, 0}, {0, 2}, {1, 2}};
  brine.topology.bond_list = BondList::kAll;
  EXPECT_EQ(sorted_bonds(brine), water);
}

TEST(Bonds, TheMetalsOfASaltAreBondedOnlyToItsAnions) {
  EXPECT_EQ(
      sorted_bonds(atoms(
          {{"Mg", {0, 0, 0}}, {"O", {2.1f, 0, 0}}, {"Mg", {2.1f, 2.1f, 0}}, {"O", {0, 2.1f, 0}}})),
      (Pairs{{0, 1}, {0, 3}, {1, 2}, {2, 3}}));
  EXPECT_EQ(sorted_bonds(atoms({{"Mg", {0, 0, 0}}, {"Mg", {3.2f, 0, 0}}})), (Pairs{{0, 1}}));
}

TEST(Bonds, APartialListJoinsThoseByDistanceAndAWholeOneStandsAlone) {
  Particles chain =
      atoms({{"C", {0, 0, 0}}, {"C", {1.5f, 0, 0}}, {"C", {3, 0, 0}}, {"Mg", {5, 0, 0}}});
  chain.topology.bonds = {{3, 2}, {2, 3}, {2, 1}};
  chain.topology.bond_list = BondList::kSome;
  EXPECT_EQ(sorted_bonds(chain), (Pairs{{0, 1}, {1, 2}, {2, 3}}));
  chain.topology.bond_list = BondList::kAll;
  EXPECT_EQ(sorted_bonds(chain), (Pairs{{1, 2}, {2, 3}}));
}

TEST(Bonds, CrossASlantedOrFlatCellOnlyIfAskedTo) {
  for (const double height : {10.0, 0.0}) {
    Particles pair = atoms({{"C", {3, 0.5f, 0}}, {"C", {7, 9.2f, 0}}});
    pair.cell = Cell{{1, 0, 0}, {Vec3d{10, 0, 0}, {4, 10, 0}, {0, 0, height}}};
    for (const BondList list : {BondList::kNone, BondList::kAll}) {
      pair.topology.bond_list = list;
      if (list == BondList::kAll) pair.topology.bonds = {{0, 1}};
      EXPECT_EQ(sorted_bonds(pair), Pairs{});
      EXPECT_EQ(sorted_bonds(pair, {.crosses_cell = true}), (Pairs{{0, 1}}));
    }
  }
}

TEST(Bonds, JoinBeadsThatNearlyTouchWhateverTheirSizes) {
  Particles beads;
  beads.has_radii = true;
  beads.spheres = {{{0, 0, 0}, 0.1f}, {{0, 0, -50}, 50}, {{0.21f, 0, 0}, 0.1f}, {{0, 0, 15}, 0.1f}};
  EXPECT_EQ(sorted_bonds(beads), (Pairs{{0, 1}, {0, 2}, {1, 2}}));
}

TEST(Bonds, LeaveAHeapAloneAndAreTheSameOnOneThread) {
  Particles beads;
  beads.has_radii = true;
  for (const auto& point : uneven_points(12000)) beads.spheres.push_back({point.position, 0.2f});
  const Bonds bonds = bonds_of(beads);
  EXPECT_NEAR(static_cast<double>(bonds.crowded), 4000, 20);
  EXPECT_NEAR(static_cast<double>(bonds.pairs.size()), 14000, 1000);
  const ThreadLimit one(1);
  EXPECT_EQ(bonds_of(beads).pairs, bonds.pairs);
}

}  // namespace
}  // namespace spherelab::test
