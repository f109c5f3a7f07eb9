// The topologies of CHARMM and NAMD, which have no positions.

#include "scenes/formats/chemfiles_decoder.h"
#include "scenes/formats/format.h"
#include "scenes/particles/atomic_weights.h"
#include "scenes/particles/listed_bonds.h"
#include "scenes/particles/offer.h"
#include "support/limits.h"

namespace spherelab {
namespace {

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
    const std::string text = read_text(lines_, limits::kMmcifBytes);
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
