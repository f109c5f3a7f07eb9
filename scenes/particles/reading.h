#pragma once

#include <fmt/core.h>

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scenes/model/read_options.h"

namespace spherelab {

/// What the readers of all the files of one trajectory share.
class Reading {
 public:
  Reading(ReadOptions options, std::size_t files)
      : options_(std::move(options)), labels_(options_.labels), files_(files) {}

  const ReadOptions& options() const { return options_; }
  bool is_one_file() const { return files_ == 1; }

  /// The user's choice, or else the guess made for the first frame, which the others follow.
  LabelKind labels() const { return labels_; }
  void settle_labels(LabelKind kind) { labels_ = kind; }

  /// Does nothing if the same has been said before, of any place.
  void note(std::string_view place, std::string_view text) {
    if (said_.emplace(text).second) notes_.push_back(fmt::format("{}: {}", place, text));
  }
  void add_note(std::string note) { notes_.push_back(std::move(note)); }
  std::vector<std::string> take_notes() { return std::exchange(notes_, {}); }

 private:
  ReadOptions options_;
  LabelKind labels_;
  std::size_t files_;
  std::set<std::string> said_;
  std::vector<std::string> notes_;
};

}  // namespace spherelab
