// Text dumps of LAMMPS and LIGGGHTS.

#include <algorithm>

#include "scenes/formats/format.h"
#include "scenes/formats/text_frames.h"
#include "scenes/formats/text_row.h"
#include "scenes/particles/cell.h"
#include "scenes/particles/type_labels.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

using Words = std::vector<std::string>;
using BoxLines = std::array<std::array<double, 4>, 3>;

bool is_item(std::string_view line) { return starts_in_any_case(trim(line), "ITEM:"); }

bool is_word(const Words& words, std::size_t index, std::string_view lower) {
  return index < words.size() && lower_case(words[index]) == lower;
}

/// Each line is an edge, and one coordinate of the origin.
std::optional<Cell> general_box(const BoxLines& n) {
  return checked_cell(
      {n[0][3], n[1][3], n[2][3]},
      {{{n[0][0], n[0][1], n[0][2]}, {n[1][0], n[1][1], n[1][2]}, {n[2][0], n[2][1], n[2][2]}}});
}

/// Each line is the bounds along an axis, and a tilt. The bounds enclose the tilted box.
std::optional<Cell> bounded_box(const BoxLines& n) {
  const double xy = n[0][2], xz = n[1][2], yz = n[2][2];
  const Vec3d low{n[0][0] - std::min({0.0, xy, xz, xy + xz}), n[1][0] - std::min(0.0, yz), n[2][0]};
  const Vec3d high{n[0][1] - std::max({0.0, xy, xz, xy + xz}), n[1][1] - std::max(0.0, yz),
                   n[2][1]};
  const Vec3d size = high - low;
  return checked_cell(low, {{{size.x, 0, 0}, {xy, size.y, 0}, {xz, yz, size.z}}});
}

struct PositionStyle {
  std::string_view x, y, z;
  bool is_scaled;
};

/// The best first.
constexpr std::array<PositionStyle, 4> kPositionStyles{{{"x", "y", "z", false},
                                                        {"xs", "ys", "zs", true},
                                                        {"xu", "yu", "zu", false},
                                                        {"xsu", "ysu", "zsu", true}}};

PositionStyle assign_position(Columns& columns) {
  // A simulation in two dimensions may dump no z.
  for (const bool needs_z : {true, false}) {
    for (const PositionStyle& style : kPositionStyles) {
      if (!columns.find(style.x) || !columns.find(style.y) || (needs_z && !columns.find(style.z))) {
        continue;
      }
      columns.assign(Column::kX, {style.x});
      columns.assign(Column::kY, {style.y});
      columns.assign(Column::kZ, {style.z});
      return style;
    }
  }
  throw InputError(
      "the dump has no positions; expected the columns x y z, xs ys zs, xu yu zu or xsu ysu zsu");
}

class LammpsReader final : public TextFrames {
 public:
  using TextFrames::TextFrames;

 private:
  struct Header {
    std::optional<std::size_t> count;
    std::optional<Cell> cell;
    Words columns;
    bool is_in_angstroms = true;
  };

  std::optional<Particles> read_frame(Pass pass) override {
    if (!lines().peek(has_content)) return std::nullopt;
    const Header header = unless_cut([&] { return read_header(); });
    Columns columns;
    const bool is_scaled = on_this_line([&] { return assign_columns(header, columns); });

    WordRows rows{TextRow(columns), false, is_scaled ? &*header.cell : nullptr};
    Particles particles = read_counted_rows(*header.count, rows, pass);
    check_end_of_rows(*header.count, 2);
    if (pass == Pass::kSkip) return particles;

    if (!columns.has(Column::kZ)) {
      reading().notes.add(name(), "the dump has no z, so it is taken as flat");
    }
    rows.finish(particles, name(), reading());
    // An element's radius is in Å, and would be far off in other units.
    const bool suits_elements = header.is_in_angstroms || particles.has_radii;
    interpret_labels(particles, suits_elements ? LabelHint::kSymbols : LabelHint::kTypes, name(),
                     reading());
    particles.cell = header.cell;
    return particles;
  }

  Header read_header() {
    Header header;
    for (std::size_t items = 0; items < limits::kIdleLines; ++items) {
      const Words item = next_item();
      if (is_word(item, 0, "atoms")) {
        header.columns.assign(item.begin() + 1, item.end());
        return header;
      }
      if (is_word(item, 0, "number")) {
        if (!is_word(item, 2, "atoms")) {
          throw InputError("{}: this dump holds bonds or other entries, not atoms",
                           lines().place());
        }
        header.count = next_count();
      } else if (is_word(item, 0, "box")) {
        header.cell = read_box(item);
      } else if (is_word(item, 0, "units")) {
        const Words units = words_of(next_content("the units"));
        header.is_in_angstroms = is_word(units, 0, "real") || is_word(units, 0, "metal");
      } else {
        lines().peek(is_item);  // The time, or  whatever a later version adds.
      }
    }
    refuse_idle_lines(name());
  }

  /// The words after "ITEM:".
  Words next_item() {
    const std::string_view line = trim(next_content("ITEM: ATOMS"));
    if (!is_item(line)) {
      throw InputError("{}: expected ITEM:, not {}", lines().place(), in_quotes(line));
    }
    return words_of(line.substr(5));
  }

  std::optional<Cell> read_box(const Words& item) {
    const bool is_general = is_word(item, 2, "abc");
    const std::size_t width = is_general ? 4 : is_word(item, 2, "xy") ? 3 : 2;
    BoxLines box{};
    CellNumbers numbers;
    for (auto& row : box) {
      const Words words = words_of(next_content("the box is complete"));
      on_this_line([&] {
        if (words.size() != width) {
          throw InputError("expected {} numbers for the box, not {}", width, words.size());
        }
        for (std::size_t i = 0; i < width; ++i) row[i] = numbers.parse("the box", words[i]);
      });
    }
    return on_this_line([&] { return is_general ? general_box(box) : bounded_box(box); });
  }

  /// Returns whether positions are fractions of the box.
  bool assign_columns(const Header& header, Columns& columns) const {
    if (!header.count) throw InputError("expected ITEM: NUMBER OF ATOMS before the atoms");
    if (header.columns.empty() == options().columns.empty()) {
      throw InputError("{}", header.columns.empty()
                                 ? "the dump does not name its columns; use --columns, as in "
                                   "--columns id,type,xs,ys,zs"
                                 : "the file names its columns, so --columns does not apply");
    }
    columns = Columns(header.columns.empty() ? options().columns : header.columns);
    const bool is_scaled = assign_position(columns).is_scaled;
    if (is_scaled && !header.cell) {
      throw InputError("the positions are scaled, but there is no box");
    }
    columns.assign(Column::kType, {"element", "typelabel", "type"});
    columns.assign_size_and_color();
    columns.ask_for(options().column);
    return is_scaled;
  }
};

Evidence probe_lammps(const Head& head) {
  return starts_in_any_case(trim(head.line(0)), "ITEM:") ? Evidence::kSignature : Evidence::kNone;
}

}  // namespace

Format lammps_format() {
  return {"lammps", {".lammpstrj", ".dump"}, probe_lammps, open_with<LammpsReader>};
}

}  // namespace spherelab
