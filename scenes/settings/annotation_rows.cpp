#include "scenes/settings/rows.h"

namespace spherelab {

std::vector<Setting> annotation_rows() {
  using namespace codec;
  return {
      row("legend_title", &Annotations::legend_title, text("TEXT"),
          "In place of the column's name"),
  };
}

}  // namespace spherelab
