#include "scenes/formats/format.h"

#include "scenes/formats/foreign.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

std::vector<std::string_view> first_lines(std::string_view text, LineReader::LineTest is_wanted) {
  constexpr std::size_t kMostLines = 100;
  std::vector<std::string_view> lines;
  while (!text.empty() && lines.size() < kMostLines) {
    if (const std::string_view line = take_line(text); is_wanted(line)) lines.push_back(line);
  }
  return lines;
}

const Format& text_format(LineReader& lines, const Format* by_name) {
  const Head head{first_lines(lines.upcoming(), has_content),
                  by_name != nullptr ? by_name->name : ""};
  const Format* best = by_name;
  Evidence surest = by_name != nullptr ? Evidence::kExtension : Evidence::kNone;
  for (const Format& format : all_formats()) {
    const Evidence evidence = format.probe != nullptr ? format.probe(head) : Evidence::kNone;
    if (evidence > surest) std::tie(best, surest) = std::pair(&format, evidence);
  }
  if (best != nullptr) return *best;
  throw InputError("{}: unknown kind of file; if it is {}, say which with --format", lines.name(),
                   either_of(names_of(all_formats())));
}

void refuse_idle_options(const Format& format, const ReadOptions& options, std::string_view file) {
  const auto refuse = [&](std::string_view what, std::string_view flag) {
    throw InputError("{}: the {} of {} are fixed, so {} does not apply", file, what, format.name,
                     flag);
  };
  if (format.has_fixed_columns && !options.columns.empty()) refuse("columns", "--columns");
  if (format.has_fixed_columns && !format.has_any_unit && options.unit != LengthUnit::kAuto)
    refuse("units", "--unit");
  if ((format.has_fixed_columns || format.open_binary != nullptr) &&
      options.decimal_mark != DecimalMark::kAuto)
    refuse("numbers", "--decimal");
}

}  // namespace

std::string extension_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(without_compression(path).extension().native());
  return extension.starts_with(".pdb") && is_count(extension.substr(4)) ? ".pdb1" : extension;
}

bool is_count(std::string_view line) {
  line = trim(line.substr(0, line.find('#')));
  return !line.empty() && line.find_first_not_of("0123456789") == std::string_view::npos;
}

const std::vector<Format>& all_formats() {
#define SPHERELAB_LIST_FORMAT(name) name##_format(),
  static const std::vector<Format> kFormats{SPHERELAB_FORMATS(SPHERELAB_LIST_FORMAT)};
  return kFormats;
}

std::unique_ptr<FrameReader> open_frames(const std::filesystem::path& path, Reading& reading) {
  ByteStream bytes(path);
  const ReadOptions& options = reading.options();
  const bool is_chosen = !options.format.empty();
  const std::string extension = is_chosen ? "" : extension_of(path);
  // What is not even text deserves its name, whatever --format says.
  if (!is_chosen || bytes.head().find('\0') != std::string_view::npos) {
    refuse_foreign_format(bytes.name(), bytes.head(), extension);
  }
  const Format* format = is_chosen ? &named("format", options.format, all_formats()) : nullptr;
  for (const Format& other : all_formats()) {
    const auto begins_it = [&](std::string_view magic) { return bytes.head().starts_with(magic); };
    const bool has_magic = !is_chosen && std::ranges::any_of(other.magics, begins_it);
    if (has_magic || (format == nullptr && has_word(other.extensions, extension))) format = &other;
  }
  if (format != nullptr && format->open_binary != nullptr) {
    refuse_idle_options(*format, options, bytes.name());
    return format->open_binary(std::move(bytes), reading);
  }

  LineReader lines(std::move(bytes));
  if (lines.upcoming().empty()) throw CutShort("{} is empty", lines.name());
  if (!is_chosen) format = &text_format(lines, format);
  refuse_idle_options(*format, options, lines.name());
  return format->open_text(std::move(lines), reading);
}

}  // namespace spherelab
