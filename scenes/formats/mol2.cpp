// Tripos's molecule files, with a frame for each molecule.
//
// chemfiles wants every optional field, single spaces, atoms that count from 1 and a list of bonds,
// so it gets the molecule in that form.

#include <fmt/format.h>

#include "scenes/formats/chemfiles_decoder.h"
#include "scenes/formats/format.h"
#include "scenes/formats/text_frames.h"
#include "scenes/particles/elements.h"
#include "scenes/particles/listed_bonds.h"
#include "scenes/particles/offer.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

bool begins_record(std::string_view line) { return trim(line).starts_with("@<TRIPOS>"); }
bool begins_molecule(std::string_view line) { return trim(line).starts_with("@<TRIPOS>MOLECULE"); }

/// ALA of ALA12.
std::string_view without_resid(std::string_view residue) {
  const bool is_numbered =
      residue.size() > 3 && is_count(residue.substr(3)) && is_letter(residue[2]);
  return is_numbered ? residue.substr(0, 3) : residue;
}

class Mol2Reader final : public TextFrames {
 public:
  using TextFrames::TextFrames;

 private:
  using Words = std::vector<std::string>;

  struct Molecule {
    std::size_t atom_count = 0, bond_count = 0;
    std::vector<double> ids;
    std::string atoms, bonds, cell;
    std::string types, elements;  ///< Each is ended by a 0.
  };

  std::optional<Particles> read_frame(Pass pass) override {
    if (!lines().peek(begins_molecule)) return std::nullopt;
    lines().next();
    const std::string start = lines().place();
    const Molecule molecule = read_molecule();
    if (pass == Pass::kSkip) return Particles();

    const std::string text = fmt::format(
        "@<TRIPOS>MOLECULE\n-\n{} {}\nSMALL\nUSER_CHARGES\n@<TRIPOS>ATOM\n{}@<TRIPOS>BOND\n{}{}\n",
        molecule.atom_count, molecule.bond_count, molecule.atoms, molecule.bonds, molecule.cell);
    const DecodedFrame frame = blame(start, [&] { return decoder_.decode_atoms(text); });
    Particles particles = blame(start, [&] { return frame.particles(options()); });
    name_atoms(particles, frame, molecule.elements, name(), reading());
    particles.unit = LengthUnit::kAngstrom;
    offer_words(particles, "atom_type", options(), molecule.types);
    if (options().wants_bonds) set_bonds(particles.topology, frame.bonds, BondList::kAll);
    return particles;
  }

  Molecule read_molecule() {
    Molecule molecule;
    next_line("the molecule's name");
    const Words counts = next_row("the number of atoms", 1);
    on_this_line([&] {
      molecule.atom_count = parse_whole("the number of atoms", counts[0], 0, limits::kSpheres);
      if (counts.size() > 1)
        molecule.bond_count = parse_whole("the number of bonds", counts[1], 0, UINT32_MAX);
    });
    for (auto line = lines().peek(begins_record); line && !begins_molecule(*line);
         line = lines().peek(begins_record)) {
      const std::string record(trim(next_line("a record")));
      if (record == "@<TRIPOS>ATOM") read_atoms(molecule);
      if (record == "@<TRIPOS>BOND") read_bonds(molecule);
      if (record == "@<TRIPOS>CRYSIN")
        molecule.cell = fmt::format("{}\n{}\n", record, fmt::join(next_row("the cell", 6), " "));
    }
    if (molecule.ids.size() < molecule.atom_count ||
        (molecule.bond_count > 0 && molecule.bonds.empty())) {
      if (!lines().peek(begins_record))
        throw CutShort("{}: the file ends within a molecule", lines().place());
      throw InputError("{}: the molecule above lacks its atoms or its bonds", next_place());
    }
    return molecule;
  }

  void read_atoms(Molecule& molecule) {
    while (molecule.ids.size() < molecule.atom_count) {
      Words row = next_row("an atom", 6);
      const Words optional{"1", "UNL", "0"};
      while (row.size() < 9) row.push_back(optional[row.size() - 6]);
      on_this_line([&] {
        molecule.ids.push_back(parse_number("an atom's number", row[0]));
        const auto number = [&](const char* what, std::size_t i) {
          return parse_number(what, row[i]);
        };
        molecule.atoms += fmt::format("{} {} {} {} {} C.3 {} {} {}\n", molecule.ids.size(), row[1],
                                      number("x", 2), number("y", 3), number("z", 4), row[6],
                                      without_resid(row[7]), number("the charge", 8));
      });
      // Force fields' types, such as ca and CA, are no elements.
      const std::string symbol = row[5].substr(0, row[5].find('.'));
      molecule.elements.append(element_symbol(symbol) == symbol ? symbol : "").push_back('\0');
      molecule.types.append(row[5]).push_back('\0');
    }
    if (const Words after = words_after_rows(); after.size() >= 6)
      refuse_further_row(molecule.atom_count);
  }

  void read_bonds(Molecule& molecule) {
    const AtomNumbers numbers(molecule.ids);
    for (std::size_t i = 1; i <= molecule.bond_count; ++i) {
      const Words row = next_row("a bond", 4);
      const auto end = [&](const std::string& word) {
        if (const auto index = numbers.index_of(parse_number("a bond's atom", word)))
          return *index + 1;
        throw InputError("the bond's atom {} is not just one of the atoms", word);
      };
      on_this_line(
          [&] { molecule.bonds += fmt::format("{} {} {} 1\n", i, end(row[1]), end(row[2])); });
    }
  }

  Words next_row(std::string_view what, std::size_t fewest_words) {
    const std::string_view line = next_content(what);
    Words row = words_of(line);
    on_this_line([&] {
      if (row.size() < fewest_words || line.find('\0') != std::string_view::npos)
        throw InputError("expected {}, not {}", what, in_quotes(trim(line)));
    });
    return row;
  }

  ChemfilesDecoder decoder_{"MOL2"};
};

Evidence probe_mol2(const Head& head) {
  return std::ranges::any_of(head.lines, begins_molecule) ? Evidence::kSignature : Evidence::kNone;
}

}  // namespace

Format mol2_format() {
  return {"mol2", {".mol2"}, probe_mol2, open_with<Mol2Reader>, /*has_fixed_columns=*/true};
}

}  // namespace spherelab
