#include "scenes/particles/atom_kinds.h"

#include <algorithm>
#include <functional>
#include <initializer_list>

#include "scenes/particles/elements.h"
#include "scenes/particles/label_list.h"
#include "scenes/particles/light_atoms.h"
#include "support/text/lines.h"

namespace spherelab {
namespace {

using Symbol = std::optional<std::string_view>;

bool is_among(std::string_view word, std::initializer_list<std::string_view> lower_case_words) {
  return std::ranges::find(lower_case_words, lower_case(word)) != lower_case_words.end();
}

/// Names that the Martini force field gives to beads of proteins, lipids and water.
bool is_martini_bead(const AtomKind& atom) {
  return is_among(atom.name, {"bb", "bb1", "bb2", "bb3", "sc1", "sc2", "sc3", "sc4", "nc3", "po4",
                              "gl1", "gl2", "roh"}) ||
         (is_among(atom.name, {"w", "wf", "sw", "tw"}) && is_water_residue(atom.residue));
}

/// "HG" of "1HG2", and "Na" of "Na+".
std::string_view letters_of(std::string_view name) {
  const auto* const start = std::ranges::find_if(name, is_letter);
  return {start, std::find_if_not(start, name.end(), is_letter)};
}

/// An ion is a residue of its own, named as it is.
Symbol element_of_ion(const AtomKind& atom) {
  const std::string name = lower_case(letters_of(atom.name));
  if (!is_among(letters_of(atom.residue), {name, "ion"})) return std::nullopt;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kCharmmIons{
      {{"sod", "Na"},
       {"pot", "K"},
       {"cla", "Cl"},
       {"cal", "Ca"},
       {"ces", "Cs"},
       {"lit", "Li"},
       {"rub", "Rb"},
       {"bar", "Ba"}}};
  for (const auto& [ion, symbol] : kCharmmIons) {
    if (name == ion) return symbol;
  }
  return element_symbol(name);
}

/// Whether a name stands where PDB puts a two-letter element. Long names have no choice, and
/// hydrogens' are set to the left even by programs that indent the rest.
bool is_set_left(const AtomKind& atom) {
  return !atom.name_is_indented && atom.name.size() < 4 && !atom.name.empty() &&
         is_letter(atom.name.front()) && atom.name.front() != 'H';
}

/// GROMACS indents every name, and other programs set even N and CB to the left.
bool indents_tell_elements(const std::vector<AtomKind>& kinds) {
  const auto breaks_the_rule = [](const AtomKind& atom) {
    const std::string_view letters = letters_of(atom.name);
    return is_set_left(atom) && !element_of_ion(atom) &&
           (letters.size() == 1 || !element_symbol(letters));
  };
  return std::ranges::any_of(kinds, std::mem_fn(&AtomKind::name_is_indented)) &&
         std::ranges::any_of(kinds, is_set_left) && std::ranges::none_of(kinds, breaks_the_rule);
}

/// In a molecule, CA, HG, NE and their like are a light element and its place.
bool names_two_letter_element(const AtomKind& atom, bool indents_tell) {
  const std::string_view letters = letters_of(atom.name);
  if (letters.size() != 2) return false;
  if (element_symbol(letters) == letters) return true;  // As in "Na".
  if (indents_tell && atom.name_is_indented) return false;
  if (indents_tell && is_set_left(atom)) return true;
  return !may_be_light(letters);
}

/// Deuterium takes the names of the hydrogens in an amino acid: D, DA, DB1, DG21 and so on.
bool names_deuterium(std::string_view letters) {
  return is_among(letters, {"d", "da", "db", "dg", "dd", "de", "dz", "dh", "dw"});
}

Symbol element_from_name(const AtomKind& atom, bool indents_tell) {
  if (const Symbol ion = element_of_ion(atom)) return ion;
  const std::string_view letters = letters_of(atom.name);
  const Symbol both = element_symbol(letters);
  if (both && !is_short_lived(*both) && names_two_letter_element(atom, indents_tell)) return both;
  const std::string_view first = letters.substr(0, 1);
  return names_deuterium(letters) ||
                 is_among(first, {"h", "c", "n", "o", "p", "s", "f", "b", "i", "k"})
             ? element_symbol(first)
             : std::nullopt;
}

struct Elements {
  std::vector<std::string> symbols;  ///< For each kind; empty for a virtual site.
  bool are_guessed = false;
  bool look_like_beads = false;
};

Elements elements_of(const std::vector<AtomKind>& kinds) {
  const bool indents_tell = indents_tell_elements(kinds);
  Elements elements;
  std::size_t beads = 0, hydrogens = 0, unknown = 0;
  for (const AtomKind& atom : kinds) {
    Symbol symbol = element_symbol(atom.element);
    if (!symbol) {
      symbol = element_from_name(atom, indents_tell);
      elements.are_guessed = true;
      beads += is_martini_bead(atom) ? 1U : 0U;
    }
    hydrogens += symbol == "H" ? 1U : 0U;
    unknown += symbol ? 0U : 1U;
    elements.symbols.emplace_back(symbol.value_or(""));
  }
  // Some programs give beads an element, but a ligand may have an atom or two of such a name.
  const auto all_beads = static_cast<std::size_t>(std::ranges::count_if(kinds, is_martini_bead));
  if (4 * all_beads > kinds.size()) beads = all_beads;
  elements.look_like_beads = beads > hydrogens || 2 * unknown > kinds.size();
  return elements;
}

std::vector<bool> water_among(const std::vector<AtomKind>& kinds, const Labels& labels) {
  std::vector<char> kind_is_water(kinds.size());
  std::transform(kinds.begin(), kinds.end(), kind_is_water.begin(),
                 [](const AtomKind& atom) { return is_water_residue(atom.residue); });
  std::vector<bool> is_water(labels.indices.size());
  for (std::size_t i = 0; i < is_water.size(); ++i) {
    if (kind_is_water[labels.indices[i]] != 0) is_water[i] = true;
  }
  return is_water;
}

void settle_atom_labels(const Elements& elements, std::string_view file, Reading& reading) {
  reading.settle_labels(elements.look_like_beads ? LabelKind::kTypes : LabelKind::kElements);
  if (elements.look_like_beads) {
    reading.notes.add(file,
                      "took the atoms as coarse-grained beads, with their names as types; --labels "
                      "elements guesses elements from the names");
  } else if (elements.are_guessed) {
    reading.notes.add(file,
                      "guessed elements from the atoms' names; --labels types keeps the names");
  }
}

}  // namespace

bool is_water_residue(std::string_view residue) {
  return is_among(residue,
                  {"hoh",  "dod",   "h2o",   "d2o",   "wat", "sol", "oh2", "tip", "tip3", "tip4",
                   "tip5", "tip3p", "tip4p", "tip5p", "tp3", "t3p", "t4p", "t5p", "spc",  "spce",
                   "opc",  "swm4",  "water", "w",     "wf",  "pw",  "sw",  "tw"});
}

void interpret_atoms(Particles& particles, KindOfLabel kind_of, std::string_view file,
                     Reading& reading) {
  if (particles.spheres.empty()) return;
  std::vector<AtomKind> kinds(particles.topology.types.names.size());
  std::transform(particles.topology.types.names.begin(), particles.topology.types.names.end(),
                 kinds.begin(), kind_of);
  particles.topology.is_water = water_among(kinds, particles.topology.types);

  Elements elements = elements_of(kinds);
  correct_by_bonds(elements.symbols, particles, reading, [&](std::size_t kind) {
    return !element_symbol(kinds[kind].element) && !element_of_ion(kinds[kind]);
  });
  if (reading.labels() == LabelKind::kAuto) settle_atom_labels(elements, file, reading);
  particles.topology.types_are_elements = reading.labels() == LabelKind::kElements;
  std::vector<std::string> names = std::move(elements.symbols);
  if (!particles.topology.types_are_elements) {
    for (std::size_t i = 0; i < kinds.size(); ++i) names[i] = kinds[i].name;
  }
  particles.topology.types = renamed(std::move(particles.topology.types), names);
}

}  // namespace spherelab
