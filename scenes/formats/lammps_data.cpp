// The files of LAMMPS's read_data and write_data.

#include <fmt/format.h>

#include "scenes/formats/chemfiles_decoder.h"
#include "scenes/formats/format.h"
#include "scenes/formats/lammps_sections.h"
#include "scenes/formats/shapes.h"
#include "scenes/formats/text_frames.h"
#include "scenes/model/checked.h"
#include "scenes/particles/atomic_weights.h"
#include "scenes/particles/listed_bonds.h"
#include "scenes/particles/offer.h"
#include "scenes/particles/type_labels.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

class LammpsDataReader final : public TextFrames {
 public:
  using TextFrames::TextFrames;

 private:
  std::optional<Particles> read_frame(Pass pass) override {
    if (!is_first_frame()) return std::nullopt;
    LammpsSections sections = read_lammps_sections(lines(), reading());
    if (pass == Pass::kSkip) return Particles();
    DecodedFrame frame;
    Particles particles = blame(name(), [&] {
      frame = ChemfilesDecoder("LAMMPS Data").decode_atoms(sections.atoms);
      Particles decoded = frame.particles(options());
      for (std::size_t i = 0; i < sections.diameters.size(); ++i) {
        const double diameter = sections.diameters[i];
        decoded.spheres.at(i).radius = diameter == 0 ? 0 : checked_radius(diameter / 2);
      }
      return decoded;
    });
    particles.cell = sections.cell;
    particles.has_radii = !sections.diameters.empty();
    if (particles.has_radii) size_points(particles, name(), reading());
    LabelList types;
    types.add_each(frame.types);
    particles.topology.types = std::move(types).take();
    offer_columns(particles, frame, sections);
    if (options().labels == LabelKind::kAuto)
      suggest_elements(particles.topology.types, sections.masses);
    interpret_labels(particles, LabelHint::kTypes, name(), reading());
    if (options().wants_bonds)
      set_bonds(particles.topology, std::move(sections.bonds), BondList::kAll);
    return particles;
  }

  void offer_columns(Particles& particles, const DecodedFrame& frame, LammpsSections& sections) {
    const auto varies_from_0 = [](const std::vector<double>& numbers) {
      return std::ranges::any_of(numbers, [](double number) { return number != 0; });
    };
    offer_numbers(particles, "id", options(), [&] { return sections.ids; });
    // Under a dump's names, and under a molecule's.
    for (const char* title : {"mol", "resid"}) {
      if (varies_from_0(frame.resids))
        offer_numbers(particles, title, options(), [&] { return frame.resids; });
    }
    for (const char* title : {"q", "charge"}) {
      if (sections.style == "full" || sections.style == "charge")
        offer_numbers(particles, title, options(), [&] { return frame.charges; });
    }
    const Labels& types = particles.topology.types;
    if (!sections.masses.empty()) {
      offer_numbers(particles, "mass", options(), [&] {
        std::vector<double> masses;
        for (const std::uint32_t type : types.indices) {
          const auto found = sections.masses.find(types.names[type]);
          masses.push_back(found != sections.masses.end() ? found->second : NAN);
        }
        return masses;
      });
    }
    if (sections.labels.empty()) return;
    std::string labels;
    for (const std::uint32_t type : types.indices)
      labels.append(sections.labels[types.names[type]]).push_back('\0');
    offer_words(particles, "typelabel", options(), labels);
  }

  /// Only if every mass is an element's, and they are not all 1, as in reduced units.
  void suggest_elements(const Labels& types, const std::map<std::string, double>& masses) {
    constexpr double kTolerance = 0.03;
    if (std::ranges::all_of(masses, [](const auto& entry) { return entry.second == 1; })) return;
    std::map<double, std::string> pairs;
    for (const std::string& type : types.names) {
      const auto element = element_of_mass(masses.contains(type) ? masses.at(type) : 0, kTolerance);
      if (!element) return;
      pairs[parse_number("the type", type)] = fmt::format("{}={}", type, *element);
    }
    std::string flag;
    for (const auto& [type, pair] : pairs) flag += (flag.empty() ? "" : ",") + pair;
    reading().notes.add(name(), "by their masses, the types are the elements of --types " + flag);
  }
};

Evidence probe_lammps_data(const Head& head) {
  const auto has_count_of = [&](const std::vector<std::string>& what) {
    return std::ranges::any_of(head.lines, [&](std::string_view line) {
      if (line.find("atom") == std::string_view::npos) return false;
      const std::vector<std::string> words = words_of(line.substr(0, line.find('#')));
      return !words.empty() && is_count(words[0]) &&
             std::equal(words.begin() + 1, words.end(), what.begin(), what.end());
    });
  };
  return has_count_of({"atoms"}) && has_count_of({"atom", "types"}) ? Evidence::kSignature
                                                                    : Evidence::kNone;
}

}  // namespace

/// Tables and other programs' files are called .data too, so only the content tells.
Format lammps_data_format() {
  return {.name = "lammps-data",
          .extensions = {},
          .probe = probe_lammps_data,
          .open_text = open_with<LammpsDataReader>,
          .has_fixed_columns = true,
          .has_any_unit = true};
}

}  // namespace spherelab
