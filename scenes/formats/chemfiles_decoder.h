#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenes/particles/particles.h"
#include "scenes/particles/reading.h"
#include "support/process/isolated_worker.h"

namespace spherelab {

/// A frame as chemfiles gives it. Each list has an entry for every atom, or is empty.
struct DecodedFrame {
  std::vector<Vec3d> positions, velocities;
  std::array<Vec3d, 3> edges;

  // Only from `decode_atoms`. Each word is ended by a 0.
  std::string names, types, residues, segments;
  std::vector<double> resids, charges, masses;
  std::vector<Bond> bonds;

  /// The positions, the cell and the velocities.
  Particles particles(const ReadOptions& options) const;
};

/// Has chemfiles decode frames, each cut out as a small file of its own. So every format streams,
/// seeks, unpacks and breaks off as the others do.
///
/// chemfiles trusts what it reads, and prints its warnings, so it runs in another process.
class ChemfilesDecoder {
 public:
  /// `format` is chemfiles' name for it.
  explicit ChemfilesDecoder(const char* format);

  /// These throw an InputError if `file` is broken, and Unavailable if there is no chemfiles.
  /// `earlier` frames in the file are passed over.
  DecodedFrame decode_positions(std::string_view file, std::uint8_t earlier = 0);
  DecodedFrame decode_atoms(std::string_view file);

 private:
  DecodedFrame decode(std::string_view file, std::uint8_t earlier, bool with_atoms);

  const char* format_;
  IsolatedWorker worker_;
};

/// Makes types and water of the atoms' names and residues, and offers those as columns. `elements`
/// is as the frame's words are, and may be empty or nonsense for some atoms.
void name_atoms(Particles& particles, const DecodedFrame& frame, std::string_view elements,
                std::string_view file, Reading& reading);

/// Removes the first from words that are each ended by a 0.
inline std::string_view take_word(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find('\0'));
  words.remove_prefix(std::min(word.size() + 1, words.size()));
  return word;
}

}  // namespace spherelab
