#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/text/names.h"

namespace spherelab {

enum class Format { kXyz, kLammps, kGro, kPdb, kMmcif, kCsv, kNpy };

inline constexpr Names<Format, 7> kFormatNames{
    "format", {"xyz", "lammps", "gro", "pdb", "mmcif", "csv", "npy"}};

/// Whether labels such as 1 and B stand for hydrogen and boron.
enum class LabelKind { kAuto, kTypes, kElements };

inline constexpr Names<LabelKind, 3> kLabelKindNames{"kind of label",
                                                     {"auto", "types", "elements"}};

/// What the user can say where a file leaves doubt.
struct ReadOptions {
  std::optional<Format> format;
  LabelKind labels = LabelKind::kAuto;
  std::vector<std::string> columns;  ///< Names for a row's columns, where the file has none.
  std::string column;                ///< One more to keep, in any letter case; or empty.

  bool operator==(const ReadOptions&) const = default;
};

}  // namespace spherelab
