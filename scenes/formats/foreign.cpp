#include "scenes/formats/foreign.h"

#include <algorithm>
#include <array>

#include "scenes/formats/format.h"
#include "support/input_error.h"
#include "support/text/cell_numbers.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

using namespace std::string_view_literals;

struct Foreign {
  std::string_view what;
  std::string_view way_out;
  std::string_view extension;
  std::string_view magic = {};
  std::size_t magic_offset = 0;
};

constexpr std::string_view kAmbpdb = "make a PDB file of it with `ambpdb -p FILE -c RESTART`";
constexpr std::string_view kSaveAsCsv = "save it as CSV";
constexpr std::string_view kBinary2txt = "convert it with LAMMPS's binary2txt";
constexpr std::string_view kWriteDump =
    "have LAMMPS read it and `write_dump all custom FILE id type x y z`";

/// The first that fits is named, so an extension comes before the container that it is built on.
constexpr auto kForeignFormats = std::to_array<Foreign>({
    {"a GROMACS run input", "convert it to gro with `gmx editconf`", ".tpr"},
    {"an AMBER topology", kAmbpdb, ".prmtop", "%VERSION  VERSION_STAMP"},
    {"an AMBER topology", kAmbpdb, ".parm7"},
    {"a binary LAMMPS dump", kBinary2txt, ".lammpsbin", "DUMPATOM", 8},
    {"a binary LAMMPS dump", kBinary2txt, ".bin", "DUMPCUSTOM", 8},
    {"a LAMMPS restart file", kWriteDump, ".restart", "LammpS RestartT"},
    {"an ASE trajectory", "convert it to XYZ with `ase convert`", {}, "- of Ulm"},
    {"a BinaryCIF file", "fetch the entry as mmCIF", ".bcif"},
    {"a PQR file", "--format pdb reads its atoms, without their radii, if its columns line up",
     ".pqr"},
    {"an HDF5 file", "save the positions with numpy.save", ".h5", "\x89HDF"},
    {"a VTK file", "save the points as CSV from ParaView", ".vtk", "# vtk DataFile"},
    {"a NumPy archive", "save one array with numpy.save", ".npz"},
    {"a spreadsheet", kSaveAsCsv, ".xlsx"},
    {"a spreadsheet", kSaveAsCsv, ".ods"},
    {"a spreadsheet", kSaveAsCsv, ".xls", "\xd0\xcf\x11\xe0"},
    {"a Parquet table", kSaveAsCsv, ".parquet", "PAR1\x15"},
    {"a zip archive", "unpack it, or pack it with gzip", ".zip", "PK\x03\x04"},
    {"a tar archive", "unpack it", ".tar", "ustar\0"sv, 257},
    {"a tar archive", "unpack it", ".tar", "ustar  \0"sv, 257},
    {"compressed twice", "unpack it once", {}, "\x1f\x8b\x08"},
    {"a picture", "if the command is to write it, name it with -o", {}, "\x89PNG"},
});

bool has_magic(std::string_view head, const Foreign& format) {
  return !format.magic.empty() && head.size() > format.magic_offset &&
         head.substr(format.magic_offset).starts_with(format.magic);
}

/// Its atoms are numbered, and end in their type and their bonds. A box may come first.
bool is_tinker(std::string_view head) {
  const auto title = words_of(take_line(head));
  if (title.empty() || !is_count(title[0])) return false;
  auto atom = words_of(take_line(head));
  if (atom.size() == 6 && std::ranges::all_of(atom, CellNumbers::is_number))
    atom = words_of(take_line(head));
  return atom.size() >= 6 && atom[0] == "1" && !to_number(atom[1]) && is_count(atom[5]) &&
         std::all_of(&atom[2], &atom[5], [](const std::string& word) {
           return word.find('.') != std::string::npos && to_number(word);
         });
}

/// A frame is its count, time and box, and then 14 numbers for each particle.
bool is_mercury(std::string_view head) {
  const auto header = words_of(take_line(head));
  const auto row = words_of(take_line(head));
  return header.size() == 8 && row.size() == 14 && is_count(header[0]) &&
         std::ranges::all_of(header, CellNumbers::is_number) &&
         std::ranges::all_of(row, CellNumbers::is_number);
}

[[noreturn]] void refuse_format(std::string_view file, const Foreign& format) {
  throw InputError("{} is {}, which spherelab does not read; {}", file, format.what,
                   format.way_out);
}

}  // namespace

void refuse_foreign_format(std::string_view file, std::string_view head,
                           std::string_view extension) {
  if (head.starts_with("ITEM:")) return;  // Dumps go by any name.
  if (head.starts_with("\x89HDF") && (extension == ".nc" || extension == ".ncdf"))
    refuse_format(file, {"NetCDF 4", "convert it with `nccopy -k nc6`", {}});
  for (const Foreign& format : kForeignFormats) {
    if (has_magic(head, format) || (!extension.empty() && extension == format.extension)) {
      refuse_format(file, format);
    }
  }
  if (is_tinker(head))
    refuse_format(file, {"a Tinker file", "convert it with `obabel -itxyz FILE -O out.xyz`", {}});
  if (is_mercury(head)) {
    refuse_format(
        file,
        {"a MercuryDPM data file",
         R"(convert it with `awk 'NF == 8 {print $1; print "Properties=pos:R:3:radius:R:1"} NF > 8 {print $1, $2, $3, $7}' FILE > out.xyz`)",
         {}});
  }
}

}  // namespace spherelab
