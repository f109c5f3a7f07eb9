#pragma once

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>

#include "scenes/model/read_options.h"
#include "scenes/model/vec3d.h"

// Made-up data in each format, as programs write it, for tests and for the readers' benchmark.

namespace spherelab::test {

/// Those that the tests can write.
enum class FileFormat { kXyz, kLammps, kGro, kPdb, kMmcif, kCsv, kNpy };
inline constexpr Names<FileFormat, 7> kFormatNames{
    "format", {"xyz", "lammps", "gro", "pdb", "mmcif", "csv", "npy"}};

struct MadeUpAtom {
  Vec3d position;  ///< In Å, to two decimals, which every format can hold.
  std::string_view element, name, residue;
};

/// The same for the same arguments, on every machine.
MadeUpAtom made_up_atom(std::uint64_t seed, std::size_t frame, std::size_t index);

struct MadeUpFile {
  FileFormat format;
  std::size_t atoms;
  std::size_t frames = 1;  ///< A table has only one.
  std::uint64_t seed = 0;

  void write(std::ostream& out) const;
  std::string bytes() const;

  /// With the usual extension.
  std::string name() const;
};

/// The start of a .npy file, up to its data.
std::string npy_start(std::string_view type, std::string_view shape, bool is_fortran_order = false,
                      int version = 1);

}  // namespace spherelab::test
