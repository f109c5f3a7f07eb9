#include "backends/compile/gpu_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/build_config.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

constexpr std::string_view kSpillStores = " bytes spill stores";
constexpr std::string_view kDoubles = "double precision computations";

std::optional<int> number_before(std::string_view words, std::string_view log) {
  const std::size_t end = log.find(words);
  if (end == std::string_view::npos) return std::nullopt;
  const auto number = to_number(split(log.substr(0, end), ' ').back());
  return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

}  // namespace

std::optional<std::uint32_t> register_limit(const KernelOptions& options) {
  if (options.max_registers) return options.max_registers;
  if (options.user.kernel.empty()) return build::kMaxRegisters;
  if (!options.block) return std::nullopt;
  // Each of a multiprocessor's four schedulers has 512 registers a lane, in lots of 8.
  const std::uint32_t warps_a_scheduler =
      (options.block->width * options.block->height + 127) / 128;
  const std::uint32_t room = 512 / warps_a_scheduler / 8 * 8;
  return room < 255 ? std::optional(room) : std::nullopt;
}

std::vector<std::string> compiler_flags(const KernelOptions& options) {
  std::vector<std::string> flags;
  // The single switches refine it. What is left are the intrinsics, and div.approx for div.full.
  if (options.math.intrinsics) flags.emplace_back("--use_fast_math");
  for (const auto& [name, member] : kFloatSwitches) {
    if (member != &FloatOptions::intrinsics)
      flags.push_back(fmt::format("--{}={}", name, options.math.*member));
  }
  if (const auto limit = register_limit(options))
    flags.push_back(fmt::format("--maxrregcount={}", *limit));
  if (options.lineinfo) flags.emplace_back("--generate-line-info");
  for (const std::string& flag : options.flags) {
    for (const std::string_view word : split(flag, ' ')) {
      if (!word.empty()) flags.emplace_back(word);
    }
  }
  return flags;
}

Resources resources_in(std::string_view log) {
  constexpr std::string_view kHeading = "properties for spherelab_render";
  Resources most{{}, {}, {}, log.find(kDoubles) != log.npos};
  std::size_t at = log.find(kHeading);
  if (at == log.npos) at = 0;
  for (; at != log.npos; at = log.find(kHeading, at + 1)) {
    const std::string_view report = log.substr(at);
    most.registers = std::max(most.registers, number_before(" registers", report));
    most.stack_bytes = std::max(most.stack_bytes, number_before(" bytes stack frame", report));
    most.spill_bytes = std::max(most.spill_bytes, number_before(kSpillStores, report));
  }
  return most;
}

std::string warnings_in(std::string_view log) {
  std::string warnings;
  for (const std::string_view line : split(log, '\n')) {
    const auto has = [&](std::string_view part) {
      return line.find(part) != std::string_view::npos;
    };
    const bool is_report = line.starts_with("ptxas info") || line.starts_with("info ") ||
                           line.starts_with("Remark: The warnings") || has(kSpillStores) ||
                           has(kDoubles);
    if (!is_report && !trim(line).empty()) warnings.append(line).push_back('\n');
  }
  return warnings;
}

std::string without_terminators(std::string text) {
  std::erase(text, '\0');
  return text;
}

std::vector<const char*> c_strings(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers;
  pointers.reserve(texts.size());
  for (const std::string& text : texts) pointers.push_back(text.c_str());
  return pointers;
}

}  // namespace spherelab
