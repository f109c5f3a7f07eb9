#pragma once

#include <map>
#include <optional>
#include <utility>

#include "scenes/model/read_options.h"
#include "support/notes.h"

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

  Notes notes;

  // What the first frames say or show, and holds for those after them.
  struct {
    bool is_in_angstroms = true;
    std::optional<bool> has_placeholder_elements;
    std::optional<std::string> carbon_type;  ///< The only one at first, if its element is C.
  } dump;
  struct {
    std::optional<LengthUnit> unit;
    std::vector<std::string>
        row;  ///< The words of the first particle, which tell what else is one.
  } xyz;
  std::map<std::string, bool> is_light;  ///< By label; see light_atoms.h.

 private:
  ReadOptions options_;
  LabelKind labels_;
  std::size_t files_;
};

}  // namespace spherelab
