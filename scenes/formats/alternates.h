#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace spherelab {

/// Keeps the first of the locations that a crystal structure gives for an atom. Where the
/// alternatives are different residues, it keeps the first residue.
class Alternates {
 public:
  /// Call one of these for every atom in turn. `site` is the chain and the residue's number.
  void pass_plain_atom(std::string_view site) {
    if (!names_.empty() && site != site_) *this = {};
  }

  bool is_first(std::string_view site, std::string_view residue, std::string_view name) {
    constexpr std::size_t kMostAtomsInResidue = 1000;
    if (names_.empty() || site != site_ || names_.size() == kMostAtomsInResidue) {
      site_ = site;
      residue_ = residue;
      names_.clear();
    }
    if (residue != residue_ || std::find(names_.begin(), names_.end(), name) != names_.end()) {
      return false;
    }
    names_.emplace_back(name);
    return true;
  }

  bool operator==(const Alternates&) const = default;

 private:
  std::string site_, residue_;
  std::vector<std::string> names_;
};

inline constexpr std::string_view kAlternatesNote =
    "kept only the first of each atom's alternate locations";

}  // namespace spherelab
