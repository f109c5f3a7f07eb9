#include "scenes/formats/mmcif_bonds.h"

#include <fmt/format.h>

#include "support/text/lines.h"

namespace spherelab {
namespace {

/// Tells atoms apart. Only the authors number waters and ligands, and some programs give only
/// labels.
class AtomKeys {
 public:
  AtomKeys(const CifBlock& block, const std::string& prefix, const std::string& insertion,
           const std::string& scheme)
      : columns_{&column_in(block, prefix + scheme + "_asym_id"),
                 &column_in(block, prefix + scheme + "_seq_id"), &column_in(block, insertion),
                 &column_in(block, prefix + "label_atom_id")} {}

  std::string operator[](std::size_t row) const {
    std::string key;
    for (const CifColumn* column : columns_) key.append((*column)[row]).push_back('\n');
    return key;
  }

 private:
  std::array<const CifColumn*, 4> columns_;
};

}  // namespace

std::vector<Bond> mmcif_bonds(const CifBlock& block, std::span<const std::uint32_t> rows) {
  const auto links = [&](const char* tag) -> const CifColumn& {
    return column_in(block, std::string("_struct_conn.") + tag);
  };
  const std::string scheme = links("ptnr1_auth_seq_id").size() > 0 ? "auth" : "label";
  const AtomKeys atoms(block, "_atom_site.", "_atom_site.pdbx_pdb_ins_code", scheme);
  const AtomKeys first(block, "_struct_conn.ptnr1_", "_struct_conn.pdbx_ptnr1_pdb_ins_code",
                       scheme);
  const AtomKeys second(block, "_struct_conn.ptnr2_", "_struct_conn.pdbx_ptnr2_pdb_ins_code",
                        scheme);

  std::vector<std::array<std::string, 2>> pairs;
  std::map<std::string, std::optional<std::uint32_t>> indices;
  const CifColumn& kinds = links("conn_type_id");
  for (std::size_t row = 0; row < kinds.size(); ++row) {
    const auto is = [&](std::string_view kind) { return starts_in_any_case(kinds[row], kind); };
    if (!is("COVALE") && !is("DISULF") && !is("METALC")) continue;
    if (links("ptnr1_symmetry")[row] != links("ptnr2_symmetry")[row]) continue;
    pairs.push_back({first[row], second[row]});
    for (const std::string& key : pairs.back()) indices.try_emplace(key);
  }
  for (std::uint32_t i = 0; i < rows.size() && !pairs.empty(); ++i) {
    if (const auto found = indices.find(atoms[rows[i]]); found != indices.end()) found->second = i;
  }
  std::vector<Bond> bonds;
  for (const auto& [a, b] : pairs) {
    if (indices[a] && indices[b]) bonds.push_back({*indices[a], *indices[b]});
  }
  return bonds;
}

}  // namespace spherelab
