#include "backends/compile/gpu_code.h"

#include <fmt/core.h>

#include "backends/build_config.h"
#include "scenes/text/names.h"
#include "scenes/text/numbers.h"

namespace spherelab {
namespace {

constexpr std::string_view kSpillStores = " bytes spill stores";

}  // namespace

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
