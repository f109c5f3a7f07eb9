#include "scenes/formats/open_frames.h"

#include <algorithm>

#include "scenes/formats/csv.h"
#include "scenes/formats/csv_header.h"
#include "scenes/formats/foreign.h"
#include "scenes/formats/gro.h"
#include "scenes/formats/lammps.h"
#include "scenes/formats/mmcif.h"
#include "scenes/formats/npy.h"
#include "scenes/formats/npy_header.h"
#include "scenes/formats/pdb.h"
#include "scenes/formats/xyz.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

/// In lower case, and from before any ".gz".
std::string extension_of(const std::filesystem::path& path) {
  const std::filesystem::path name = lower_case(path.filename().native());
  return (name.extension() == ".gz" ? name.stem() : name).extension();
}

std::optional<Format> format_by_extension(std::string_view extension) {
  constexpr auto kExtensions =
      std::to_array<std::pair<std::string_view, Format>>({{".xyz", Format::kXyz},
                                                          {".extxyz", Format::kXyz},
                                                          {".lammpstrj", Format::kLammps},
                                                          {".dump", Format::kLammps},
                                                          {".gro", Format::kGro},
                                                          {".pdb", Format::kPdb},
                                                          {".ent", Format::kPdb},
                                                          {".cif", Format::kMmcif},
                                                          {".mmcif", Format::kMmcif},
                                                          {".csv", Format::kCsv},
                                                          {".tsv", Format::kCsv},
                                                          {".npy", Format::kNpy}});
  for (const auto& [known, format] : kExtensions) {
    if (extension == known) return format;
  }
  return std::nullopt;
}

bool is_count(std::string_view line) {
  line = trim(line.substr(0, line.find('#')));
  return !line.empty() && line.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_gro_atom(std::string_view line) {
  const std::size_t point = line.find('.');
  return line.size() >= 44 && point > 20 && point < 28 && is_count(line.substr(0, 5)) &&
         to_number(field(line, 20, 8));
}

bool is_pdb_record(std::string_view line) {
  constexpr std::array<std::string_view, 7> kRecords{"HEADER  ", "REMARK ",  "CRYST1 ", "ATOM  ",
                                                     "HETATM",   "MODEL   ", "COMPND  "};
  return std::any_of(kRecords.begin(), kRecords.end(),
                     [&](std::string_view record) { return line.starts_with(record); });
}

/// `head` is the file's first lines, without blank ones and comments.
std::optional<Format> format_by_content(const std::vector<std::string_view>& head) {
  const auto line = [&](std::size_t i) { return i < head.size() ? head[i] : ""; };
  if (starts_in_any_case(trim(line(0)), "ITEM:")) return Format::kLammps;
  if (starts_in_any_case(trim(line(0)), "DATA_") &&
      (trim(line(1)).starts_with('_') || starts_in_any_case(trim(line(1)), "LOOP_")))
    return Format::kMmcif;
  if ((is_count(line(1)) && is_gro_atom(line(2))) || (is_count(line(0)) && is_gro_atom(line(1)))) {
    return Format::kGro;
  }
  if (is_count(line(0))) return Format::kXyz;
  if (std::any_of(head.begin(), head.end(), is_pdb_record)) return Format::kPdb;
  return std::nullopt;
}

std::vector<std::string_view> first_lines(std::string_view text, LineReader::LineTest is_wanted) {
  constexpr std::size_t kMostLines = 100;
  std::vector<std::string_view> lines;
  while (!text.empty() && lines.size() < kMostLines) {
    if (const std::string_view line = take_line(text); is_wanted(line)) lines.push_back(line);
  }
  return lines;
}

Format text_format(LineReader& lines, std::optional<Format> by_name) {
  const std::string_view text = lines.upcoming();
  const std::vector<std::string_view> head = first_lines(text, has_content);
  const std::optional<Format> by_content = format_by_content(head);
  // These two have a signature, which is surer than a name.
  if (by_content == Format::kLammps || by_content == Format::kMmcif) return *by_content;
  // Scanners and survey programs call a bare table of points .xyz.
  if (by_name == Format::kXyz && !head.empty() && looks_like_table(head[0])) return Format::kCsv;
  if (by_name) return *by_name;
  if (by_content) return *by_content;
  if (head.empty() || std::any_of(head.begin(), head.end(), looks_like_table)) return Format::kCsv;
  throw InputError("{}: unknown kind of file; if it is {}, say which with --format", lines.name(),
                   either_of(kFormatNames.words));
}

std::unique_ptr<FrameReader> open_text(Format format, LineReader lines, Reading& reading) {
  if (format == Format::kXyz) return open_xyz(std::move(lines), reading);
  if (format == Format::kLammps) return open_lammps(std::move(lines), reading);
  if (format == Format::kCsv) return open_csv(std::move(lines), reading);
  if (!reading.options().columns.empty()) {
    throw InputError("{}: the columns of {} are fixed, so --columns does not apply", lines.name(),
                     kFormatNames.of(format));
  }
  if (format == Format::kGro) return open_gro(std::move(lines), reading);
  if (format == Format::kPdb) return open_pdb(std::move(lines), reading);
  return open_mmcif(std::move(lines), reading);
}

}  // namespace

std::unique_ptr<FrameReader> open_frames(const std::filesystem::path& path, Reading& reading) {
  ByteStream bytes(path);
  const std::optional<Format> chosen = reading.options().format;
  const std::string extension = chosen ? "" : extension_of(path);
  // What is not even text deserves its name, whatever --format says.
  if (!chosen || bytes.head().find('\0') != std::string_view::npos) {
    refuse_foreign_format(bytes.name(), bytes.head(), extension);
  }

  const std::optional<Format> by_name = format_by_extension(extension);
  const bool is_npy = chosen ? chosen == Format::kNpy
                             : by_name == Format::kNpy || bytes.head().starts_with(kNpyMagic);
  if (is_npy) return open_npy(std::move(bytes), reading);

  LineReader lines(std::move(bytes));
  if (lines.upcoming().empty()) throw CutShort("{} is empty", lines.name());
  const Format format = chosen ? *chosen : text_format(lines, by_name);
  return open_text(format, std::move(lines), reading);
}

}  // namespace spherelab
