#pragma once

#include <string>
#include <vector>

#include "support/text/names.h"

namespace spherelab {

/// Whether labels such as 1 and B stand for hydrogen and boron.
enum class LabelKind { kAuto, kTypes, kElements };

inline constexpr Names<LabelKind, 3> kLabelKindNames{"kind of label",
                                                     {"auto", "types", "elements"}};

/// What the user can say where a file leaves doubt.
struct ReadOptions {
  std::string format;  ///< If empty, the name and the content tell.
  LabelKind labels = LabelKind::kAuto;
  std::vector<std::string> columns;  ///< Names for a row's columns, where the file has none.
  std::string column;                ///< One more to keep, in any letter case; or empty.

  bool operator==(const ReadOptions&) const = default;
};

}  // namespace spherelab
