#include "instruments/bench/fresh_process.h"

#include <fmt/core.h>

#include "scenes/settings/table.h"
#include "support/errors.h"
#include "support/process/child.h"
#include "support/report/json.h"
#include "support/text/names.h"
#include "support/text/shell.h"

namespace spherelab {
namespace {

ChildResult run_first_frame(const std::string& scene, const std::string& variant,
                            const std::string& settings,
                            const std::vector<std::string>& machine_flags,
                            const std::vector<std::string>& environment) {
  std::vector<std::string> words{own_path(), "bench",   "--startup-only",
                                 "--json",   "--quiet", "--backend=" + variant};
  for (const std::string& flag : shell_words(settings)) words.push_back(flag);
  words.insert(words.end(), machine_flags.begin(), machine_flags.end());
  words.insert(words.end(), {"--", scene});
  return run_child(words, environment);
}

}  // namespace

std::optional<std::string> fault_of(const Registry& registry, const NamedVariant& named,
                                    const std::string& name, const Scene& scene,
                                    const std::vector<std::string>& machine_flags) {
  const Variant& variant = named.variant;
  if (!variant.options.user.is_given() && !registry.find(variant.backend).is_plugin())
    return std::nullopt;
  const ChildResult child = run_first_frame(
      name, named.name, flags_for(scene.settings, scene.own_settings), machine_flags, {});
  constexpr int kSignalled = 128;
  if (child.code > kSignalled)
    return fmt::format("it crashed its process, with signal {}", child.code - kSignalled);
  if (child.code != static_cast<int>(ExitCode::kDeviceFailed)) return std::nullopt;
  const std::size_t prefix = child.err.rfind("spherelab: ");
  const std::string_view last_words =
      std::string_view(child.err).substr(prefix == std::string::npos ? 0 : prefix + 11);
  return std::string(trim(last_words.substr(0, last_words.find('\n'))));
}

void audition(Registry& registry, std::span<const NamedVariant> variants, const std::string& name,
              const Scene& scene, const std::vector<std::string>& machine_flags) {
  if (variants.size() < 2) return;
  for (const NamedVariant& named : variants) {
    if (const auto fault = fault_of(registry, named, name, scene, machine_flags))
      registry.bar(named.variant, *fault);
  }
}

void measure_cold_start(BenchRow& row, const std::vector<std::string>& machine_flags) {
  const ChildResult child = run_first_frame(row.scene, row.backend, row.settings, machine_flags,
                                            {"CUDA_CACHE_DISABLE=1", "SPHERELAB_CACHE_DIR="});
  if (child.code != 0) {
    throw DeviceError(fmt::format("a fresh process ended with code {}: {}", child.code, child.err));
  }

  const Json stages = Json::parse(child.out).at("results").at(0).at("startup_ms");
  Startup cold;
  for (const auto& stage : stages.items()) cold.add({{stage.key(), stage.value().get<double>()}});
  row.cold_startup = cold;
  row.uncached_code_ms = cold.for_code();
}

}  // namespace spherelab
