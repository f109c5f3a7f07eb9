#include "backends/compile/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "backends/code/image.h"
#include "backends/code/ptx.h"
#include "support/errors.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

constexpr std::string_view kLinkAdvice =
    "If another file defines it, add that with --link FILE, on lto or aot.\n";

std::string with_names_demangled(std::string_view log) {
  std::string text;
  for (auto at = log.find("'_Z"); at != log.npos; at = log.find("'_Z")) {
    const std::size_t end = std::min(log.find('\'', at + 1), log.size());
    text.append(log.substr(0, at + 1)) += demangled(std::string(log.substr(at + 1, end - at - 1)));
    log.remove_prefix(end);
  }
  return text.append(log);
}

/// Only the parser's, which name a line.
std::size_t count_errors(const BuildError& error) {
  const std::vector<std::string_view> lines = split(error.what(), '\n');
  return static_cast<std::size_t>(std::ranges::count_if(lines, [](std::string_view line) {
    return line.find(": error") != line.npos && !line.starts_with("ptxas");
  }));
}

/// Converting is left out, since printf takes its floats as doubles. So is the one product with
/// which sinf and its like reduce a huge angle, by pi / 2^65.
bool is_own_double_arithmetic(const PtxInstruction& instruction) {
  constexpr std::array<std::string_view, 12> kArithmetic{
      "add", "sub", "mul", "div", "fma", "mad", "rcp", "sqrt", "rsqrt", "min", "max", "setp"};
  return instruction.has("f64") && has_word(kArithmetic, instruction.operation()) &&
         !has_word(instruction.operands, "0d3BF921FB54442D19");
}

std::string doubles_warning(const Ptx& ptx) {
  constexpr std::size_t kMostLines = 5;
  bool has_any = false;
  std::set<SourceLine> lines;
  for (const PtxFunction& function : ptx.functions()) {
    for (const PtxInstruction& instruction : function.instructions) {
      if (!is_own_double_arithmetic(instruction)) continue;
      has_any = true;
      const SourceLine line = ptx.line_at(ptx.location_of(instruction));
      if (!line.file.empty()) lines.insert(line);
    }
  }
  if (!has_any) return "";
  std::vector<std::string> places;
  places.reserve(lines.size());
  for (const SourceLine& line : lines)
    places.push_back(fmt::format("{}({})", line.file, line.line));
  if (places.size() > kMostLines) {
    places.resize(kMostLines);
    places.back() += fmt::format(" and {} more", lines.size() - kMostLines);
  }
  return fmt::format(
      "warning: the kernel uses double precision, which is slow on most GPUs; 0.5 is a double, and "
      "0.5f a float\n  {}\n",
      lines.empty() ? "--lineinfo names the lines" : fmt::format("at {}", fmt::join(places, ", ")));
}

std::string unresolved_in(const Ptx& ptx) {
  std::vector<std::string> names;
  for (const std::string_view name : ptx.unresolved())
    names.push_back(demangled(std::string(name)));
  if (names.empty()) return "";
  return fmt::format("the kernel calls {}, which it does not define\n{}", fmt::join(names, " and "),
                     kLinkAdvice);
}

std::string plain_path(std::string_view written, const UserCode& code) {
  namespace fs = std::filesystem;
  const fs::path path = fs::path(written).lexically_normal();
  std::vector<std::string> typed = code.links;
  if (code.is_given()) typed.push_back(code.main_file());
  for (const std::string& file : typed) {
    if (fs::absolute(file).lexically_normal() == path) return file;
  }
  const std::string inner = path.lexically_relative(fs::current_path());
  if (inner.empty() || inner.starts_with("../")) return path;
  const bool is_built_in = inner.starts_with("kernels/") || inner.starts_with("backends/");
  return is_built_in || fs::path(code.main_file()).is_relative() ? inner : path.string();
}

}  // namespace

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

std::string with_advice(std::string_view log) {
  const auto has = [&](std::string_view part) { return log.find(part) != log.npos; };
  std::string text = with_names_demangled(log);
  if (has("_Z5shadeRK"))
    return text +
           "A shader must define exactly: __device__ Vec3 shade(const SurfacePoint& point)\n";
  if (!has("Unresolved extern") && !has("Undefined reference")) return text;
  if (text.find("long long") != text.npos) {
    text +=
        "Under NVRTC, int64_t is long long where the toolkit's headers are included, and under "
        "nvcc it is long; extern \"C\" makes the two link.\n";
  }
  return text.append(kLinkAdvice);
}

GpuCode in_either_standard(const Unit& unit, const std::vector<std::string>& flags,
                           const std::function<GpuCode(const std::vector<std::string>&)>& compile) {
  const auto names_one = [](const std::string& flag) {
    return flag.starts_with("--std") || flag.starts_with("-std");
  };
  if (std::ranges::any_of(flags, names_one)) return compile(flags);
  const auto compile_as = [&](const char* standard) {
    std::vector<std::string> all = flags;
    all.emplace_back(standard);
    return compile(all);
  };
  try {
    return compile_as("--std=c++17");
  } catch (const BuildError& older) {
    if (!unit.is_users || count_errors(older) == 0) throw;
    try {
      return compile_as("--std=c++20");
    } catch (const BuildError& newer) {
      // An nvcc whose host compiler lacks C++20 fails with no line to show.
      const bool is_unsupported = std::string_view(newer.what()).find("c++20") != std::string::npos;
      if (count_errors(newer) < count_errors(older) && !is_unsupported) throw;
    }
    throw;
  }
}

std::string with_plain_paths(std::string_view ptx, const UserCode& code) {
  std::string text;
  for (auto at = ptx.find("\t.file"); at != ptx.npos; at = ptx.find("\t.file")) {
    const std::size_t begin = ptx.find('"', at) + 1;
    const std::size_t end = ptx.find('"', begin);
    if (begin == 0 || end == ptx.npos) break;
    text.append(ptx.substr(0, begin)) += plain_path(ptx.substr(begin, end - begin), code);
    ptx.remove_prefix(end);
  }
  return text.append(ptx);
}

std::string warnings_about(const std::string& ptx) {
  const Ptx module(ptx);
  const std::string unresolved = unresolved_in(module);
  return doubles_warning(module) + (unresolved.empty() ? "" : "warning: " + unresolved);
}

void require_resolved(const std::string& ptx) {
  const std::string unresolved = unresolved_in(Ptx(ptx));
  if (!unresolved.empty()) throw BuildError(unresolved);
}

std::string idle_macros_warning(const KernelOptions& options, std::string_view source) {
  std::string warnings;
  for (const auto& [name, value] : options.defines) {
    if (source.find(name.substr(0, name.find('('))) != source.npos) continue;
    warnings +=
        fmt::format("warning: define={0}={1} may do nothing: {2} never mentions {0}\n", name, value,
                    options.user.is_given() ? "your code" : "the built-in kernel");
  }
  return warnings;
}

std::string shared_variables_warning(const std::string& ptx) {
  const Ptx module(ptx);
  std::set<std::string> written;
  for (const PtxFunction& function : module.functions()) {
    for (const PtxInstruction& instruction : function.instructions) {
      if (instruction.operation() != "st" || instruction.operands.empty()) continue;
      const std::string_view place = instruction.operands.front().substr(1);
      const std::string_view name = place.substr(0, place.find_first_of("+]"));
      if (std::ranges::count(module.variables(), name, &PtxData::name) > 0)
        written.insert(demangled(std::string(name)));
    }
  }
  if (written.empty()) return "";
  return fmt::format(
      "warning: the shader writes to {}, which all pixels share, so the picture may change from "
      "run to run; use a local variable\n",
      fmt::join(written, " and "));
}

}  // namespace spherelab
