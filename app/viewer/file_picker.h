#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/text/names.h"

namespace spherelab {

enum class FileKind { kScene, kKernel, kShader, kLaunch, kEnvironment, kTexture };

inline constexpr Names<FileKind, 6> kFileKindNames{
    "kind of file",
    {"scene or data file", "kernel", "shader", "launch file", "environment", "texture"}};

struct FolderEntry {
  std::string name;
  std::string lower_name;
  bool is_folder = false;
  bool suits = false;  ///< A folder, or a file of the wanted kind.
};

struct FolderListing {
  std::filesystem::path folder;
  std::vector<FolderEntry> entries;  ///< Folders first, and numbers by their value.
  std::string error;
};

/// It may take any time, so it is for another thread.
FolderListing list_folder(const std::filesystem::path& folder, FileKind kind);

/// Choosing a file, with no window and no file system. The user types a path: what comes before its
/// last slash is listed, and the rest narrows the list.
class FilePicker {
 public:
  /// `folder` is absolute.
  FilePicker(FileKind kind, std::filesystem::path folder) : kind_(kind), base_(std::move(folder)) {}

  FileKind kind() const { return kind_; }
  const std::string& typed() const { return typed_; }
  bool shows_all() const { return shows_all_; }

  /// The one whose listing it shows, or waits for.
  std::filesystem::path folder() const;
  bool is_listed() const { return listing_ != nullptr; }
  std::string error() const { return listing_ ? listing_->error : ""; }

  std::size_t row_count() const { return rows_.size(); }
  const FolderEntry& row(std::size_t index) const { return listing_->entries[rows_[index]]; }
  std::size_t cursor() const { return cursor_; }

  /// Set once a file has been chosen. It need not exist: a scene may be a pattern.
  const std::optional<std::filesystem::path>& choice() const { return choice_; }

  /// The listing of any other folder is ignored.
  void take(std::shared_ptr<const FolderListing> listing);
  void type(std::string text);
  void show_all(bool is_on);
  void move(std::int64_t rows);

  /// Enters the folder or chooses the file at the cursor, or else what was typed.
  void accept();

 private:
  std::string typed_name() const { return typed_.substr(typed_.rfind('/') + 1); }
  void narrow();

  FileKind kind_;
  std::filesystem::path base_;
  std::string typed_;
  bool shows_all_ = false;
  bool accepts_when_listed_ = false;
  std::shared_ptr<const FolderListing> listing_;
  std::vector<std::size_t> rows_;
  std::size_t cursor_ = 0;
  std::optional<std::filesystem::path> choice_;
};

}  // namespace spherelab
