#pragma once

#include <array>
#include <map>
#include <memory>

#include "app/worker/protocol.h"

namespace spherelab {

/// A text with its rows, and the length of the longest.
class TextRows {
 public:
  TextRows() = default;
  explicit TextRows(std::string_view text);

  std::size_t size() const { return rows_.size(); }
  std::string_view operator[](std::size_t index) const { return rows_[index]; }
  std::size_t longest() const { return longest_; }

 private:
  std::vector<std::string_view> rows_;
  std::size_t longest_ = 0;
};

/// PTX or SASS, as the code pane shows it.
struct AssemblyView {
  const Assembly* assembly = nullptr;
  TextRows rows;
  std::vector<bool> is_selected, is_blamed;  ///< By origin.
  std::vector<std::uint32_t> selected_rows;
  std::map<int, int> instructions;  ///< By line of the open file, with all that it inlines.
};

struct ListingView {
  VariantId id = kNoVariant;
  std::shared_ptr<const Listing> listing;  ///< Null until it has come.
  AssemblyView ptx, sass;
};

/// What the code pane shows: two listings, one source file, a line of it, and the blamed lines.
class CodeView {
 public:
  /// The reference's, and then the shown variant's.
  const std::array<ListingView, 2>& sides() const { return sides_; }

  /// Those of both sides.
  const std::vector<std::string_view>& files() const { return files_; }
  const std::string& file() const { return file_; }
  const TextRows& source() const { return source_; }

  /// Of that file, from 1; or 0 if none is selected.
  int line() const { return line_; }
  /// Goes up whenever the selected line is to be scrolled to.
  int jumps() const { return jumps_; }

  const std::optional<BlameStatus>& blame() const { return blame_; }
  /// The worst that is said of a line of the open file, or null.
  const BlameRow* blame_for(int line) const;

  void compare(VariantId reference, VariantId shown);
  /// Forgets those that are no longer `listed`, as the worker does.
  void take(const ListingStatus& status, const std::vector<WantedVariant>& listed);
  /// It selects the worst line.
  void take(std::optional<BlameStatus> blame);
  void select(const std::string& file, int line);

 private:
  void find_listings();
  void find_source();
  void refresh();
  void mark(const Listing& listing, AssemblyView& view) const;

  std::map<VariantId, std::shared_ptr<const Listing>> listings_;
  std::array<ListingView, 2> sides_;
  std::vector<std::string_view> files_;
  std::string file_;
  TextRows source_;
  int line_ = 0, jumps_ = 0;
  std::optional<BlameStatus> blame_;
};

}  // namespace spherelab
