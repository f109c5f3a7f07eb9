// GROMACS's coordinate files, converted to Å.

#include "scenes/formats/fixed_fields.h"
#include "scenes/formats/format.h"
#include "scenes/formats/text_frames.h"
#include "scenes/particles/atom_kinds.h"
#include "scenes/particles/cell.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

constexpr double kAngstromsInNanometre = 10;
constexpr std::size_t kGroNumbersStart = 20;
constexpr FixedField kGroResidue{"residue", 5, 5};
constexpr FixedField kGroName{"name", 10, 5};

/// The precision is free, so the distance between decimal points gives the width of the numbers.
std::size_t number_width(std::string_view row) {
  const std::size_t first = row.find('.', kGroNumbersStart);
  const std::size_t second = first == std::string_view::npos ? first : row.find('.', first + 1);
  return second == std::string_view::npos ? 8 : second - first;
}

FixedField gro_number(std::string_view name, std::size_t index, std::size_t width) {
  return {name, kGroNumbersStart + index * width, width, kAngstromsInNanometre};
}

std::vector<FixedField> gro_columns(std::string_view row) {
  const std::size_t width = number_width(row);
  std::vector<FixedField> fields{kGroResidue, kGroName};
  if (!gro_number("vx", 3, width).text(row).empty()) {
    fields.insert(fields.end(), {gro_number("vx", 3, width), gro_number("vy", 4, width),
                                 gro_number("vz", 5, width)});
  }
  return fields;
}

AtomKind kind_in_gro(std::string_view label) {
  return {field(label, 0, 5), field(label, 5, 5), {}};
}

struct GroRows {
  std::size_t width;
  const FixedField* asked;

  static bool is_row(std::string_view line) { return has_content(line); }

  void read(std::string_view line, FrameBuilder& frame) const {
    frame.add_sphere({gro_number("x", 0, width).number(line),
                      gro_number("y", 1, width).number(line),
                      gro_number("z", 2, width).number(line)});
    frame.add_type(line.substr(kGroResidue.start, kGroResidue.width + kGroName.width));
    if (asked != nullptr) asked->add_to(frame, line);
  }

  bool operator==(const GroRows&) const = default;
};

/// The three lengths, and for a slanted box six more numbers. Fields of ten columns may touch.
std::optional<Cell> gro_box(std::string_view line) {
  std::vector<std::string> words = words_of(line);
  if ((line.size() == 30 || line.size() == 90) && words.size() < line.size() / 10 &&
      line[4] == '.') {
    words.clear();
    for (std::size_t at = 0; at < line.size(); at += 10) words.emplace_back(field(line, at, 10));
  }
  if (words.size() != 3 && words.size() != 9) {
    throw InputError("expected the box, as 3 or 9 numbers, not {}", in_quotes(trim(line)));
  }
  std::array<double, 9> n{};
  for (std::size_t i = 0; i < words.size(); ++i) {
    n[i] = parse_number("the box", words[i]) * kAngstromsInNanometre;
  }
  return checked_cell({}, {{{n[0], n[3], n[4]}, {n[5], n[1], n[6]}, {n[7], n[8], n[2]}}});
}

class GroReader final : public TextFrames {
 public:
  using TextFrames::TextFrames;

 private:
  std::optional<Particles> read_frame(Pass pass) override {
    if (!pass_title()) return std::nullopt;
    const std::size_t count = next_count();
    const std::string_view first_row = count > 0 ? lines().peek(has_content).value_or("") : "";
    const std::vector<FixedField> columns = gro_columns(first_row);

    const bool is_whole_row = !first_row.empty() && lines().upcoming().ends_with('\n');
    GroRows rows{number_width(first_row),
                 is_whole_row ? asked_field(columns, options().column, name()) : nullptr};

    Particles particles = read_counted_rows(count, rows, pass);
    const std::string_view box = next_content("the box");
    particles.cell = on_this_line([&] { return gro_box(box); });
    if (pass == Pass::kSkip) return particles;
    particles.column_names = field_names(columns);
    interpret_atoms(particles, kind_in_gro, name(), reading());
    return particles;
  }

  /// A title may be blank, or any text at all. Returns false at the end of the file.
  bool pass_title() {
    const std::size_t before = lines().tell().lines_before;
    const auto line = lines().peek(has_content);
    if (!line) return false;
    const bool passed_blank_title = lines().tell().lines_before > before && to_number(trim(*line));
    if (!passed_blank_title) lines().next();
    return true;
  }
};

bool is_gro_atom(std::string_view line) {
  const std::size_t point = line.find('.');
  return line.size() >= 44 && point > 20 && point < 28 && is_count(line.substr(0, 5)) &&
         to_number(field(line, 20, 8));
}

Evidence probe_gro(const Head& head) {
  const auto counts_at = [&](std::size_t i) {
    return is_count(head.line(i)) && is_gro_atom(head.line(i + 1));
  };
  return counts_at(0) || counts_at(1) ? Evidence::kLayout : Evidence::kNone;
}

}  // namespace

Format gro_format() {
  return {"gro", {".gro"}, probe_gro, open_with<GroReader>, /*has_fixed_columns=*/true};
}

}  // namespace spherelab
