// XYZ and extended XYZ.

#include "scenes/formats/format.h"
#include "scenes/formats/header_columns.h"
#include "scenes/formats/text_frames.h"
#include "scenes/formats/text_row.h"
#include "scenes/formats/xyz_comment.h"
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
  std::optional<Particles> read_frame(Pass pass) override {
    if (!lines().peek(has_content)) return std::nullopt;
    const std::size_t count = next_count();
    const std::string_view line = next_line("the comment line");
    const XyzComment comment = on_this_line([&] { return parse_xyz_comment(line); });
    const bool is_declared = !comment.columns.empty();
    const Columns columns = columns_for(comment, count);

    const bool is_plain = !is_declared && options().columns.empty() && columns.has(Column::kType);
    WordRows rows{TextRow(columns), is_plain};
    Particles particles = read_counted_rows(count, rows, pass);
    check_end_of_rows(count, 3);
    if (pass == Pass::kSkip) return particles;

    if (is_plain) blame(name(), [&] { refuse_fractions(particles.topology.types); });
    rows.finish(particles, name(), reading());
    interpret_labels(particles, hint_for(columns, is_declared), name(), reading());
    particles.cell = comment.cell;
    return particles;
  }

  Columns columns_for(const XyzComment& comment, std::size_t count) {
    if (!comment.columns.empty() && !options().columns.empty()) {
      throw InputError("{}: the file names its columns, so --columns does not apply",
                       lines().place());
    }
    Columns columns = comment.columns.empty()
                          ? plain_columns(count)
                          : on_this_line([&] { return declared_columns(comment.columns); });
    if (count > 0) blame(name(), [&] { columns.ask_for(options().column); });
    if (!options().columns.empty()) note_unused(columns, name(), reading());
    return columns;
  }

  /// Judged by the first row.
  Columns plain_columns(std::size_t count) {
    const auto words = words_of(count > 0 ? lines().peek(has_content).value_or("") : "");
    if (const auto& names = options().columns; !names.empty()) {
      return blame(name(),
                   [&] { return chosen_columns(names, std::max(names.size(), words.size())); });
    }
    if (words.size() == 3 && CellNumbers::is_number(words[0]) && count > 1) {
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
  return is_count(head.line(0)) ? Evidence::kFirstLine : Evidence::kNone;
}

}  // namespace

Format xyz_format() { return {"xyz", {".xyz", ".extxyz"}, probe_xyz, open_with<XyzReader>}; }

}  // namespace spherelab
