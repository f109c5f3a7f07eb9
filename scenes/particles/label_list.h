#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/particles/particles.h"

namespace spherelab {

/// Gathers Labels, a particle at a time.
class LabelList {
 public:
  void add(std::string_view name) { labels_.indices.push_back(index_of(name)); }

  /// Each of `labels` is ended by a 0.
  void add_each(std::string_view labels);
  void append(const LabelList& other);
  void reserve(std::size_t count) { labels_.indices.reserve(count); }

  /// Throws an InputError past the limits on labels.
  std::uint32_t index_of(std::string_view name);

  bool empty() const { return labels_.indices.empty(); }
  Labels take() && { return std::move(labels_); }

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;

  std::uint32_t& slot_for(std::string_view name);
  std::uint32_t add_name(std::string_view name);

  Labels labels_;
  /// A hash table of indices into the names, at most half full. Every atom is looked up in it, and
  /// std::unordered_map took longer than parsing the atom's numbers.
  std::vector<std::uint32_t> slots_ = std::vector(16, kFree);
};

/// `labels` with `new_names` in place of its own; those that become equal are merged.
Labels renamed(Labels labels, std::span<const std::string> new_names);

}  // namespace spherelab
