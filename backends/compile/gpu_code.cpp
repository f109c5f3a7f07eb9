#include "backends/compile/gpu_code.h"

#include <fmt/core.h>

#include "backends/build_config.h"
#include "kernels/shade/branch_stack.h"
#include "scenes/text/names.h"
#include "scenes/text/numbers.h"

namespace spherelab {
namespace {

constexpr std::string_view kSpillStores = " bytes spill stores";

}  // namespace

KernelOptions tuned_for(KernelOptions options, const SceneTraits& traits) {
  using enum kernel::Feature;
  if (!options.specialize) return options;
  // A sketch's blocks are over so soon that a GPU cannot start small ones fast enough.
  if (!options.block && traits.has(kSketch)) options.block = {8, kernel::kSketchThreads / 8};
  if (options.max_registers) return options;
  // Fewer registers let more warps hide each other's waits, until spilling costs more.
  // Exact division needs a few more.
  const bool divides_exactly = options.math.prec_div;
  if (traits.has(kSketch)) options.max_registers = 56;
  if (traits.has(kAmbientOcclusion)) options.max_registers = divides_exactly ? 56 : 48;
  if (traits.has(kPath) && traits.has(kTree) && divides_exactly) options.max_registers = 72;
  return options;
}

std::uint32_t register_limit(const KernelOptions& options) {
  return options.max_registers.value_or(build::kMaxRegisters);
}

std::vector<std::string> compiler_flags(const KernelOptions& options) {
  std::vector<std::string> flags;
  flags.reserve(kFloatSwitches.size() + 1);
  for (const auto& [name, member] : kFloatSwitches) {
    flags.push_back(fmt::format("--{}={}", name, options.math.*member));
  }
  flags.push_back(fmt::format("--maxrregcount={}", register_limit(options)));
  return flags;
}

std::optional<int> spill_bytes(std::string_view log) {
  const std::size_t end = log.find(kSpillStores);
  if (end == std::string_view::npos) return std::nullopt;
  const auto bytes = to_number(split(log.substr(0, end), ' ').back());
  return bytes ? std::optional(static_cast<int>(*bytes)) : std::nullopt;
}

std::string warnings_in(std::string_view log) {
  std::string warnings;
  for (const std::string_view line : split(log, '\n')) {
    const bool is_report = line.starts_with("ptxas info") || line.find(kSpillStores) != line.npos;
    if (!is_report && !trim(line).empty()) warnings.append(line).push_back('\n');
  }
  return warnings;
}

}  // namespace spherelab
