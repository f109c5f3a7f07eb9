// PDBx/mmCIF, with a frame for each model. The whole file is parsed at once.

#include <algorithm>

#include "scenes/formats/alternates.h"
#include "scenes/formats/assemblies.h"
#include "scenes/formats/cif_document.h"
#include "scenes/formats/fixed_fields.h"
#include "scenes/formats/format.h"
#include "scenes/formats/mmcif_bonds.h"
#include "scenes/particles/atom_kinds.h"
#include "scenes/particles/cell.h"
#include "scenes/particles/listed_bonds.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

/// The first of `tags` that the atoms have, or else an empty column.
const CifColumn& atom_column(const CifBlock& block, std::initializer_list<std::string> tags) {
  for (const std::string& tag : tags) {
    if (block.contains("_atom_site." + tag)) return block.at("_atom_site." + tag);
  }
  return column_in(block, "");
}

/// A number may end in its uncertainty, as in 1.25(3).
std::string_view without_uncertainty(std::string_view number) {
  return number.substr(0, number.find('('));
}

CifBlock block_with_atoms(const std::string& text, const std::string& file, Reading& reading) {
  std::vector<CifBlock> blocks;
  try {
    blocks = parse_cif(text, file,
                       {"_atom_site.", "_atom_site_fract_x", "_cell.", "_struct_conn.",
                        "_atom_sites.fract_transf_", kAssemblyTags[0], kAssemblyTags[1]});
  } catch (const std::runtime_error& error) {
    throw InputError("{}", error.what());
  }
  const auto has_atoms = [](const CifBlock& block) { return block.contains("_atom_site.cartn_x"); };
  if (const auto first = std::ranges::find_if(blocks, has_atoms); first != blocks.end()) {
    if (std::any_of(first + 1, blocks.end(), has_atoms))
      reading.notes.add(file, "read only the first of the data blocks that have atoms");
    return std::move(*first);
  }
  for (const CifBlock& block : blocks) {
    if (!block.contains("_atom_site_fract_x") && !block.contains("_atom_site.fract_x")) continue;
    throw InputError(
        "{} is a small-molecule CIF, which spherelab does not read; convert it to XYZ, for example "
        "with `ase convert`",
        file);
  }
  throw InputError("{} has no atoms: there is no _atom_site.Cartn_x", file);
}

std::optional<Cell> mmcif_cell(const CifBlock& block) {
  const auto value = [&](const std::string& tag) {
    return to_number(without_uncertainty(column_in(block, tag)[0])).value_or(0);
  };
  const auto three = [&](const std::string& stem, const std::array<const char*, 3>& ends) {
    return Vec3d{value(stem + ends[0]), value(stem + ends[1]), value(stem + ends[2])};
  };
  const auto row = [&](const char* name) {
    return three(std::string("_atom_sites.fract_transf_") + name, {"[1]", "[2]", "[3]"});
  };
  return placed_cell(crystal_cell(three("_cell.length_", {"a", "b", "c"}),
                                  three("_cell.angle_", {"alpha", "beta", "gamma"})),
                     {{row("matrix[1]"), row("matrix[2]"), row("matrix[3]")}, row("vector")});
}

/// gemmi keeps no line numbers for rows. This gives one if they are laid out as usual, a line each.
std::optional<std::size_t> line_of_first_atom(std::string_view text, std::size_t rows) {
  std::size_t run = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    run = line.starts_with("ATOM ") || line.starts_with("HETATM ") ? run + 1 : 0;
    if (run == rows) return number + 1 - rows;
  }
  return std::nullopt;
}

/// The rows of each model, which need not stand together.
std::vector<std::vector<std::uint32_t>> rows_by_model(const CifColumn& models, std::size_t count) {
  std::vector<std::vector<std::uint32_t>> rows;
  std::map<std::string_view, std::size_t> places;
  for (std::uint32_t row = 0; row < count; ++row) {
    const auto [place, is_new] = places.try_emplace(models[row], rows.size());
    if (is_new) rows.emplace_back();
    rows[place->second].push_back(row);
  }
  return rows;
}

/// A label is the residue, name and element, a line each.
AtomKind kind_in_mmcif(std::string_view label) {
  return {take_line(label), take_line(label), take_line(label)};
}

class MmcifReader final : public FrameReader {
 public:
  MmcifReader(const std::string& text, std::string name, Reading& reading)
      : name_(std::move(name)),
        reading_(reading),
        block_(block_with_atoms(text, name_, reading)),
        first_line_(line_of_first_atom(text, x_.size())) {
    std::erase_if(offered_, [](const Offered& column) { return column.values->size() == 0; });
    wanted_ = wanted_fields(offered_, reading.options());
    try {
      assemblies_ = assemblies_in(block_);
    } catch (const InputError& error) {
      reading.notes.add(name_, fmt::format("left out the assemblies: {}", error.what()));
    }
  }

  std::optional<Particles> next(Pass pass) override {
    if (next_model_ >= models_.size()) return std::nullopt;
    const std::vector<std::uint32_t>& rows = models_[next_model_++];
    return pass == Pass::kSkip ? Particles() : read_model(rows);
  }

  Bookmark tell() const override { return {next_model_}; }
  void seek(Bookmark mark) override { next_model_ = mark.offset; }
  bool seeks_directly() const override { return false; }

 private:
  struct Offered {
    std::string_view name;
    const CifColumn* values;
    bool is_number = false;
  };

  Particles read_model(const std::vector<std::uint32_t>& rows) {
    FrameBuilder frame;
    Alternates alternates;
    std::vector<std::uint32_t> kept;
    for (const std::uint32_t row : rows) {
      if (!is_kept(row, alternates)) continue;
      kept.push_back(row);
      try {
        add_atom(row, frame);
      } catch (const InputError& error) {
        throw InputError("{}: {}", place(row), error.what());
      }
    }
    if (frame.size() < rows.size()) reading_.notes.add(name_, kAlternatesNote);
    Particles particles = std::move(frame).take();
    particles.cell = mmcif_cell(block_);
    particles.assemblies = assemblies_;
    particles.unit = LengthUnit::kAngstrom;
    if (reading_.options().wants_bonds)
      set_bonds(particles.topology, mmcif_bonds(block_, kept), BondList::kSome);
    name_properties(particles, wanted_);
    particles.column_names = field_names(offered_);
    interpret_atoms(particles, kind_in_mmcif, name_, reading_);
    return particles;
  }

  std::string place(std::size_t row) const {
    return first_line_ ? fmt::format("{}:{}", name_, *first_line_ + row)
                       : fmt::format("{}: row {} of _atom_site", name_, row + 1);
  }

  bool is_kept(std::size_t row, Alternates& alternates) const {
    const std::string site = fmt::format("{} {} {}", chain_[row], sequence_[row], insertion_[row]);
    if (!alternate_[row].empty())
      return alternates.is_first(site, residue_[row], atom_[row], alternate_[row]);
    alternates.pass_plain_atom(site);
    return true;
  }

  void add_atom(std::size_t row, FrameBuilder& frame) const {
    const auto number = [&](std::string_view what, const CifColumn& column) {
      return parse_number(what, without_uncertainty(column[row]));
    };
    frame.add_sphere({number("x", x_), number("y", y_), number("z", z_)});
    frame.add_type(fmt::format("{}\n{}\n{}", residue_[row], atom_[row], element_[row]));
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
      const CifColumn& values = *wanted_[i].values;
      if (wanted_[i].is_number) {
        frame.property(i).add_number(values[row].empty() ? NAN : number(wanted_[i].name, values));
      } else {
        frame.property(i).add_word(values[row]);
      }
    }
  }

  std::string name_;
  Reading& reading_;
  CifBlock block_;
  const CifColumn& x_ = atom_column(block_, {"cartn_x"});
  const CifColumn& y_ = atom_column(block_, {"cartn_y"});
  const CifColumn& z_ = atom_column(block_, {"cartn_z"});
  const CifColumn& element_ = atom_column(block_, {"type_symbol"});
  const CifColumn& insertion_ = atom_column(block_, {"pdbx_pdb_ins_code"});
  const CifColumn& alternate_ = atom_column(block_, {"label_alt_id"});
  // The authors' names come first, as they are those of the same entry in PDB format.
  const CifColumn& atom_ = atom_column(block_, {"auth_atom_id", "label_atom_id"});
  const CifColumn& residue_ = atom_column(block_, {"auth_comp_id", "label_comp_id"});
  const CifColumn& chain_ = atom_column(block_, {"auth_asym_id", "label_asym_id"});
  const CifColumn& sequence_ = atom_column(block_, {"auth_seq_id", "label_seq_id"});
  std::vector<Offered> offered_{{"chain", &chain_},
                                {"subchain", &atom_column(block_, {"label_asym_id"})},
                                {"residue", &residue_},
                                {"resid", &sequence_, true},
                                {"name", &atom_},
                                {"occupancy", &atom_column(block_, {"occupancy"}), true},
                                {"bfactor", &atom_column(block_, {"b_iso_or_equiv"}), true}};
  std::vector<Offered> wanted_;
  std::optional<std::size_t> first_line_;
  std::vector<std::vector<std::uint32_t>> models_ =
      rows_by_model(atom_column(block_, {"pdbx_pdb_model_num"}), x_.size());
  std::vector<BiologicalAssembly> assemblies_;
  std::size_t next_model_ = 0;
};

Evidence probe_mmcif(const Head& head) {
  const std::string_view second = trim(head.line(1));
  const bool fits = starts_in_any_case(trim(head.line(0)), "DATA_") &&
                    (second.starts_with('_') || starts_in_any_case(second, "LOOP_"));
  return fits ? Evidence::kSignature : Evidence::kNone;
}

std::unique_ptr<FrameReader> open_mmcif(LineReader lines, Reading& reading) {
  return std::make_unique<MmcifReader>(read_text(lines, limits::kMmcifBytes), lines.name(),
                                       reading);
}

}  // namespace

Format mmcif_format() {
  return {"mmcif", {".cif", ".mmcif"}, probe_mmcif, open_mmcif, /*has_fixed_columns=*/true};
}

}  // namespace spherelab
