// MDL's molecule files, with a frame for each molecule.

#include "scenes/formats/chemfiles_decoder.h"
#include "scenes/formats/format.h"
#include "scenes/formats/text_frames.h"
#include "scenes/particles/elements.h"
#include "scenes/particles/listed_bonds.h"
#include "scenes/particles/offer.h"
#include "scenes/particles/type_labels.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

bool ends_molecule(std::string_view line) { return line.starts_with("$$$$"); }

class SdfReader final : public TextFrames {
 public:
  using TextFrames::TextFrames;

 private:
  std::optional<Particles> read_frame(Pass pass) override {
    const std::string start = next_place();
    const std::optional<std::string> counts = pass_titles();
    if (!counts) return std::nullopt;
    if (counts->find("V3000") != std::string::npos) {
      throw InputError(
          "{}: the molecule is in V3000, and only V2000 is read; convert it with `obabel FILE -O "
          "out.mol2`",
          lines().place());
    }
    const std::size_t rows = on_this_line([&] {
      return parse_whole("the number of atoms", field(*counts, 0, 3), 0, 999) +
             parse_whole("the number of bonds", field(*counts, 3, 3), 0, 999);
    });
    std::string molecule = "\n\n\n" + *counts + '\n';
    for (std::size_t i = 0; i < rows; ++i) {
      const std::string_view row = next_line("the molecule does");
      if (lines().ended_mid_line())
        throw CutShort("{}: the file ends within a molecule", lines().place());
      // An editor may have trimmed the blanks after an element.
      molecule += fmt::format("{:34}\n", row);
    }
    if (lines().peek(ends_molecule)) lines().next();
    if (pass == Pass::kSkip) return Particles();
    return particles_of(blame(start, [&] { return decoder_.decode_atoms(molecule + "M  END\n"); }));
  }

  /// Three lines, which may be blank, come before the counts. Nothing at the end of the file.
  std::optional<std::string> pass_titles() {
    bool has_begun = false;
    for (int i = 0; i < 3; ++i) has_begun = has_content(lines().next().value_or("")) || has_begun;
    if (!has_begun && !lines().peek(has_content)) return std::nullopt;
    return std::string(next_content("the counts of atoms and bonds"));
  }

  Particles particles_of(const DecodedFrame& frame) {
    Particles particles = blame(name(), [&] { return frame.particles(options()); });
    LabelList elements;
    // R and * stand for a group.
    for (std::string_view names = frame.names; !names.empty();)
      elements.add(element_symbol(take_word(names)).value_or("X"));
    particles.topology.types = std::move(elements).take();
    interpret_labels(particles, LabelHint::kSymbols, name(), reading());
    particles.unit = LengthUnit::kAngstrom;
    offer_words(particles, "name", options(), frame.names);
    if (options().wants_bonds) set_bonds(particles.topology, frame.bonds, BondList::kAll);
    if (frame.positions.size() > 3 &&
        std::ranges::all_of(frame.positions, [](const Vec3d& p) { return p.z == 0; })) {
      reading().notes.add(name(), "every z is 0, so this may be a drawing, and not a 3D structure");
    }
    return particles;
  }

  ChemfilesDecoder decoder_{"SDF"};
};

Evidence probe_sdf(const Head& head) {
  for (std::size_t i = 0; i < 4; ++i) {
    const std::string_view line = trim(head.line(i));
    if (line.size() > 30 && (line.ends_with(" V2000") || line.ends_with(" V3000")))
      return Evidence::kSignature;
  }
  return Evidence::kNone;
}

}  // namespace

Format sdf_format() {
  return {
      "sdf", {".sdf", ".sd", ".mol"}, probe_sdf, open_with<SdfReader>, /*has_fixed_columns=*/true};
}

}  // namespace spherelab
