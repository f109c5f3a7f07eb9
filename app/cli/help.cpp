#include "app/cli/help.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/builtins/builtins.h"
#include "support/build_config.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// `term`, and `meaning` wrapped in a column beside it.
std::string definition(std::string_view term, std::string_view meaning, std::size_t column) {
  constexpr std::size_t kPageWidth = 80;
  std::string text;
  std::string line = fmt::format("  {} ", term);
  const auto break_line = [&] { text += std::exchange(line, "") + '\n'; };
  if (line.size() >= column) {
    line.pop_back();
    break_line();
  }
  for (const std::string_view word : split(meaning, ' ')) {
    if (line.size() + 1 + word.size() > kPageWidth) break_line();
    line = fmt::format("{:<{}} {}", line, column - 1, word);
  }
  break_line();
  return text;
}

std::string example_help(const Example& example) {
  return fmt::format("  # {}\n  spherelab {}\n", example.effect, example.command_line);
}

std::string glossary_help() {
  std::string text = "\nWords:\n";
  for (const auto& [word, meaning] : glossary()) text += definition(word, meaning, 12);
  return text;
}

}  // namespace

std::string spelling_of(const Flag& flag) {
  std::string term = "--" + flag.name;
  if (flag.letter != 0) term = fmt::format("-{}, {}", flag.letter, term);
  return flag.placeholder.empty() ? term : term + " " + flag.placeholder;
}

std::vector<std::pair<std::string, std::string>> glossary() {
  return {
      {"SCENE",
       fmt::format(
           "A built-in ({}), a TOML scene file, or a data file: XYZ, LAMMPS dump, gro, PDB, mmCIF, "
           "CSV or npy, gzipped or not. Several data files, or a name with * or %d, are a series",
           fmt::join(builtin_names(), ", "))},
      {"VARIANT",
       "A backend (aot, ptx, nvrtc, lto, cpu, auto, or a plugin's) and its options, joined by "
       "colons: specialize, math=strict|fma|fast, block=WxH, maxregs=N, lineinfo, kernel=FILE, "
       "shader=FILE, and fmad, ftz, prec-div and prec-sqrt, each =true|false"}};
}

std::string version_text() {
  if (build::kCudaVersion.empty())
    return fmt::format("spherelab {}\nbuilt without CUDA\n", build::kVersion);
  return fmt::format("spherelab {}\nbuilt with CUDA {} for sm_{}\n", build::kVersion,
                     build::kCudaVersion, fmt::join(std::span(build::kArchitectures), ", sm_"));
}

std::string general_help(std::span<const Subcommand> commands) {
  std::string text =
      "spherelab ray traces spheres, with the same bits from nvcc, PTX, NVRTC and the CPU.\n\n"
      "Usage: spherelab COMMAND [FLAGS]\n"
      "       spherelab COMMAND --help\n"
      "       spherelab --version | --man-page | --completion bash|zsh\n\nCommands:\n";
  std::string examples;
  for (const Subcommand& command : commands) {
    if (command.is_internal()) continue;
    text += definition(command.name, command.summary, 12);
    for (const Example& example :
         std::span(command.examples).first(std::min<std::size_t>(command.examples.size(), 2)))
      examples += example_help(example);
  }
  return text + glossary_help() + "\nExamples:\n" + examples;
}

std::string command_help(const Subcommand& command) {
  std::string text = fmt::format("{}.\n\nUsage: spherelab {} {} [FLAGS]\n", command.summary,
                                 command.name, command.operands);
  for (const FlagGroup& group : command.groups) {
    text += fmt::format("\n{}:\n", group.title);
    for (const Flag& flag : group.flags) text += definition(spelling_of(flag), flag.help, 28);
  }
  text += glossary_help() + "\nExamples:\n";
  for (const Example& example : command.examples) text += example_help(example);
  return text;
}

}  // namespace spherelab
