#pragma once

#include "kernels/steps/outline.h"
#include "kernels/steps/share.h"
#include "kernels/trace/tiles.h"

// The steps that fill the tiles' lists: an entry for each tile of each outline, sorted by key.

namespace spherelab::kernel {

/// The tiles of an outline.
struct alignas(8) Patch {
  uint32 first_key;
  uint32 width;
};

struct ProjectMembers {
  Bulk bulk;
  View view;
  TileLists tiles;
  Patch* patches;
  uint32* counts;  ///< Of each patch's tiles.
  uint64* total;

  SPHERELAB_FN void operator()(Share share) const {
    uint64 own = 0;
    for (const uint32 i : share) own += counts[i] = project(bulk[i]);
    add_to_total(total, own);
  }

  SPHERELAB_FN uint32 project(const Member& member) const {
    Outline outline;
    if (!bulk.holds(member) || !view.project(member, outline)) return 0;
    const uint32 left = view.column_at(outline.low.x);
    const uint32 top = view.row_at(outline.low.y);
    const uint32 width =
        (view.column_at(outline.high.x) >> tiles.shift) - (left >> tiles.shift) + 1;
    const uint32 height = (view.row_at(outline.high.y) >> tiles.shift) - (top >> tiles.shift) + 1;
    const uint32 first = tiles.tile_at(left, top);
    if (is_hidden(first, width, height, outline.distance)) return 0;
    patches[member.index] = {tiles.key_of(first, outline.distance), width};
    return width * height;
  }

  /// Whether it is past the horizons of all its tiles. A large one is not worth the asking.
  SPHERELAB_FN bool is_hidden(uint32 first, uint32 width, uint32 height, float distance) const {
    if (tiles.horizons == nullptr || width * height > 64) return false;
    for (uint32 y = 0; y < height; ++y) {
      for (uint32 x = 0; x < width; ++x) {
        const uint32 tile = first + y * tiles.tiles_across + x;
        if (distance <= load(tiles.horizons + tile)) return false;
      }
    }
    return true;
  }
};

/// Its items are the entries, so a member that fills the picture is shared out like the rest.
struct ListEntries {
  TileLists tiles;
  const Patch* patches;
  const uint32* firsts;  ///< Each member's first entry, and then the number of all.
  uint32 member_count;
  uint32* keys;
  uint32* entries;

  SPHERELAB_FN void operator()(Share share) const {
    uint32 member = 0;
    for (const uint32 entry : share) {
      member = owner_of(entry, member);
      const Patch patch = patches[member];
      const uint32 part = entry - firsts[member];
      const uint32 tile = part / patch.width * tiles.tiles_across + part % patch.width;
      keys[entry] = patch.first_key + (tile << tiles.depth_bits);
      entries[entry] = member;
    }
  }

  /// It is no earlier than `guess`, and on a CPU seldom much later.
  SPHERELAB_FN uint32 owner_of(uint32 entry, uint32 guess) const {
    for (const uint32 last = guess + 4; guess < last; ++guess) {
      if (firsts[guess + 1] > entry) return guess;
    }
    return count_below(firsts, member_count, entry + 1) - 1;
  }
};

struct FindTileStarts {
  TileLists tiles;
  uint32 entry_count;
  uint32* starts;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 tile : share) {
      starts[tile] = count_below(tiles.keys, entry_count, tile << tiles.depth_bits);
    }
  }
};

}  // namespace spherelab::kernel
