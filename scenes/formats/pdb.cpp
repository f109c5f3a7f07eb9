// The Protein Data Bank's fixed columns, with a frame for each model.

#include <algorithm>

#include "scenes/formats/alternates.h"
#include "scenes/formats/assemblies.h"
#include "scenes/formats/fixed_fields.h"
#include "scenes/formats/format.h"
#include "scenes/formats/moment.h"
#include "scenes/formats/pdb_bonds.h"
#include "scenes/formats/text_frames.h"
#include "scenes/particles/atom_kinds.h"
#include "scenes/particles/cell.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

// Columns count from 0 here, and from 1 in the format's description. Simulation programs give a
// residue's name a fourth letter.
constexpr FixedField kPdbName{"name", 12, 4};
constexpr std::size_t kPdbAlternate = 16;
constexpr FixedField kPdbResidue{"residue", 17, 4};
constexpr FixedField kPdbX{"x", 30, 8}, kPdbY{"y", 38, 8}, kPdbZ{"z", 46, 8};
constexpr std::size_t kPdbElement = 76;
constexpr FixedField kPdbSerial{.name = "serial", .start = 6, .width = 5, .is_serial = true};
constexpr std::array<FixedField, 7> kPdbColumns{
    {{"chain", 21, 1},
     kPdbResidue,
     {.name = "resid", .start = 22, .width = 4, .is_serial = true},
     kPdbName,
     {"occupancy", 54, 6, 1},
     {"bfactor", 60, 6, 1},
     {"segment", 72, 4}}};

/// A label is the columns of an atom's name, residue and element.
using PdbLabel = std::array<char, 10>;

PdbLabel pdb_label(std::string_view line) {
  PdbLabel label;
  label.fill(' ');
  line.copy(&label[0], 4, kPdbName.start);
  line.copy(&label[4], 4, kPdbResidue.start);
  // Old entries have a line number here, which would make every label different.
  const std::string_view element = field(line, kPdbElement, 2);
  if (!element.empty() && is_letter(element.back())) element.copy(&label[8], 2);
  return label;
}

AtomKind kind_in_pdb(std::string_view label) {
  return {field(label, 4, 4), field(label, 0, 4), field(label, 8, 2), label[0] == ' '};
}

/// Blanks, or bytes such as the byte-order mark that joining two files leaves.
std::size_t indent_of(std::string_view line) {
  const auto is_visible = [](char c) { return static_cast<signed char>(c) > ' '; };
  return static_cast<std::size_t>(std::ranges::find_if(line, is_visible) - line.begin());
}

/// A long serial number may run into a record's name, but Rosetta's "atom_pair" is another word.
bool is_record(std::string_view line, std::string_view name) {
  if (!starts_in_any_case(line, name)) return false;
  return line.size() == name.size() || !(is_letter(line[name.size()]) || line[name.size()] == '_');
}

struct RealignedAtom {
  std::string line;  ///< With blanks for the coordinates.
  Vec3d center;
};

/// For a line in which a coordinate or a number before it is too wide, and has pushed the rest
/// along.
[[gnu::cold]] std::optional<RealignedAtom> realigned(std::string_view line) {
  constexpr std::string_view kDigits = "0123456789";
  constexpr std::size_t kDecimals = 3, kSerialEnd = 11, kSiteEnd = 26;
  const std::size_t point = line.find('.', kSiteEnd);
  if (point == std::string_view::npos) return std::nullopt;
  std::size_t start = line.find_last_not_of(kDigits, point - 1) + 1;
  if (line[start - 1] == '-') --start;
  std::string_view rest = line.substr(start);
  const auto center = take_fixed_point_position(rest, kDecimals);
  // Only an occupancy of 100.00 may touch z. Other digits there mean more decimals.
  const bool goes_on = rest.find_first_of(kDigits) == 0 && rest.find_first_not_of(kDigits) != 3;
  if (!center || goes_on || start < kSiteEnd) return std::nullopt;

  // As far as the shift comes from the serial number, it has moved the name and the residue too.
  const std::size_t field_start = std::min(start, point + 1 + kDecimals - kPdbX.width);
  const std::size_t serial_end = line.find_first_not_of(kDigits, line.find_first_not_of(' ', 6));
  const std::size_t names_start =
      std::clamp(serial_end, std::min(kSerialEnd, field_start + kSerialEnd - kPdbX.start),
                 std::max(kSerialEnd, field_start + kSerialEnd - kPdbX.start));
  std::string head = std::string(kSerialEnd, ' ')
                         .append(line.substr(
                             names_start, std::min(kPdbX.start - kSerialEnd, start - names_start)));
  head.resize(kPdbZ.start + kPdbZ.width, ' ');
  return RealignedAtom{head.append(rest), *center};
}

struct PdbRows {
  const std::vector<FixedField>* wanted;
  Alternates alternates = {};

  static bool is_row(std::string_view line) {
    line.remove_prefix(indent_of(line));
    return is_record(line, "ATOM") || starts_in_any_case(line, "HETATM");
  }

  void read(std::string_view line, FrameBuilder& frame) {
    if (indent_of(line) > 0) throw InputError("a record must begin in the first column");
    if (!has_points_at(line, kPdbX.start + 4, kPdbX.width)) {
      if (const auto atom = realigned(line))
        return add_unless_alternate(atom->line, atom->center, frame);
    }
    add_unless_alternate(line, {kPdbX.number(line), kPdbY.number(line), kPdbZ.number(line)}, frame);
  }

  void add_unless_alternate(std::string_view line, const Vec3d& center, FrameBuilder& frame) {
    const std::string_view site = line.substr(21, 6);
    if (line[kPdbAlternate] == ' ') {
      alternates.pass_plain_atom(site);
    } else if (!alternates.is_first(site, kPdbResidue.text(line), kPdbName.text(line),
                                    line.substr(kPdbAlternate, 1))) {
      FrameBuilder dropped;  // A broken line is an error, kept or not.
      return add(line, center, dropped);
    }
    add(line, center, frame);
  }

  void add(std::string_view line, const Vec3d& center, FrameBuilder& frame) const {
    frame.add_sphere(center);
    const PdbLabel label = pdb_label(line);
    frame.add_type({label.data(), label.size()});
    add_fields(*wanted, line, frame);
  }

  bool operator==(const PdbRows&) const = default;
};

bool begins_model(std::string_view line) { return is_record(line, "MODEL"); }
bool gives_cell(std::string_view line) { return starts_in_any_case(line, "CRYST1"); }

/// Not ENDROOT or ENDBRANCH, which docking programs add.
bool ends_model(std::string_view line) {
  return starts_in_any_case(line, "END") &&
         (field(line, 3, 3).empty() || starts_in_any_case(line, "ENDMDL"));
}

/// GROMACS puts the time there.
bool gives_title(std::string_view line) { return starts_in_any_case(line, "TITLE"); }

bool gives_scale(std::string_view line) {
  return line.size() > 5 && line.starts_with("SCALE") && line[5] >= '1' && line[5] <= '3';
}
bool gives_assembly(std::string_view line) { return line.starts_with("REMARK 350 "); }

bool shapes_frames(std::string_view line) {
  if (line.starts_with('A')) return false;  // Nearly every line is an ATOM.
  return begins_model(line) || ends_model(line) || gives_cell(line) || gives_title(line) ||
         is_conect(line) || gives_assembly(line) || gives_scale(line);
}

std::optional<Cell> pdb_cell(std::string_view line, std::string_view file, Reading& reading) {
  const auto at = [&](std::size_t start, std::size_t width) {
    const auto number = to_number(field(line, start, width));
    if (!number)
      reading.notes.add(file, "left out the cell, as CRYST1 lacks a number in its columns");
    return number.value_or(0);
  };
  return crystal_cell({at(6, 9), at(15, 9), at(24, 9)}, {at(33, 7), at(40, 7), at(47, 7)});
}

void read_scale(std::string_view line, Transform& scale) {
  const auto at = [&](std::size_t start) { return to_number(field(line, start, 10)).value_or(0); };
  const auto row = static_cast<std::size_t>(line[5] - '1');
  scale.rows[row] = {at(10), at(20), at(30)};
  (row == 0 ? scale.shift.x : row == 1 ? scale.shift.y : scale.shift.z) = at(45);
}

class PdbReader final : public TextFrames {
 public:
  /// In a file of a biological assembly, the models are the copies that make it up.
  PdbReader(LineReader lines, Reading& reading, bool joins_models = false)
      : TextFrames(std::move(lines), reading), joins_models_(joins_models) {
    if (options().wants_bonds) wanted_.push_back(kPdbSerial);
  }

 private:
  struct Model {
    FrameBuilder frame;
    std::size_t records = 0;
    std::optional<Cell> cell;
    Moment moment;
    SerialPairs conects;
    std::string assembly_remarks;
    Transform scale{};
    bool is_numbered = false, has_ended = false;

    bool has_begun() const { return is_numbered || records > 0; }
  };

  /// A later model may leave out the cell, and is cut short if it stops early with no END.
  struct FirstModel {
    std::optional<Cell> cell;
    std::size_t records;
    std::vector<BiologicalAssembly> assemblies;
  };

  std::optional<Particles> read_frame(Pass pass) override {
    if (!is_first_frame() && !first_) revisit_first_model();
    Model model = read_model(pass);
    if (!model.has_begun()) return std::nullopt;
    if (is_first_frame()) take_as_first(model);
    if (joins_models_) join_the_rest(model, pass);
    if (!model.has_ended && model.records < first_->records) {
      throw CutShort("{}: the file ends after {} of {} atoms", lines().place(), model.records,
                     first_->records);
    }
    if (pass == Pass::kSkip) return Particles();
    if (model.is_numbered && !model.has_ended) {
      reading().notes.add(name(), "the last model has no ENDMDL, and may lack atoms");
    }
    if (model.frame.size() < model.records) reading().notes.add(name(), kAlternatesNote);
    Particles particles = std::move(model.frame).take();
    particles.cell = model.cell ? placed_cell(model.cell, model.scale) : first_->cell;
    particles.assemblies = first_->assemblies;
    particles.moment = model.moment;
    particles.unit = LengthUnit::kAngstrom;
    name_properties(particles, wanted_);
    if (options().wants_bonds) {
      set_conect_bonds(particles.topology, conects_of(model), particles.properties.back().numbers);
      particles.properties.pop_back();
    }
    particles.column_names = field_names(kPdbColumns);
    interpret_atoms(particles, kind_in_pdb, name(), reading());
    return particles;
  }

  /// A model with none of its own shares those of the file, if it has the same atoms as the first.
  const SerialPairs& conects_of(const Model& model) {
    std::error_code unknown;
    if (!model.conects.empty() || model.records != first_->records ||
        std::filesystem::is_fifo(name(), unknown))
      return model.conects;
    auto& shared = reading().conects;
    if (shared.file != name()) shared = {name(), first_conects(lines())};
    return shared.pairs;
  }

  void join_the_rest(Model& whole, Pass pass) {
    std::size_t copies = 1;
    for (Model copy = read_model(pass); copy.has_begun(); copy = read_model(pass), ++copies) {
      blame(name(), [&] { whole.frame.append(std::move(copy.frame)); });
      whole.records += copy.records;
      whole.has_ended = copy.has_ended;
    }
    if (copies > 1)
      reading().notes.add(name(),
                          "joined the models, as they are the parts of an assembly; --format pdb "
                          "makes frames of them");
  }

  void take_as_first(const Model& model) {
    first_ = {placed_cell(model.cell, model.scale), model.records,
              assemblies_in_remarks(joins_models_ ? "" : model.assembly_remarks)};
  }

  void revisit_first_model() {
    const Bookmark here = tell();
    seek({});
    const Model model = read_model(Pass::kSkip);
    take_as_first(model);
    seek(here);
  }

  void read_header(std::string_view line, Model& model) {
    if (gives_cell(line)) model.cell = pdb_cell(line, name(), reading());
    if (gives_title(line) && !model.moment.time) model.moment = moment_in(line, "ps");
    if (is_conect(line) && model.records > 0 && options().wants_bonds)
      add_conect(line, model.conects);
    if (gives_assembly(line)) model.assembly_remarks.append(line.substr(0, 80)).push_back('\n');
    if (gives_scale(line)) read_scale(line, model.scale);
  }

  Model read_model(Pass pass) {
    Model model;
    if (first_) model.frame.expect(first_->records);
    PdbRows rows{&wanted_};
    for (std::size_t passed = 0; passed < limits::kIdleLines; ++passed) {
      model.records += read_rows(lines(), {.before = shapes_frames}, rows, pass, model.frame);
      const auto line = lines().peek(shapes_frames);
      if (!line) return model;
      const bool is_next_model = begins_model(*line) && model.records > 0;
      model.has_ended = is_next_model || (ends_model(*line) && model.has_begun());
      if (begins_model(*line)) model.is_numbered = true;
      read_header(*line, model);
      if (!is_next_model) lines().next();
      if (model.has_ended) return model;
    }
    refuse_idle_lines(name());
  }

  bool joins_models_;
  std::vector<FixedField> wanted_ = wanted_fields(kPdbColumns, options());
  std::optional<FirstModel> first_;
};

bool is_pdb_record(std::string_view line) {
  constexpr std::array<std::string_view, 7> kRecords{"HEADER  ", "REMARK ",  "CRYST1 ", "ATOM  ",
                                                     "HETATM",   "MODEL   ", "COMPND  "};
  return std::ranges::any_of(kRecords,
                             [&](std::string_view record) { return line.starts_with(record); });
}

Evidence probe_pdb(const Head& head) {
  return std::ranges::any_of(head.lines, is_pdb_record) ? Evidence::kSomeLine : Evidence::kNone;
}

}  // namespace

Format pdb_format() {
  return {"pdb", {".pdb", ".ent"}, probe_pdb, open_with<PdbReader>, /*has_fixed_columns=*/true};
}

Format pdb1_format() {
  const auto open = [](LineReader lines, Reading& reading) -> std::unique_ptr<FrameReader> {
    return std::make_unique<PdbReader>(std::move(lines), reading, /*joins_models=*/true);
  };
  return {"pdb1", {".pdb1"}, nullptr, open, /*has_fixed_columns=*/true};
}

}  // namespace spherelab
