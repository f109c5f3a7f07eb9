#include "app/viewer/variant_table.h"

#include <algorithm>
#include <functional>

namespace spherelab {

std::optional<Spread> VariantRow::spread() const {
  if (sample_ms.empty()) return std::nullopt;
  return spread_of({sample_ms.begin(), sample_ms.end()});
}

void VariantTable::add(const std::string& name) {
  std::size_t color = 0;
  while (std::ranges::any_of(rows_, [&](const VariantRow& row) { return row.color == color; }))
    ++color;
  rows_.push_back({++last_id_, name, color, {}});
  shown_ = last_id_;
}

void VariantTable::remove(VariantId id) {
  std::erase_if(rows_, [&](const VariantRow& row) { return row.id == id; });
}

const VariantRow* VariantTable::fail(VariantId id, const std::string& reason) {
  VariantRow* const row = find(id);
  if (row == nullptr) return nullptr;
  row->sample_ms.clear();
  // Saving one of its files brings it back.
  std::vector<std::string> files = std::move(row->status.files);
  row->status = {};
  row->status.files = std::move(files);
  row->status.failure = ExitCode::kDeviceFailed;
  row->status.reason = reason;
  return row;
}

void VariantTable::retry(VariantId id) {
  // Under a new identity, so that the worker forgets what happened to the old one.
  VariantRow* const row = find(id);
  if (row == nullptr) return;
  *row = {++last_id_, row->name, row->color, {}};
  if (shown_ == id) shown_ = row->id;
  if (reference_ == id) reference_ = row->id;
}

void VariantTable::reload(VariantId id) {
  VariantRow* const row = find(id);
  if (row == nullptr) return;
  if (row->status.is_ready) {
    ++row->revision;
  } else {
    retry(id);
  }
}

void VariantTable::take(const std::vector<VariantStatus>& all) {
  const auto is_newcomer = [&](const VariantStatus& status) {
    const VariantRow* const row = find(status.id);
    return row != nullptr && status.is_ready && (!row->status.is_ready || status.reload);
  };
  if (std::ranges::any_of(all, is_newcomer)) forget_timings();

  for (const VariantStatus& status : all) {
    VariantRow* const row = find(status.id);
    if (row == nullptr) continue;
    row->status = status;
    if (status.sample_ms) row->sample_ms.push_back(*status.sample_ms);
    if (row->sample_ms.size() > VariantRow::kHistory) row->sample_ms.pop_front();
  }
}

void VariantTable::forget_timings() {
  for (VariantRow& row : rows_) row.sample_ms.clear();
}

void VariantTable::restart() {
  for (VariantRow& row : rows_) row.status.is_ready = false;
}

std::vector<WantedVariant> VariantTable::wanted() const {
  std::vector<WantedVariant> variants;
  for (const VariantRow& row : rows_) {
    if (!row.has_failed()) variants.push_back({row.id, row.name, row.revision});
  }
  return variants;
}

bool VariantTable::any_starting() const {
  return std::ranges::any_of(rows_, std::mem_fn(&VariantRow::is_starting));
}

bool VariantTable::any_reloading() const {
  return std::ranges::any_of(rows_, std::mem_fn(&VariantRow::is_reloading));
}

bool VariantTable::any_takes_time() const {
  return std::ranges::any_of(rows_, [](const VariantRow& row) { return row.status.takes_time; });
}

bool VariantTable::any_shader() const {
  return std::ranges::any_of(rows_, [](const VariantRow& row) { return row.status.has_shader; });
}

std::optional<std::pair<std::uint32_t, std::uint32_t>> VariantTable::fixed_size() const {
  // The worker goes by the oldest.
  const VariantRow* oldest = nullptr;
  for (const VariantRow& row : rows_) {
    if (row.status.is_ready && row.status.size && (oldest == nullptr || row.id < oldest->id))
      oldest = &row;
  }
  return oldest != nullptr ? oldest->status.size : std::nullopt;
}

std::vector<ShaderParameter> VariantTable::parameters() const {
  std::vector<ShaderParameter> all;
  if (const VariantRow* first = shown()) all = first->status.parameters;
  for (const VariantRow& row : rows_) {
    for (const ShaderParameter& parameter : row.status.parameters) {
      if (!has_word(names_of(all), parameter.name)) all.push_back(parameter);
    }
  }
  return all;
}

VariantRow* VariantTable::find(VariantId id) {
  const auto found =
      std::ranges::find_if(rows_, [&](const VariantRow& row) { return row.id == id; });
  return found != rows_.end() ? &*found : nullptr;
}

const VariantRow* VariantTable::row_with(VariantId id) const {
  const auto found = std::ranges::find(rows_, id, &VariantRow::id);
  return found != rows_.end() ? &*found : nullptr;
}

std::array<const VariantRow*, 2> VariantTable::pair_to_read() const {
  const auto or_first = [&](VariantId id) {
    const VariantRow* const row = row_with(id);
    return row != nullptr || rows_.empty() ? row : &rows_.front();
  };
  return {or_first(reference_), or_first(shown_)};
}

const VariantRow* VariantTable::working(VariantId id) const {
  const VariantRow* first = nullptr;
  for (const VariantRow& row : rows_) {
    if (!row.status.is_ready) continue;
    if (row.id == id) return &row;
    if (first == nullptr) first = &row;
  }
  return first;
}

}  // namespace spherelab
