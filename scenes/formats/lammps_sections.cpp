#include "scenes/formats/lammps_sections.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/formats/format.h"
#include "scenes/formats/shapes.h"
#include "scenes/particles/cell.h"
#include "scenes/particles/listed_bonds.h"
#include "support/limits.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

using Row = std::span<const std::string_view>;

struct AtomStyle {
  std::string_view name;
  std::string_view read_as;  ///< One that chemfiles knows, with the same columns.
  std::size_t type, width;   ///< The type's column, and how many there are as far as z.
  std::size_t diameter = 0;  ///< Its column, if it has one.
};

constexpr auto kAtomStyles = std::to_array<AtomStyle>({{"angle", "molecular", 2, 6},
                                                       {"atomic", "atomic", 1, 5},
                                                       {"body", "body", 1, 7},
                                                       {"bond", "molecular", 2, 6},
                                                       {"bpm/sphere", "tri", 2, 8, 3},
                                                       {"charge", "charge", 1, 6},
                                                       {"dielectric", "full", 2, 7},
                                                       {"dipole", "charge", 1, 6},
                                                       {"dpd", "dpd", 1, 6},
                                                       {"electron", "meso", 1, 8},
                                                       {"ellipsoid", "ellipsoid", 1, 7},
                                                       {"full", "full", 2, 7},
                                                       {"granular", "sphere", 1, 7, 2},
                                                       {"hybrid", "atomic", 1, 5},
                                                       {"line", "line", 2, 8},
                                                       {"meso", "meso", 1, 8},
                                                       {"molecular", "molecular", 2, 6},
                                                       {"peri", "peri", 1, 7},
                                                       {"sph", "meso", 1, 8},
                                                       {"sphere", "sphere", 1, 7, 2},
                                                       {"spin", "atomic", 1, 5},
                                                       {"template", "tri", 2, 8},
                                                       {"tri", "tri", 2, 8},
                                                       {"wavepacket", "wavepacket", 1, 11}});

/// As "full/kk" is, a style may be followed by its accelerator.
const AtomStyle* style_called(std::string_view word) {
  const auto* const style = std::ranges::find_if(kAtomStyles, [&](const AtomStyle& known) {
    return word == known.name || word.starts_with(std::string(known.name) + '/');
  });
  return style != kAtomStyles.end() ? style : nullptr;
}

class SectionReader {
 public:
  SectionReader(LineReader& lines, Reading& reading) : lines_(lines), reading_(reading) {}

  LammpsSections read() && {
    lines_.next();  // The title.
    for (Cells cells; lines_.peek(has_content);) {
      const std::string_view line = *lines_.next();
      const std::size_t hash = std::min(line.find('#'), line.size());
      try {
        if (!cells.split(line.substr(0, hash), ' ')) throw InputError("a quote is not closed");
        read_line(cells.all(), line.substr(std::min(hash + 1, line.size())));
      } catch (const InputError& error) {
        throw InputError("{}: {}", lines_.place(), error.what());
      }
    }
    blame(lines_.name(), [&] { finish(); });
    return std::move(sections_);
  }

 private:
  /// A row but for its id.
  struct AtomRow {
    double id, diameter;
    std::string rest;
  };

  void read_line(Row row, std::string_view comment) {
    if (row.empty()) return;
    if (is_letter(row[0][0]) &&
        std::ranges::none_of(row, [](auto word) { return to_number(word).has_value(); }))
      return begin_section(row, comment);
    if (section_.empty()) return read_header_line(row);
    if (section_ == "Atoms") return read_atom(row);
    if (section_ == "Velocities") {
      require(row, 4);
      velocities_.push_back({parse_number("the id", row[0]), 0, numbers(row.subspan(1, 3))});
    } else if (section_ == "Bonds") {
      require(row, 4);
      bonds_.push_back(
          {parse_number("a bond's atom", row[2]), parse_number("a bond's atom", row[3])});
    } else if (section_ == "Masses") {
      require(row, 2);
      sections_.masses[type_called(row[0])] = parse_number("the mass", row[1]);
    } else if (section_ == "Atom Type Labels") {
      require(row, 2);
      sections_.labels[type_called(row[0])] = row[1];
      types_by_label_[std::string(row[1])] = type_called(row[0]);
    }
  }

  void begin_section(Row title, std::string_view comment) {
    section_ = fmt::format("{}", fmt::join(title, " "));
    if (const auto words = words_of(comment); section_ == "Atoms" && !words.empty())
      style_ = style_called(words[0]);
    if (has_word(std::array<std::string_view, 4>{"Ellipsoids", "Lines", "Triangles", "Bodies"},
                 section_))
      note_shapes("the section " + section_, lines_.name(), reading_);
  }

  /// Numbers, and then what they are.
  void read_header_line(Row row) {
    std::vector<double> values;
    while (values.size() < row.size() && to_number(row[values.size()]))
      values.push_back(*to_number(row[values.size()]));
    header_[fmt::format("{}", fmt::join(row.subspan(values.size()), " "))] = values;
  }

  void read_atom(Row row) {
    if (style_ == nullptr) guess_style(row);
    require(row, style_->width);
    const double diameter =
        style_->diameter > 0 ? parse_number("the diameter", row[style_->diameter]) : 0;
    atoms_.push_back({parse_number("the id", row[0]), diameter,
                      fmt::format("{} {}{}", numbers(row.subspan(1, style_->type - 1)),
                                  type_called(row[style_->type]),
                                  numbers(row.first(style_->width).subspan(style_->type + 1)))});
  }

  /// Three image flags may follow the columns.
  void guess_style(Row row) {
    const std::size_t width = row.size() >= 8 ? row.size() - 3 : row.size();
    if (width < 5 || width > 7)
      throw InputError(
          "the atom style is not known; name it in the title of the section, as in `Atoms # full`");
    const bool has_type_third = (is_count(row[2]) && row[2] != "0") || is_letter(row[2][0]);
    style_ = style_called(width == 5   ? "atomic"
                          : width == 6 ? (has_type_third ? "molecular" : "charge")
                                       : (has_type_third ? "full" : "sphere"));
    if (width == 5) return;
    reading_.notes.add(lines_.name(), fmt::format("took the atom style to be {}; a comment names "
                                                  "another, as in `Atoms # sphere`",
                                                  style_->name));
  }

  std::string type_called(std::string_view word) const {
    if (const auto found = types_by_label_.find(word); found != types_by_label_.end())
      return found->second;
    return std::to_string(parse_whole("the type", word, 0, limits::kLabels));
  }

  /// Each after a space.
  static std::string numbers(Row words) {
    std::string text;
    for (const std::string_view word : words) {
      parse_number("a value", word);
      text.append(1, ' ').append(word);
    }
    return text;
  }

  void require(Row row, std::size_t width) const {
    if (row.size() < width)
      throw InputError("expected {} columns in {}, not {}", width, section_, row.size());
  }

  std::vector<double> header(const std::string& what, std::vector<double> by_default) const {
    const auto found = header_.find(what);
    if (found == header_.end()) return by_default;
    if (found->second.size() != by_default.size())
      throw InputError("expected {} number(s) before {}", by_default.size(), what);
    return found->second;
  }

  void require_count(const std::string& what, std::size_t found) const {
    if (const double promised = header(what, {0})[0]; promised != static_cast<double>(found))
      throw InputError("the header gives {} {}, but the file has {}", promised, what, found);
  }

  std::optional<Cell> cell() const {
    const auto vector = [&](const std::string& what) {
      const std::vector<double> n = header(what, {0, 0, 0});
      return Vec3d{n[0], n[1], n[2]};
    };
    if (header_.contains("avec"))
      return checked_cell(vector("abc origin"), {vector("avec"), vector("bvec"), vector("cvec")});
    if (!header_.contains("xlo xhi")) return std::nullopt;
    const auto x = header("xlo xhi", {-0.5, 0.5}), y = header("ylo yhi", {-0.5, 0.5}),
               z = header("zlo zhi", {-0.5, 0.5});
    const Vec3d tilt = vector("xy xz yz");
    return checked_cell(
        {x[0], y[0], z[0]},
        {{{x[1] - x[0], 0, 0}, {tilt.x, y[1] - y[0], 0}, {tilt.y, tilt.z, z[1] - z[0]}}});
  }

  void finish() {
    require_count("atoms", atoms_.size());
    require_count("bonds", bonds_.size());
    if (atoms_.empty()) throw InputError("there are no atoms");
    sections_.cell = cell();
    sections_.style = style_->read_as;
    std::ranges::stable_sort(atoms_, {}, &AtomRow::id);
    std::string& text = sections_.atoms;
    text = fmt::format("\n\n{} atoms\n\nAtoms # {}\n\n", atoms_.size(), style_->read_as);
    for (const AtomRow& atom : atoms_) {
      sections_.ids.push_back(atom.id);
      if (style_->diameter > 0) sections_.diameters.push_back(atom.diameter);
      text += fmt::format("{}{}\n", sections_.ids.size(), atom.rest);
    }
    const AtomNumbers ids(sections_.ids);
    const auto index_of = [&](double id, std::string_view section) {
      if (const auto index = ids.index_of(id)) return *index;
      throw InputError("{} has the id {}, which is not that of just one atom", section, id);
    };
    if (!velocities_.empty()) {
      require_count("atoms", velocities_.size());
      text += "\nVelocities\n\n";
    }
    for (const AtomRow& atom : velocities_)
      text += fmt::format("{}{}\n", index_of(atom.id, "Velocities") + 1, atom.rest);
    for (const auto& ends : bonds_)
      sections_.bonds.push_back({index_of(ends[0], "Bonds"), index_of(ends[1], "Bonds")});
  }

  LineReader& lines_;
  Reading& reading_;
  LammpsSections sections_;
  std::string section_;  ///< Empty in the header.
  std::map<std::string, std::vector<double>> header_;
  std::map<std::string, std::string, std::less<>> types_by_label_;
  const AtomStyle* style_ = nullptr;
  std::vector<AtomRow> atoms_, velocities_;
  std::vector<std::array<double, 2>> bonds_;
};

}  // namespace

LammpsSections read_lammps_sections(LineReader& lines, Reading& reading) {
  return SectionReader(lines, reading).read();
}

}  // namespace spherelab
