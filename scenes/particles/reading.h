#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "scenes/model/read_options.h"
#include "support/notes.h"

namespace spherelab {

struct Particles;

/// Bonds, by the numbers that a file gives its atoms.
using SerialPairs = std::vector<std::array<double, 2>>;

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

  bool is_topology = false;                   ///< Of another file, so that it needs no positions.
  std::shared_ptr<const Particles> topology;  ///< That which the options name, once it is read.

  // What the first frames say or show, and holds for those after them.
  struct {
    std::optional<std::string> units;  ///< LAMMPS's name for them.
    std::optional<bool> has_placeholder_elements;
    std::optional<std::string> carbon_type;  ///< The only one at first, if its element is C.
  } dump;
  struct {
    std::optional<LengthUnit> unit;
    std::vector<std::string>
        row;  ///< The words of the first particle, which tell what else is one.
  } xyz;
  struct {
    std::string file;
    SerialPairs pairs;
  } conects;                             ///< Finding them takes a pass through the file.
  std::map<std::string, bool> is_light;  ///< By label; see light_atoms.h.

 private:
  ReadOptions options_;
  LabelKind labels_;
  std::size_t files_;
};

}  // namespace spherelab
