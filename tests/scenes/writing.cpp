#include "tests/scenes/writing.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <sstream>

namespace spherelab::test {
namespace {

/// SplitMix64's finish.
std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

std::string file_start(const MadeUpFile& file) {
  switch (file.format) {
    case FileFormat::kCsv:
      return "x,y,z,element\n";
    case FileFormat::kNpy:
      return npy_start(std::endian::native == std::endian::little ? "<f4" : ">f4",
                       fmt::format("({}, {}, 3)", file.frames, file.atoms));
    case FileFormat::kMmcif:
      return "data_test\nloop_\n_atom_site.group_PDB\n_atom_site.id\n_atom_site.type_symbol\n_atom_"
             "site.label_atom_id\n_atom_site.label_comp_id\n_atom_site.Cartn_x\n_atom_site.Cartn_"
             "y\n_atom_site.Cartn_z\n_atom_site.pdbx_PDB_model_num\n";
    default:
      return "";
  }
}

std::string frame_start(const MadeUpFile& file, std::size_t frame) {
  switch (file.format) {
    case FileFormat::kXyz:
      return fmt::format("{}\nframe {}\n", file.atoms, frame);
    case FileFormat::kLammps:
      return fmt::format(
          "ITEM: TIMESTEP\n{}\nITEM: NUMBER OF ATOMS\n{}\nITEM: BOX BOUNDS pp pp pp\n-200 "
          "455\n-200 455\n-200 455\nITEM: ATOMS id element x y z\n",
          frame, file.atoms);
    case FileFormat::kGro:
      return fmt::format("made up, t= {}\n{:5}\n", frame, file.atoms);
    case FileFormat::kPdb:
      return fmt::format("MODEL     {:4}\n", frame + 1);
    default:
      return "";
  }
}

std::string atom_row(const MadeUpFile& file, std::size_t frame, std::size_t index) {
  const auto [p, element, name, residue] = made_up_atom(file.seed, frame, index);
  const std::size_t id = index + 1;
  switch (file.format) {
    case FileFormat::kXyz:
      return fmt::format("{} {:.5f} {:.5f} {:.5f}\n", element, p.x, p.y, p.z);
    case FileFormat::kLammps:
      return fmt::format("{} {} {:.4f} {:.4f} {:.4f}\n", id, element, p.x, p.y, p.z);
    case FileFormat::kGro:
      return fmt::format("{:5}{:<5}{:>5}{:5}{:8.3f}{:8.3f}{:8.3f}\n", id / 8 % 100000, residue,
                         name, id % 100000, p.x / 10, p.y / 10, p.z / 10);
    case FileFormat::kPdb:
      return fmt::format(
          "ATOM  {:5}  {:<3} {:<3} A{:4}    {:8.3f}{:8.3f}{:8.3f}  1.00 20.00          {:>2}  \n",
          id % 100000, name, residue, id / 8 % 10000, p.x, p.y, p.z, element);
    case FileFormat::kMmcif:
      return fmt::format("ATOM {} {} {} {} {:.3f} {:.3f} {:.3f} {}\n", id, element, name, residue,
                         p.x, p.y, p.z, frame + 1);
    case FileFormat::kCsv:
      return fmt::format("{:.5f},{:.5f},{:.5f},{}\n", p.x, p.y, p.z, element);
    case FileFormat::kNpy:
      break;
  }
  const auto bytes = std::bit_cast<std::array<char, 12>>(narrow(p));
  return {bytes.begin(), bytes.end()};
}

std::string_view frame_end(FileFormat format) {
  if (format == FileFormat::kGro) return "  65.50000  65.50000  65.50000\n";
  return format == FileFormat::kPdb ? "ENDMDL\n" : "";
}

}  // namespace

MadeUpAtom made_up_atom(std::uint64_t seed, std::size_t frame, std::size_t index) {
  constexpr std::array<std::string_view, 8> kNames{"N", "CA", "C", "O", "HA", "HG1", "NE", "SG"};
  constexpr std::array<std::string_view, 4> kResidues{"ALA", "ARG", "CYS", "THR"};
  const std::uint64_t bits = scrambled(scrambled(seed << 32 | frame) + index + 1);
  const auto coordinate = [&](int shift) {
    return static_cast<double>(bits >> shift & 0xffff) / 100 - 200;
  };
  const std::string_view name = kNames[bits >> 48 & 7];
  return {{coordinate(0), coordinate(16), coordinate(32)},
          name.substr(0, 1),
          name,
          kResidues[index / 8 % 4]};
}

void MadeUpFile::write(std::ostream& out) const {
  out << file_start(*this);
  for (std::size_t frame = 0; frame < frames; ++frame) {
    out << frame_start(*this, frame);
    for (std::size_t index = 0; index < atoms; ++index) out << atom_row(*this, frame, index);
    out << frame_end(format);
  }
}

std::string MadeUpFile::bytes() const {
  std::ostringstream out;
  write(out);
  return std::move(out).str();
}

std::string MadeUpFile::name() const {
  return fmt::format("a.{}", format == FileFormat::kLammps ? "dump" : kFormatNames.of(format));
}

std::string npy_start(std::string_view type, std::string_view shape, bool is_fortran_order,
                      int version) {
  std::string dictionary = fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}",
                                       type, is_fortran_order ? "True" : "False", shape);
  std::string start = std::string("\x93NUMPY") + static_cast<char>(version) + '\0';
  start.resize(version == 1 ? 10 : 12);
  dictionary.resize(127 - start.size(), ' ');
  start[8] = static_cast<char>(dictionary.size() + 1);
  return start + dictionary + '\n';
}

}  // namespace spherelab::test
