#include "app/viewer/file_picker.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "scenes/formats/format.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kParent = "..";

std::vector<std::string_view> extensions_for(FileKind kind) {
  switch (kind) {
    case FileKind::kKernel:
      return {".cu", ".ptx", ".cubin", ".fatbin"};
    case FileKind::kShader:
      return {".cu"};
    case FileKind::kLaunch:
      return {".toml"};
    case FileKind::kEnvironment:
      return {".exr", ".hdr", ".pfm"};
    case FileKind::kTexture:
      return {".exr", ".hdr", ".pfm", ".png", ".jpg", ".jpeg", ".ppm"};
    case FileKind::kScene:
      break;
  }
  std::vector<std::string_view> all{".toml"};
  for (const Format& format : all_formats())
    all.insert(all.end(), format.extensions.begin(), format.extensions.end());
  return all;
}

bool is_listed_before(const FolderEntry& a, const FolderEntry& b) {
  if (a.is_folder != b.is_folder) return a.is_folder;
  return strverscmp(a.lower_name.c_str(), b.lower_name.c_str()) < 0;
}

/// With no dots, and no slash at the end.
fs::path plain_folder(const fs::path& folder) {
  const fs::path normal = folder.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

}  // namespace

FolderListing list_folder(const fs::path& folder, FileKind kind) {
  const std::vector<std::string_view> extensions = extensions_for(kind);
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    std::error_code broken_link;
    const bool is_folder = entry->is_directory(broken_link);
    const fs::path name = entry->path().filename();
    entries.push_back({name, lower_case(name.native()), is_folder,
                       is_folder || has_word(extensions, extension_of(name))});
  }
  std::ranges::sort(entries, is_listed_before);
  if (folder.has_relative_path())
    entries.insert(entries.begin(), {std::string(kParent), std::string(kParent), true, true});
  return {folder, std::move(entries), error ? error.message() : ""};
}

fs::path FilePicker::folder() const {
  std::string given = typed_.substr(0, typed_.rfind('/') + 1);
  if (const char* const home = std::getenv("HOME"); home != nullptr && given.starts_with("~/"))
    given.replace(0, 1, home);
  return plain_folder(base_ / given);
}

void FilePicker::take(std::shared_ptr<const FolderListing> listing) {
  if (listing->folder != folder()) return;
  listing_ = std::move(listing);
  narrow();
  if (std::exchange(accepts_when_listed_, false)) accept();
}

void FilePicker::type(std::string text) {
  typed_ = std::move(text);
  accepts_when_listed_ = false;
  if (listing_ && listing_->folder != folder()) listing_ = nullptr;
  narrow();
}

void FilePicker::show_all(bool is_on) {
  shows_all_ = is_on;
  narrow();
}

void FilePicker::narrow() {
  rows_.clear();
  cursor_ = 0;
  if (!listing_) return;
  const std::string name = typed_name();
  const std::string part = lower_case(name);
  for (std::size_t i = 0; i < listing_->entries.size(); ++i) {
    const FolderEntry& entry = listing_->entries[i];
    const bool is_hidden =
        entry.name.starts_with('.') && entry.name != kParent && !name.starts_with('.');
    const bool is_offered = shows_all_ || (entry.suits && !is_hidden);
    if (entry.name == name) cursor_ = rows_.size();
    if (entry.name == name || (is_offered && entry.lower_name.find(part) != std::string::npos))
      rows_.push_back(i);
  }
}

void FilePicker::move(std::int64_t rows) {
  if (rows_.empty()) return;
  cursor_ = static_cast<std::size_t>(std::clamp<std::int64_t>(
      static_cast<std::int64_t>(cursor_) + rows, 0, std::ssize(rows_) - 1));
}

void FilePicker::accept() {
  const bool names_a_folder = typed_.ends_with('/') && cursor_ == 0;
  if (!listing_ && !names_a_folder) {
    accepts_when_listed_ = true;
    return;
  }
  const bool is_typed = names_a_folder || rows_.empty();
  const fs::path path = folder() / (is_typed ? typed_name() : row(cursor_).name);
  if (is_typed ? typed_name().empty() : row(cursor_).is_folder) {
    base_ = plain_folder(path);
    type("");
  } else {
    choice_ = path;
  }
}

}  // namespace spherelab
