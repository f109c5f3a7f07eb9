#include "scenes/formats/format.h"
#include "scenes/settings/rows.h"

namespace spherelab {

std::vector<Setting> reading_rows() {
  using namespace codec;
  return {
      row("topology", &ReadOptions::topology, text("FILE"),
          "Names, types and bonds for a trajectory; a.gro a.xtc means the same"),
      row("format", &ReadOptions::format, name_among(all_formats(), "format"),
          "By default, from the name and the content"),
      row("labels", &ReadOptions::labels, unless_default(choice(kLabelKindNames, "types|elements")),
          "Whether 1 and B are hydrogen and boron (default: guessed)"),
      row("columns", &ReadOptions::columns, list("NAME,...", /*keeps_blanks=*/true),
          "Names a row's columns, where the file does not"),
      row("unit", &ReadOptions::unit, unless_default(choice(kLengthUnitNames, "angstrom|bohr|nm")),
          "Of the file's lengths, which become angstroms (default: as it says)"),
      row("decimal", &ReadOptions::decimal_mark,
          unless_default(choice(kDecimalMarkNames, "point|comma")),
          "The decimal mark; the other one then groups thousands"),
  };
}

}  // namespace spherelab
