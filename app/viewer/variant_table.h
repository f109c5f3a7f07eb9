#pragma once

#include <array>
#include <deque>
#include <string>
#include <vector>

#include "app/worker/protocol.h"
#include "instruments/bench/statistics.h"

namespace spherelab {

struct VariantRow {
  static constexpr std::size_t kHistory = 240;

  VariantId id;
  std::string name;
  std::size_t color;  ///< Its place in the palette.
  VariantStatus status;
  std::deque<double> sample_ms = {};  ///< Of the latest steps, oldest first.
  std::uint32_t revision = 0;

  bool has_failed() const { return status.failure != ExitCode::kDone; }
  bool is_starting() const { return !status.is_ready && !has_failed(); }
  bool is_reloading() const { return status.is_ready && status.revision != revision; }
  std::optional<Spread> spread() const;
};

/// The variants, and which two of them are set against each other.
class VariantTable {
 public:
  const std::vector<VariantRow>& rows() const { return rows_; }

  /// The chosen one while it works, else the first that does. Null if none does.
  const VariantRow* shown() const { return working(shown_); }
  const VariantRow* reference() const { return working(reference_); }

  /// The one that was added or clicked last, in whatever state. Null if it has been removed.
  const VariantRow* chosen() const { return row_with(shown_); }

  /// The reference and the shown variant for reading their code, which needs no GPU: one that was
  /// chosen counts even if it cannot run. Both are null if there are no rows.
  std::array<const VariantRow*, 2> pair_to_read() const;

  void add(const std::string& name);
  void remove(VariantId id);
  void show(VariantId id) { shown_ = id; }
  void refer_to(VariantId id) { reference_ = id; }

  /// Returns its row, or null if it has been removed.
  const VariantRow* fail(VariantId id, const std::string& reason);
  void retry(VariantId id);

  /// Has it compiled again, and if it had failed, tried again.
  void reload(VariantId id);

  /// A newcomer clears all timings, so that the rows always speak of the same frames.
  void take(const std::vector<VariantStatus>& all);
  void forget_timings();

  /// A new worker has prepared nothing yet.
  void restart();

  std::vector<WantedVariant> wanted() const;
  bool any_starting() const;
  bool any_reloading() const;
  bool any_shader() const;
  bool any_takes_time() const;

  /// Of the picture, if a kernel has it built in.
  std::optional<std::pair<std::uint32_t, std::uint32_t>> fixed_size() const;

  /// Those of all the shaders, each name once. The shown variant's come first.
  std::vector<ShaderParameter> parameters() const;

 private:
  VariantRow* find(VariantId id);
  const VariantRow* row_with(VariantId id) const;
  const VariantRow* working(VariantId id) const;

  std::vector<VariantRow> rows_;
  VariantId last_id_ = kNoVariant, shown_ = kNoVariant, reference_ = kNoVariant;
};

}  // namespace spherelab
