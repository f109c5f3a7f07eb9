// A table with one sphere a row.

#include <algorithm>

#include "scenes/formats/csv_header.h"
#include "scenes/formats/csv_lines.h"
#include "scenes/formats/format.h"
#include "scenes/formats/header_columns.h"
#include "scenes/formats/text_frames.h"
#include "scenes/formats/text_row.h"
#include "scenes/particles/type_labels.h"

namespace spherelab {
namespace {

struct CsvRows {
  TextRow row;
  char separator;
  bool has_colors_first;
  // A quoted cell may hold line breaks. This is the row so far, and how many lines it has.
  std::string open_row = {};
  std::size_t open_lines = 0;

  bool is_row(std::string_view line) const { return open_lines > 0 || !is_blank_row(line); }

  void read(std::string_view line, FrameBuilder& frame) {
    if (open_lines > 0) {
      continue_row(line, frame);
    } else if (is_comment(line)) {
      if (is_commented_row(line, separator, row.columns().size())) frame.count_commented_row();
    } else if (row.cells().split(line, separator)) {
      add_row(frame);
    } else {
      open_row = line;
      open_lines = 1;
    }
  }

  bool is_comment(std::string_view line) const {
    return is_comment_row(line) && !(has_colors_first && begins_with_color(line));
  }

  void continue_row(std::string_view line, FrameBuilder& frame) {
    if (open_lines == limits::kLinesInRow || open_row.size() > limits::kLineBytes) {
      throw InputError("a quote that opens {} lines above is not closed where its cell ends",
                       open_lines);
    }
    ++open_lines;
    open_row.append(" ").append(line);
    if (line.find('"') == std::string_view::npos || !row.cells().split(open_row, separator)) return;
    add_row(frame);
    open_row.clear();
    open_lines = 0;
  }

  void add_row(FrameBuilder& frame) {
    const auto& names = row.columns().names();
    Cells& cells = row.cells();
    // Files that were joined repeat the header.
    if (std::equal(names.begin(), names.end(), cells.all().begin(), cells.all().end())) return;
    cells.drop_trailing_blanks();
    if (cells.size() > names.size()) {
      throw InputError("the row has {} cells, but there are {} columns", cells.size(),
                       names.size());
    }
    add_particle(row, position_in(row, row.columns()), row.columns(), frame);
  }

  bool operator==(const CsvRows&) const = default;
};

/// For passing over a table.
struct RowCounter {
  static bool is_row(std::string_view line) {
    return !is_blank_row(line) && (!is_comment_row(line) || begins_with_color(line));
  }
  static void read(std::string_view /*line*/, FrameBuilder& /*frame*/) {}
  bool operator==(const RowCounter&) const = default;
};

class CsvReader final : public TextFrames {
 public:
  using TextFrames::TextFrames;

 private:
  std::optional<Particles> read_frame(Pass pass) override {
    if (!is_first_frame()) return std::nullopt;
    if (pass == Pass::kSkip && skip_table()) return Particles();
    seek({});
    CsvHeader header = read_header();
    header.columns.ask_for(options().wanted);
    note_unused(header.columns, name(), reading());

    Particles particles = read_table(header);
    describe_columns(header.columns, particles);
    const LabelHint hint =
        names_elements(header.columns) ? LabelHint::kSymbolsOrNumbers : LabelHint::kTypes;
    interpret_labels(particles, hint, name(), reading());
    return particles;
  }

  CsvHeader read_header() {
    return unless_cut([&] { return read_csv_header(lines(), reading()); });
  }

  /// Returns false if the last line has no end: only parsing all rows tells whether it is whole.
  bool skip_table() {
    read_header();
    RowCounter counter;
    FrameBuilder unused;
    read_rows(lines(), {}, counter, Pass::kSkip, unused);
    return !lines().ended_mid_line();
  }

  Particles read_table(const CsvHeader& header) {
    CsvRows rows{TextRow(header.columns, options().decimal_mark), header.separator,
                 header.has_colors_first};
    FrameBuilder frame;
    read_rows(lines(), {}, rows, Pass::kParse, frame);
    if (rows.open_lines > 0) {
      throw InputError("{}: a quote is not closed where its cell ends",
                       lines().place(tell().lines_before + 1 - rows.open_lines));
    }
    const std::size_t commented = header.commented_rows + frame.commented_rows();
    // In a series, this is a moment with no particles.
    if (frame.size() == 0 && reading().is_one_file()) {
      throw InputError("{} has a header but no rows{}", name(),
                       commented > 0 ? "; those that begin with # are comments" : "");
    }
    if (commented > 0) {
      reading().notes.add(name(),
                          fmt::format("took {} row(s) that begin with # as comments", commented));
    }
    rows.row.note_decimal_mark(header.separator, name(), reading());
    return std::move(frame).take();
  }
};

Evidence probe_csv(const Head& head) {
  // Scanners and survey programs call a bare table of points .xyz.
  if (head.named_as == "xyz" && !head.lines.empty() && looks_like_table(head.line(0)))
    return Evidence::kSignature;
  const bool fits = head.lines.empty() || std::ranges::any_of(head.lines, looks_like_table);
  return fits ? Evidence::kLastResort : Evidence::kNone;
}

}  // namespace

Format csv_format() { return {"csv", {".csv", ".tsv"}, probe_csv, open_with<CsvReader>}; }

}  // namespace spherelab
