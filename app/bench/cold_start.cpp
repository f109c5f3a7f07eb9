#include "app/bench/cold_start.h"

#include <fmt/core.h>

#include "app/process/child.h"
#include "app/report/json.h"
#include "backends/errors.h"
#include "scenes/text/numbers.h"

namespace spherelab {

void measure_cold_start(BenchRow& row, const std::vector<std::string>& machine_flags) {
  std::vector<std::string> words{own_path(), "bench",   "--startup-only",
                                 "--json",   "--quiet", "--backend=" + row.backend};
  for (const std::string_view flag : split(row.settings, ' ')) words.emplace_back(flag);
  words.insert(words.end(), machine_flags.begin(), machine_flags.end());
  words.insert(words.end(), {"--", row.scene});
  const ChildResult child = run_child(words, {"CUDA_CACHE_DISABLE=1", "SPHERELAB_CACHE_DIR="});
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
