#include "app/worker/listing_maker.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "backends/code/ptx.h"
#include "backends/compile/embedded.h"
#include "backends/compile/nvcc.h"
#include "backends/compile/source_text.h"
#include "backends/compile/user_code.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

std::string plain_path(const std::string& file) {
  std::error_code error;
  const fs::path near = fs::proximate(file, error);
  return error || near.native().starts_with("..") ? weakly_canonical(fs::path(file), error) : near;
}

std::string listed_name(const std::string& file, const std::vector<std::string>& users_files) {
  std::string path = plain_path(file);
  if (has_word(users_files, path)) return path;
  for (const EmbeddedFile& built_in : embedded_files()) {
    if (("/" + file).ends_with("/" + std::string(built_in.name))) return std::string(built_in.name);
  }
  return path;
}

std::vector<std::string> users_files(const UserCode& code) {
  std::vector<std::string> paths = files_of(code).paths;
  std::ranges::transform(paths, paths.begin(), plain_path);
  return paths;
}

/// Numbers the files as they are met.
class Sources {
 public:
  Sources(const UserCode& code, std::vector<SourceFile>& files)
      : users_(users_files(code)), files_(files) {
    for (const std::string& file : users_) {
      if (lower_case(file).ends_with(".cu")) number_of(file);
    }
  }

  std::uint32_t number_of(const std::string& spelling) {
    const auto [entry, is_new] = numbers_.try_emplace(spelling);
    if (!is_new) return entry->second;
    const std::string name = listed_name(spelling, users_);
    const auto found = std::ranges::find(files_, name, &SourceFile::name);
    entry->second = static_cast<std::uint32_t>(found - files_.begin());
    if (found == files_.end()) files_.push_back({name, source_text(name)});
    return entry->second;
  }

 private:
  std::vector<std::string> users_;
  std::vector<SourceFile>& files_;
  std::map<std::string, std::uint32_t> numbers_;
};

class AssemblyWriter {
 public:
  /// Compilers indent and align for a wider window than a quarter of this one.
  void add_row(std::string_view row, const std::vector<Place>& origin = {}) {
    constexpr std::size_t kLongestRow = 300;
    if (trim(row).empty()) return;
    std::string& text = assembly_.text;
    for (const char c : row.substr(0, kLongestRow)) {
      const bool is_blank = c == ' ' || c == '\t';
      if (!is_blank || !text.ends_with(' ')) text += is_blank ? ' ' : c;
    }
    text += row.size() > kLongestRow ? "...\n" : "\n";
    const auto [entry, is_new] = numbers_.try_emplace(origin, numbers_.size());
    if (is_new) assembly_.origins.push_back(origin);
    assembly_.origin_of_row.push_back(entry->second);
  }

  Assembly finish() {
    if (!assembly_.text.empty() && assembly_.origins.size() == 1)
      assembly_.note = "This code has no line information; nvrtc's has.";
    return std::move(assembly_);
  }

 private:
  Assembly assembly_;
  std::map<std::vector<Place>, std::uint32_t> numbers_{{{}, 0}};
};

std::vector<Place> origin_of(const PtxInstruction& instruction, const Ptx& ptx, Sources& sources) {
  std::vector<Place> origin;
  for (const PtxLocation* at = &ptx.location_of(instruction); at != nullptr;
       at = ptx.caller_of(*at)) {
    const SourceLine line = ptx.line_at(*at);
    if (line.line > 0) origin.push_back({sources.number_of(line.file), line.line});
  }
  return origin;
}

Assembly ptx_assembly(const Ptx& ptx, Sources& sources) {
  std::map<const char*, const PtxInstruction*> by_end;
  for (const PtxFunction& function : ptx.functions()) {
    for (const PtxInstruction& instruction : function.instructions)
      by_end[&instruction.text.back()] = &instruction;
  }
  AssemblyWriter writer;
  for (const std::string_view row : split(ptx.text(), '\n')) {
    const std::string_view word = trim(row).substr(0, trim(row).find_first_of(" \t"));
    if (word == ".section") break;  // The rest is for debuggers.
    if (word == ".loc" || word == ".file") continue;
    // A call takes several rows.
    const auto next = by_end.lower_bound(row.data());
    const bool is_code =
        next != by_end.end() && next->second->text.data() < row.data() + row.size();
    writer.add_row(row, is_code ? origin_of(*next->second, ptx, sources) : std::vector<Place>{});
  }
  return writer.finish();
}

/// A cubin of `aot` has every pipeline, and its PTX only the one that renders this picture.
bool is_other_pipeline(std::string_view function, const Ptx& ptx) {
  return function.starts_with("spherelab_render_") && !ptx.functions().empty() &&
         ptx.function(function) == nullptr;
}

/// From a comment such as: //## File "NAME", line N
std::optional<Place> place_in(std::string_view comment, Sources& sources) {
  constexpr std::string_view kBeforeName = "//## File \"";
  constexpr std::string_view kAfterName = "\", line ";
  if (!comment.starts_with(kBeforeName)) return std::nullopt;
  comment.remove_prefix(kBeforeName.size());
  const std::size_t end = comment.find(kAfterName);
  if (end == std::string_view::npos) return std::nullopt;
  int line = 0;
  std::from_chars(comment.data() + end + kAfterName.size(), comment.data() + comment.size(), line);
  return Place{sources.number_of(std::string(comment.substr(0, end))), line};
}

/// Each line of an origin has a comment, and its instructions follow those.
Assembly sass_assembly(std::string_view sass, const Ptx& ptx, Sources& sources) {
  AssemblyWriter writer;
  std::vector<Place> origin;
  bool is_whole = true;
  bool is_wanted = true;
  for (const std::string_view row : split(sass, '\n')) {
    const std::string_view bare = trim(row);
    const bool is_label = bare.ends_with(':') && !bare.starts_with(".text");
    if (is_label && !bare.starts_with(".L")) {
      origin.clear();
      if (!bare.starts_with('$'))
        is_wanted = !is_other_pipeline(bare.substr(0, bare.size() - 1), ptx);
    }
    if (!is_wanted) continue;
    if (const auto place = place_in(bare, sources)) {
      if (std::exchange(is_whole, false)) origin.clear();
      if (place->line > 0) origin.push_back(*place);
    } else if (bare.starts_with("/*")) {
      is_whole = true;
      writer.add_row(row, origin);
    } else if (is_label) {
      writer.add_row(row);
    }
  }
  return writer.finish();
}

}  // namespace

std::string listed_name(const std::string& file, const UserCode& code) {
  return listed_name(file, users_files(code));
}

Listing listing_of(const UserCode& code, const std::string& ptx, std::string_view sass) {
  Listing listing;
  Sources sources(code, listing.sources);
  const Ptx parsed(ptx);
  listing.ptx = ptx_assembly(parsed, sources);
  listing.sass = sass_assembly(sass, parsed, sources);
  return listing;
}

Listing make_listing(const Registry& registry, const Variant& variant, const SceneTraits& traits,
                     int architecture) {
  const auto emit = [&](CodeKind kind) {
    const Backend& backend = registry.backend_for(variant);
    KernelOptions with_lines = variant.options;
    with_lines.lineinfo = true;
    const KernelOptions& options = backend.objection(with_lines) ? variant.options : with_lines;
    return backend.emit({kind, architecture}, options, traits).image;
  };
  std::string ptx;
  std::string sass;
  const auto no_ptx = attempt([&] { ptx = emit(CodeKind::kPtx); });
  const auto no_sass = attempt([&] {
    if (no_ptx && no_ptx->code == ExitCode::kBuildFailed) throw BuildError(no_ptx->message);
    if (!no_ptx) disassembler();  // Without it, a cubin is not worth compiling.
    sass = disassemble(emit(CodeKind::kCubin));
  });
  Listing listing = listing_of(variant.options.user, ptx, sass);
  listing.architecture = architecture;
  if (no_ptx) listing.ptx.note = no_ptx->message;
  if (no_sass) listing.sass.note = no_sass->message;
  return listing;
}

}  // namespace spherelab
