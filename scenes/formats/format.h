#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "scenes/formats/frame_reader.h"

namespace spherelab {

/// How a text file begins.
struct Head {
  std::vector<std::string_view> lines;  ///< Without blank ones and comments.
  std::string_view named_as;            ///< The format that its extension stands for, if any.

  std::string_view line(std::size_t i) const { return i < lines.size() ? lines[i] : ""; }
};

/// How sure a sign of a format is. The format with the surest reads the file.
enum class Evidence { kNone, kLastResort, kSomeLine, kFirstLine, kLayout, kExtension, kSignature };

/// What a format has: where the particles are, or what they are.
enum class Holds { kBoth, kPositions, kTopology };

struct Format {
  std::string_view name;                     ///< For --format.
  std::vector<std::string_view> extensions;  ///< In lower case, with the dot.

  // A text format has these,
  Evidence (*probe)(const Head& head) = nullptr;
  std::unique_ptr<FrameReader> (*open_text)(LineReader lines, Reading& reading) = nullptr;
  bool has_fixed_columns = false;  ///< Then --columns, --unit and --decimal are refused,
  bool has_any_unit = false;       ///< but for --unit if this is so.

  // and a binary one has these.
  std::vector<std::string_view> magics = {};
  std::unique_ptr<FrameReader> (*open_binary)(ByteStream bytes, Reading& reading) = nullptr;

  Holds holds = Holds::kBoth;
};

template <class Reader, class Source = LineReader>
std::unique_ptr<FrameReader> open_with(Source source, Reading& reading) {
  return std::make_unique<Reader>(std::move(source), reading);
}

/// In lower case, and from before any ".gz". Those of all numbered assemblies are ".pdb1".
std::string extension_of(const std::filesystem::path& path);

/// Whether a line holds only a whole number, and perhaps a comment.
bool is_count(std::string_view line);

// The table of formats. A file in this folder defines each NAME_format().
// clang-format off
#define SPHERELAB_FORMATS(FORMAT)                                                                \
  FORMAT(xyz) FORMAT(lammps) FORMAT(gro) FORMAT(pdb) FORMAT(pdb1) FORMAT(mmcif) FORMAT(csv)      \
  FORMAT(npy) FORMAT(xtc) FORMAT(trr) FORMAT(dcd) FORMAT(netcdf) FORMAT(gsd) FORMAT(psf)         \
  FORMAT(lammps_data) FORMAT(sdf) FORMAT(mol2)
// clang-format on

#define SPHERELAB_DECLARE_FORMAT(name) Format name##_format();
SPHERELAB_FORMATS(SPHERELAB_DECLARE_FORMAT)

const std::vector<Format>& all_formats();

/// A reader for the format that the options give, or else the file's name or content.
std::unique_ptr<FrameReader> open_frames(const std::filesystem::path& path, Reading& reading);

}  // namespace spherelab
