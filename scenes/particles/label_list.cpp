#include "scenes/particles/label_list.h"

#include "support/input_error.h"
#include "support/limits.h"

namespace spherelab {
namespace {

/// FNV-1a, which suits short words.
std::size_t hash_of(std::string_view name) {
  std::uint32_t hash = 2166136261U;
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  return hash ^ hash >> 15;
}

std::vector<std::uint32_t> indices_in(LabelList& list, std::span<const std::string> names) {
  std::vector<std::uint32_t> indices;
  indices.reserve(names.size());
  for (const std::string& name : names) indices.push_back(list.index_of(name));
  return indices;
}

}  // namespace

void LabelList::add_each(std::string_view labels) {
  while (!labels.empty()) {
    const std::size_t length = labels.find('\0');
    add(labels.substr(0, length));
    labels.remove_prefix(length + 1);
  }
}

void LabelList::append(const LabelList& other) {
  const std::vector<std::uint32_t> ours = indices_in(*this, other.labels_.names);
  std::vector<std::uint32_t>& indices = labels_.indices;
  const std::size_t start = indices.size();
  indices.insert(indices.end(), other.labels_.indices.begin(), other.labels_.indices.end());
  for (std::uint32_t& index : std::span(indices).subspan(start)) index = ours[index];
}

std::uint32_t LabelList::index_of(std::string_view name) {
  const std::uint32_t index = slot_for(name);
  return index == kFree ? add_name(name) : index;
}

std::uint32_t& LabelList::slot_for(std::string_view name) {
  for (std::size_t probe = hash_of(name);; ++probe) {
    std::uint32_t& slot = slots_[probe & (slots_.size() - 1)];
    if (slot == kFree || labels_.names[slot] == name) return slot;
  }
}

std::uint32_t LabelList::add_name(std::string_view name) {
  std::vector<std::string>& names = labels_.names;
  if (name.size() > limits::kLabelBytes) {
    throw InputError("a label is longer than {} bytes", limits::kLabelBytes);
  }
  if (names.size() == limits::kLabels) {
    throw InputError("a column has more than {} different labels", limits::kLabels);
  }
  if (2 * names.size() == slots_.size()) {
    slots_.assign(4 * slots_.size(), kFree);
    for (std::uint32_t i = 0; i < names.size(); ++i) slot_for(names[i]) = i;
  }
  const auto index = static_cast<std::uint32_t>(names.size());
  names.emplace_back(name);
  return slot_for(name) = index;
}

Labels renamed(Labels labels, std::span<const std::string> new_names) {
  LabelList list;
  const std::vector<std::uint32_t> merged = indices_in(list, new_names);
  labels.names = std::move(list).take().names;
  if (labels.names.size() < new_names.size()) {
    for (std::uint32_t& index : labels.indices) index = merged[index];
  }
  return labels;
}

}  // namespace spherelab
