// GROMACS's coordinate files, converted to Å.

#include "scenes/formats/fixed_fields.h"
#include "scenes/formats/format.h"
#include "scenes/formats/moment.h"
#include "scenes/formats/text_frames.h"
#include "scenes/particles/atom_kinds.h"
#include "scenes/particles/cell.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

constexpr double kAngstromsInNanometre = 10;
constexpr std::size_t kGroNumbersStart = 20;
constexpr FixedField kGroResid{.name = "resid", .start = 0, .width = 5, .is_serial = true};
constexpr FixedField kGroResidue{"residue", 5, 5};
constexpr FixedField kGroName{"name", 10, 5};

/// The precision is free, so the distance between decimal points gives the width of the numbers.
struct GroLayout {
  explicit GroLayout(std::string_view row) {
    const auto point_after = [&](std::size_t at) {
      return at == std::string_view::npos ? at : row.find('.', at + 1);
    };
    const std::size_t first = row.find('.', kGroNumbersStart);
    const std::size_t second = point_after(first);
    if (second == std::string_view::npos) return;
    // The least, since a number may have outgrown its columns.
    width = std::min(second - first, point_after(second) - second);
    // Digits that run on after z, or after its velocity, which has one more, are its decimals.
    const std::size_t last = row.rfind('.');
    const std::size_t digits =
        std::min(row.find_first_not_of("0123456789", last + 1), row.size()) - last - 1;
    decimals =
        std::min(last == point_after(second) || digits == 0 ? digits : digits - 1, width - 1);
  }

  std::size_t width = 8, decimals = 3;

  bool operator==(const GroLayout&) const = default;
};

FixedField gro_number(std::string_view name, std::size_t index, std::size_t width) {
  return {name, kGroNumbersStart + index * width, width, kAngstromsInNanometre};
}

std::vector<FixedField> gro_columns(std::string_view row) {
  const std::size_t width = GroLayout(row).width;
  std::vector<FixedField> fields{kGroResidue, kGroResid, kGroName};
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
  GroLayout layout;
  const std::vector<FixedField>* wanted;

  static bool is_row(std::string_view line) { return has_content(line); }

  void read(std::string_view line, FrameBuilder& frame) const {
    const std::size_t width = layout.width;
    if (!has_points_at(line, kGroNumbersStart + width - layout.decimals - 1, width) &&
        add_outgrown(line, frame))
      return;
    add(line,
        {gro_number("x", 0, width).number(line), gro_number("y", 1, width).number(line),
         gro_number("z", 2, width).number(line)},
        frame);
  }

  /// Returns false unless the numbers can be told by their decimals.
  [[gnu::cold]] bool add_outgrown(std::string_view line, FrameBuilder& frame) const {
    std::string_view rest = line.substr(std::min(kGroNumbersStart, line.size()));
    const auto center = take_fixed_point_position(rest, layout.decimals);
    if (!center || !(rest.empty() || is_space(rest[0]) || rest[0] == '-')) return false;
    add(std::string(line.substr(0, kGroNumbersStart)).append(3 * layout.width, ' ').append(rest),
        *center * kAngstromsInNanometre, frame);
    return true;
  }

  void add(std::string_view line, const Vec3d& center, FrameBuilder& frame) const {
    frame.add_sphere(center);
    frame.add_type(line.substr(kGroResidue.start, kGroResidue.width + kGroName.width));
    add_fields(*wanted, line, frame);
  }

  bool operator==(const GroRows&) const = default;
};

/// The three lengths, and for a slanted box six more numbers. They may touch.
std::optional<Cell> gro_box(std::string_view line) {
  std::vector<double> n;
  for (std::string_view word : words_of(line)) {
    while (word.find('.') != word.rfind('.')) {
      const std::size_t decimals = word.size() - word.rfind('.') - 1;
      n.push_back(take_fixed_point(word, decimals).value_or(NAN) * kAngstromsInNanometre);
    }
    n.push_back(to_number(word).value_or(NAN) * kAngstromsInNanometre);
  }
  if ((n.size() != 3 && n.size() != 9) ||
      std::ranges::any_of(n, [](double number) { return std::isnan(number); })) {
    throw InputError("expected the box, as 3 or 9 numbers, not {}", in_quotes(trim(line)));
  }
  n.resize(9);
  return checked_cell({}, {{{n[0], n[3], n[4]}, {n[5], n[1], n[6]}, {n[7], n[8], n[2]}}});
}

class GroReader final : public TextFrames {
 public:
  using TextFrames::TextFrames;

 private:
  std::optional<Particles> read_frame(Pass pass) override {
    const std::optional<Moment> moment = read_title();
    if (!moment) return std::nullopt;
    const std::size_t count = next_count();
    const std::string_view first_row = count > 0 ? lines().peek(has_content).value_or("") : "";
    const std::vector<FixedField> columns = gro_columns(first_row);
    const std::vector<FixedField> wanted = wanted_fields(columns, options());
    GroRows rows{GroLayout(first_row), &wanted};

    Particles particles = read_counted_rows(count, rows, pass);
    const std::string_view box = next_content("the box");
    particles.cell = on_this_line([&] { return gro_box(box); });
    if (pass == Pass::kSkip) return particles;
    particles.moment = *moment;
    particles.unit = LengthUnit::kAngstrom;
    name_properties(particles, wanted);
    particles.column_names = field_names(columns);
    interpret_atoms(particles, kind_in_gro, name(), reading());
    return particles;
  }

  /// A title may be blank, or any text at all. Nothing at the end of the file.
  std::optional<Moment> read_title() {
    const std::size_t before = lines().tell().lines_before;
    const auto line = lines().peek(has_content);
    if (!line) return std::nullopt;
    const bool passed_blank_title = lines().tell().lines_before > before && to_number(trim(*line));
    return passed_blank_title ? Moment() : moment_in(*lines().next(), "ps");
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
