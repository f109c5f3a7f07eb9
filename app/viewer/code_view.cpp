#include "app/viewer/code_view.h"

#include <algorithm>
#include <set>
#include <utility>

#include "support/text/numbers.h"

namespace spherelab {

TextRows::TextRows(std::string_view text) : rows_(split(text, '\n')) {
  if (!rows_.empty() && rows_.back().empty()) rows_.pop_back();
  for (const std::string_view row : rows_) longest_ = std::max(longest_, row.size());
}

const BlameRow* CodeView::blame_for(int line) const {
  if (!blame_) return nullptr;
  const auto found = std::ranges::find_if(
      blame_->lines, [&](const BlameRow& row) { return row.line == line && row.file == file_; });
  return found != blame_->lines.end() ? &*found : nullptr;
}

void CodeView::compare(VariantId reference, VariantId shown) {
  if (sides_[0].id == reference && sides_[1].id == shown) return;
  sides_[0].id = reference;
  sides_[1].id = shown;
  blame_.reset();
  find_listings();
}

void CodeView::take(const ListingStatus& status, const std::vector<WantedVariant>& listed) {
  std::erase_if(listings_, [&](const auto& entry) {
    return std::ranges::find(listed, entry.first, &WantedVariant::id) == listed.end();
  });
  listings_[status.id] = std::make_shared<const Listing>(status.listing);
  find_listings();
}

void CodeView::find_listings() {
  for (ListingView& side : sides_) {
    const auto found = listings_.find(side.id);
    side = {side.id, found != listings_.end() ? found->second : nullptr, {}, {}};
    if (!side.listing) continue;
    for (const auto& [view, assembly] :
         {std::pair(&side.ptx, &side.listing->ptx), {&side.sass, &side.listing->sass}}) {
      view->assembly = assembly;
      view->rows = TextRows(assembly->text);
    }
  }
  ++jumps_;
  refresh();
}

void CodeView::take(std::optional<BlameStatus> blame) {
  blame_ = std::move(blame);
  if (blame_ && !blame_->lines.empty()) return select(blame_->lines[0].file, blame_->lines[0].line);
  refresh();
}

void CodeView::select(const std::string& file, int line) {
  file_ = file;
  line_ = line;
  ++jumps_;
  refresh();
}

/// Where both sides have a file, the shown variant's text counts.
void CodeView::find_source() {
  std::vector<const SourceFile*> sources;
  files_.clear();
  for (const ListingView* side : {&sides_[1], sides_.data()}) {
    if (!side->listing) continue;
    for (const SourceFile& source : side->listing->sources) {
      if (has_word(files_, source.name)) continue;
      files_.emplace_back(source.name);
      sources.push_back(&source);
    }
  }
  auto open = std::ranges::find(sources, file_, &SourceFile::name);
  const bool has_both = sides_[0].listing && sides_[1].listing;
  if (open == sources.end() && !sources.empty() && (has_both || file_.empty())) {
    open = sources.begin();
    file_ = (*open)->name;
    line_ = 0;
  }
  source_ = TextRows(open != sources.end() ? std::string_view((*open)->text) : "");
  std::ranges::sort(files_);
}

void CodeView::refresh() {
  find_source();
  for (ListingView& side : sides_) {
    if (!side.listing) continue;
    mark(*side.listing, side.ptx);
    mark(*side.listing, side.sass);
  }
}

void CodeView::mark(const Listing& listing, AssemblyView& view) const {
  const auto number_of = [&](const std::string& file) {
    return static_cast<std::uint32_t>(std::ranges::find(listing.sources, file, &SourceFile::name) -
                                      listing.sources.begin());
  };
  std::set<Place> blamed;
  for (const BlameRow& row : blame_ ? blame_->lines : std::vector<BlameRow>{})
    blamed.insert({number_of(row.file), row.line});

  const Assembly& assembly = *view.assembly;
  std::vector<int> uses(assembly.origins.size());
  for (std::size_t row = 0; row < view.rows.size(); ++row)
    uses[assembly.origin_of_row[row]] += view.rows[row].ends_with(';') ? 1 : 0;

  const std::uint32_t open = number_of(file_);
  view.is_selected = view.is_blamed = std::vector<bool>(uses.size());
  view.instructions.clear();
  for (std::size_t i = 0; i < uses.size(); ++i) {
    for (const Place place : assembly.origins[i]) {
      if (place.source == open) view.instructions[place.line] += uses[i];
      if (place == Place{open, line_}) view.is_selected[i] = true;
      if (blamed.contains(place)) view.is_blamed[i] = true;
    }
  }
  view.selected_rows.clear();
  for (std::uint32_t row = 0; row < view.rows.size(); ++row) {
    if (view.is_selected[assembly.origin_of_row[row]]) view.selected_rows.push_back(row);
  }
}

}  // namespace spherelab
