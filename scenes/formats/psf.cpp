// The topologies of CHARMM and NAMD, which have no positions.

#include "scenes/formats/chemfiles_decoder.h"
#include "scenes/formats/format.h"
#include "scenes/particles/atomic_weights.h"
#include "scenes/particles/label_list.h"
#include "scenes/particles/listed_bonds.h"
#include "scenes/particles/offer.h"
#include "support/limits.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

/// Whether its words are the number, segment, resid, residue, name, type, charge and mass.
bool is_spaced_atom(std::string_view line, Cells& cells) {
  constexpr std::size_t kLongestWord = 7;
  if (!cells.split(line, ' ') || cells.size() < 8) return false;
  const auto words = cells.all();
  const auto fits = [](std::string_view word) { return word.size() <= kLongestWord; };
  return !is_letter(words[2][0]) && to_number(words[6]) && to_number(words[7]) &&
         std::ranges::all_of(words.subspan(1, 5), fits);
}

/// chemfiles takes fixed columns unless the first line says NAMD, which programs that outgrow them
/// forget. It also needs long lines, and a list of bonds.
std::string tidy_psf(LineReader& lines) {
  const auto counts_atoms = [](std::string_view line) {
    return line.find("!NATOM") != std::string_view::npos;
  };
  const std::string flags(lines.peek(has_content).value_or(""));
  const std::string heading(lines.peek(counts_atoms).value_or(""));
  lines.next();
  const std::size_t count = blame(lines.place(), [&] {
    return parse_whole("the number of atoms", trim(heading.substr(0, heading.find('!'))), 1,
                       limits::kSpheres);
  });
  std::string atoms;
  bool is_spaced = true;
  Cells cells;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view line = lines.peek(has_content).value_or("!N");
    if (line.find("!N") != std::string_view::npos)
      throw InputError("{}: the atoms end after {} of {}", lines.place(), i, count);
    is_spaced = is_spaced && is_spaced_atom(line, cells);
    atoms += fmt::format("{:60}\n", *lines.next());
  }
  const auto counts_bonds = [](std::string_view line) {
    return line.find("!NBOND") != std::string_view::npos;
  };
  std::string bonds = lines.peek(counts_bonds) ? "" : "0 !NBOND\n";
  // Angles and the rest follow, and are most of the file.
  while (const auto line = lines.next()) {
    if (!bonds.empty() && line->find("!N") != std::string_view::npos) break;
    if (has_content(*line)) bonds.append(*line).push_back('\n');
  }
  return fmt::format("{}{}\n\n0 !NTITLE\n\n{}\n{}\n{}\n", flags, is_spaced ? " NAMD" : "", heading,
                     atoms, bonds);
}

/// Lone pairs and Drude particles are named after their atoms, but weigh next to nothing.
void unname_sites(Labels& types, const std::vector<double>& masses) {
  if (std::ranges::max(masses) < 1) return;  // They are in another unit.
  LabelList atoms;
  for (std::size_t i = 0; i < masses.size(); ++i)
    atoms.add(masses[i] < 0.9 ? std::string_view() : types.names[types.indices[i]]);
  types = std::move(atoms).take();
}

class PsfReader final : public FrameReader {
 public:
  PsfReader(LineReader lines, Reading& reading) : lines_(std::move(lines)), reading_(reading) {
    if (reading.is_topology) return;
    throw InputError(
        "{0} is a PSF file, which has no positions; name a trajectory or a PDB file with it, as in "
        "{0} run.dcd",
        lines_.name());
  }

  std::optional<Particles> next(Pass /*pass*/) override {
    if (tell().offset > 0) return std::nullopt;
    const std::string text = tidy_psf(lines_);
    const std::string& name = lines_.name();
    const DecodedFrame frame =
        blame(name, [&] { return ChemfilesDecoder("PSF").decode_atoms(text); });
    const ReadOptions& options = reading_.options();
    Particles particles = frame.particles(options);
    // United atoms, and hydrogens that were made heavy, come near to other elements.
    constexpr double kTolerance = 0.005;
    std::string elements;
    for (const double mass : frame.masses)
      elements.append(element_of_mass(mass, kTolerance).value_or("")).push_back('\0');
    name_atoms(particles, frame, elements, name, reading_);
    if (particles.topology.types_are_elements) unname_sites(particles.topology.types, frame.masses);
    offer_words(particles, "segment", options, frame.segments);
    offer_words(particles, "atom_type", options, frame.types);
    offer_numbers(particles, "mass", options, [&] { return frame.masses; });
    if (options.wants_bonds)
      set_bonds(particles.topology, real_bonds(frame, particles), BondList::kAll);
    return particles;
  }

  Bookmark tell() const override { return lines_.tell(); }
  void seek(Bookmark mark) override { lines_.seek(mark); }
  bool seeks_directly() const override { return false; }

 private:
  /// CHARMM joins the hydrogens of a water, to keep it rigid.
  static std::vector<Bond> real_bonds(const DecodedFrame& frame, const Particles& particles) {
    const auto is_light_in_water = [&](std::uint32_t i) {
      return particles.topology.is_water[i] && frame.masses[i] < 4.5;
    };
    std::vector<Bond> bonds = frame.bonds;
    std::erase_if(bonds, [&](const Bond& bond) {
      return is_light_in_water(bond[0]) && is_light_in_water(bond[1]);
    });
    return bonds;
  }

  LineReader lines_;
  Reading& reading_;
};

Evidence probe_psf(const Head& head) {
  const bool fits =
      head.line(0).starts_with("PSF") && head.line(1).find("!NTITLE") != std::string_view::npos;
  return fits ? Evidence::kSignature : Evidence::kNone;
}

}  // namespace

Format psf_format() {
  return {.name = "psf",
          .extensions = {".psf"},
          .probe = probe_psf,
          .open_text = open_with<PsfReader>,
          .has_fixed_columns = true,
          .holds = Holds::kTopology};
}

}  // namespace spherelab
