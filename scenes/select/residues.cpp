#include "scenes/select/residues.h"

#include <cmath>
#include <gemmi/resinfo.hpp>

#include "scenes/particles/elements.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

bool is_listed(std::string_view name, std::string_view list) {
  return has_word(split(list, ' '), name);
}

bool is_amino_acid(const std::string& name) {
  // Force fields name each state of protonation, and the caps of a chain.
  constexpr std::string_view kVariants =
      "HID HIE HIP HSD HSE HSP HISA HISB HISD HISE HISH HIS1 HIS2 CYX CYM CYS1 CYS2 CYSH ASH ASPH "
      "ASPP GLH GLUH GLUP LYN LSN LYSH ARGN ACE NME NMA NHE NH2";
  return gemmi::find_tabulated_residue(name).is_amino_acid() || is_listed(name, kVariants);
}

bool is_nucleotide(std::string name) {
  if (is_listed(name, "ADE CYT GUA THY URA T RA RC RG RU")) return true;
  if (gemmi::find_tabulated_residue(name).is_nucleic_acid()) return true;
  if (name.size() < 2 || !(name.ends_with('3') || name.ends_with('5'))) return false;
  name.pop_back();  // The end of a strand.
  return is_listed(name, "A C G U DA DC DG DT RA RC RG RU");
}

bool is_ion(std::string_view name) {
  if (is_listed(name, "ION SOD POT CLA CAL CES LIT RUB BAR IOD")) return true;
  const auto symbol = element_symbol(name.substr(0, name.find_last_not_of("+-123") + 1));
  return symbol && !is_short_lived(*symbol);
}

}  // namespace

ResidueKind kind_of_residue(const std::string& name) {
  if (name.empty()) return ResidueKind::kNone;
  const bool may_be_terminal = name.size() == 4 && (name[0] == 'N' || name[0] == 'C');
  if (is_amino_acid(name) || (may_be_terminal && is_amino_acid(name.substr(1))))
    return ResidueKind::kProtein;
  if (is_nucleotide(name)) return ResidueKind::kNucleic;
  return is_ion(name) ? ResidueKind::kIon : ResidueKind::kLigand;
}

ResidueKind backbone_with_atom(const std::string& name) {
  if (is_listed(name, "N CA C O OXT OC1 OC2 OT1 OT2 H HN H1 H2 H3 HT1 HT2 HT3 HA HA1 HA2 HA3 BB"))
    return ResidueKind::kProtein;
  return is_listed(name,
                   "P OP1 OP2 O1P O2P O5' C5' C4' C3' O3' O5* C5* C4* C3* O3* BB1 BB2 BB3 "
                   "H3' H4' H5' H5'' H5'1 H5'2 HO3' HO5' H3T H5T")
             ? ResidueKind::kNucleic
             : ResidueKind::kNone;
}

bool agree_in(const Property* column, std::size_t a, std::size_t b) {
  if (column == nullptr) return true;
  if (column->numbers.empty()) return column->labels.indices[a] == column->labels.indices[b];
  return !std::islessgreater(column->numbers[a], column->numbers[b]);
}

}  // namespace spherelab
