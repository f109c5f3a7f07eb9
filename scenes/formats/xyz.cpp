// XYZ and extended XYZ.

#include "scenes/formats/format.h"
#include "scenes/formats/header_columns.h"
#include "scenes/formats/text_frames.h"
#include "scenes/formats/text_row.h"
#include "scenes/formats/xyz_comment.h"
#include "scenes/formats/xyz_lines.h"
#include "scenes/particles/normalize.h"
#include "scenes/particles/type_labels.h"

namespace spherelab {
namespace {

Columns declared_columns(std::vector<std::string> names) {
  Columns columns(std::move(names));
  if (!columns.assign(Column::kX, {"x"}) || !columns.assign(Column::kY, {"y"}) ||
      !columns.assign(Column::kZ, {"z"})) {
    throw InputError("the columns include no position; expected pos:R:3");
  }
  columns.assign(Column::kType, {"species", "element", "atomic_number", "type", "atom_types"});
  columns.assign_size_and_color();
  return columns;
}

/// --columns may leave out the label that a row begins with.
Columns chosen_columns(std::vector<std::string> names, std::size_t width) {
  if (names.size() + 1 == width && !columns_of_option(names, names.size()).has(Column::kType)) {
    names.insert(names.begin(), "type");
  }
  return columns_of_option(names, width);
}

LabelHint hint_for(const Columns& columns, bool are_declared) {
  if (!are_declared) return LabelHint::kSymbolsOrNumbers;
  if (columns.find("atomic_number") == columns.index(Column::kType)) {
    return LabelHint::kAtomicNumbers;
  }
  return names_elements(columns) ? LabelHint::kSymbolsOrNumbers : LabelHint::kSymbols;
}

/// Rows of x, y, z and radius would otherwise pass for a label and a position.
void refuse_fractions(const Labels& labels) {
  for (const std::string& label : labels.names) {
    const double number = to_number(label).value_or(0);
    if (!std::isfinite(number) || number == std::floor(number)) continue;
    throw InputError(
        "a row begins with {}, which is no label; name the columns with --columns, as in --columns "
        "x,y,z,radius",
        in_quotes(label));
  }
}

class XyzReader final : public TextFrames {
 public:
  using TextFrames::TextFrames;

 private:
  struct Header {
    std::size_t count = 0;
    XyzComment comment;
    std::size_t comment_line = 0;
    bool is_one_bond = false;  ///< Which stands where the comment would.
    XyzWords first_row;
  };

  std::optional<Particles> read_frame(Pass pass) override {
    const std::optional<Header> header = find_header();
    if (!header) return std::nullopt;
    const XyzComment& comment = header->comment;
    const bool is_declared = !comment.columns.empty();
    const Columns columns = columns_for(*header);
    const bool is_plain = !is_declared && options().columns.empty() && columns.has(Column::kType);
    WordRows rows{TextRow(columns, options().decimal_mark), is_plain};
    Particles particles = read_counted_rows(header->count, rows, pass);
    if (reading().xyz.row.empty()) reading().xyz.row = header->first_row;
    if (is_particle(words_after_rows(), header->first_row)) refuse_further_row(header->count);

    if (!reading().xyz.unit) reading().xyz.unit = comment.unit;
    if (pass == Pass::kSkip) return particles;

    if (is_plain) blame(name(), [&] { refuse_fractions(particles.topology.types); });
    rows.finish(particles, name(), reading());
    interpret_labels(particles, hint_for(columns, is_declared), name(), reading());
    particles.cell = comment.cell;
    particles.moment = comment.moment;
    if (particles.unit == LengthUnit::kAuto)
      particles.unit = comment.unit != LengthUnit::kAuto ? comment.unit : *reading().xyz.unit;
    if (comment.mentions_bohr && particles.unit == LengthUnit::kAuto &&
        options().unit == LengthUnit::kAuto) {
      reading().notes.add(
          lines().place(header->comment_line),
          "the comment speaks of bohr or atomic units, but lengths are taken as they stand; --unit "
          "bohr converts them");
    }
    return particles;
  }

  /// After a frame, programs write separators, frequencies, names, lattices and lists of bonds.
  std::optional<Header> find_header() {
    for (std::size_t passed = 0; passed < limits::kIdleLines; ++passed) {
      const auto line = lines().peek(has_content);
      if (!line) return std::nullopt;
      const std::size_t number = tell().lines_before + 1;
      if (is_first_frame()) return read_header();
      if (is_count_line(*line)) {
        Header header = read_header();
        if (!lists_bonds(header)) return header;
      } else if (is_particle(words_of(next_content("a frame")), reading().xyz.row)) {
        on_this_line([] {
          throw InputError(
              "this looks like a particle, but no line with a count has begun its frame");
        });
      }
      reading().notes.add(lines().place(number), "passed over lines that are no part of a frame");
    }
    refuse_idle_lines(name());
  }

  /// A list of bonds may have a count too, and a title or none.
  bool lists_bonds(const Header& header) {
    const XyzWords& row = header.first_row;
    const XyzWords& atom = reading().xyz.row;
    if (header.count == 0 || !header.comment.columns.empty() || atom.empty()) return false;
    if (row.size() < atom.size()) return is_bond(row) || header.is_one_bond;
    return std::ranges::all_of(row, is_count) && !CellNumbers::is_number(atom[0]);
  }

  Header read_header() {
    Header header;
    const std::string_view line = lines().peek(has_content).value();
    const XyzWords words = is_count(line) || !is_count_line(line) ? XyzWords() : words_of(line);
    if (words.empty()) {
      header.count = next_count();
    } else {
      lines().next();
      header.count = on_this_line(
          [&] { return parse_whole("the number of particles", words[0], 0, limits::kSpheres); });
    }
    const std::string_view comment = next_line("the comment line");
    header.comment = on_this_line([&] { return parse_xyz_comment(comment); });
    header.comment_line = tell().lines_before;
    header.is_one_bond = header.count == 1 && is_bond(words_of(comment));
    if (!words.empty())
      header.comment.unit = length_unit_called(words[1]).value_or(LengthUnit::kAuto);
    if (header.count > 0) header.first_row = words_of(lines().peek(has_content).value_or(""));
    return header;
  }

  Columns columns_for(const Header& header) {
    const XyzComment& comment = header.comment;
    if (!comment.columns.empty() && !options().columns.empty()) {
      throw InputError("{}: the file names its columns, so --columns does not apply",
                       lines().place(header.comment_line));
    }
    Columns columns = comment.columns.empty() ? plain_columns(header) : unless_cut([&] {
      return blame(lines().place(header.comment_line),
                   [&] { return declared_columns(comment.columns); });
    });
    columns.ask_for(options().wanted);
    if (!options().columns.empty()) note_unused(columns, name(), reading());
    return columns;
  }

  /// Judged by the first row.
  Columns plain_columns(const Header& header) {
    const XyzWords& words = header.first_row;
    if (const auto& names = options().columns; !names.empty()) {
      return blame(name(),
                   [&] { return chosen_columns(names, std::max(names.size(), words.size())); });
    }
    if (words.size() == 3 && CellNumbers::is_number(words[0]) && header.count > 1) {
      return declared_columns({"x", "y", "z"});
    }
    if (words.size() > 4 && !words[4].starts_with('#')) {
      reading().notes.add(name(),
                          "ignored the unnamed columns after z; name them with --columns, as in "
                          "--columns type,x,y,z,radius");
    }
    return declared_columns({"type", "x", "y", "z"});
  }
};

Evidence probe_xyz(const Head& head) {
  return is_count_line(head.line(0)) ? Evidence::kFirstLine : Evidence::kNone;
}

}  // namespace

Format xyz_format() {
  return {"xyz", {".xyz", ".extxyz", ".allxyz"}, probe_xyz, open_with<XyzReader>};
}

}  // namespace spherelab
