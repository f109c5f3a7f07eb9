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
    if (!kept_.empty() && site != site_) *this = {};
  }

  bool is_first(std::string_view site, std::string_view residue, std::string_view name,
                std::string_view location) {
    constexpr std::size_t kMostAtomsInResidue = 1000;
    if (kept_.empty() || site != site_ || kept_.size() == kMostAtomsInResidue) {
      site_ = site;
      residue_ = residue;
      kept_.clear();
    }
    // A ligand may give several of its atoms one name.
    const auto is_elsewhere = [&](const Kept& atom) {
      return atom.name == name && atom.location != location;
    };
    if (residue != residue_ || std::ranges::any_of(kept_, is_elsewhere)) return false;
    kept_.push_back({std::string(name), std::string(location)});
    return true;
  }

  bool operator==(const Alternates&) const = default;

 private:
  struct Kept {
    std::string name, location;

    bool operator==(const Kept&) const = default;
  };

  std::string site_, residue_;
  std::vector<Kept> kept_;
};

inline constexpr std::string_view kAlternatesNote =
    "kept only the first of each atom's alternate locations";

}  // namespace spherelab
