#include "app/inspect/cuda_releases.h"

#include <array>
#include <optional>
#include <span>

#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// From this key on, until the next.
struct ReleaseStep {
  int key, cuda;
};

constexpr auto kDriverReleases = std::to_array<ReleaseStep>(
    {{367, 80},  {384, 90},  {390, 91},  {396, 92},  {410, 100}, {418, 101}, {440, 102},
     {450, 110}, {455, 111}, {460, 112}, {465, 113}, {470, 114}, {495, 115}, {510, 116},
     {515, 117}, {520, 118}, {525, 120}, {530, 121}, {535, 122}, {545, 123}, {550, 124},
     {555, 125}, {560, 126}, {565, 127}, {570, 128}, {575, 129}, {580, 130}, {590, 131}});

/// In between, both count up by one.
constexpr auto kPtxReleases = std::to_array<ReleaseStep>(
    {{40, 60}, {50, 80}, {60, 90}, {63, 100}, {70, 110}, {80, 120}, {86, 127}, {90, 130}});

constexpr auto kGpuReleases = std::to_array<ReleaseStep>({{50, 60},
                                                          {60, 80},
                                                          {70, 90},
                                                          {75, 100},
                                                          {80, 110},
                                                          {86, 111},
                                                          {87, 114},
                                                          {88, 130},
                                                          {89, 118},
                                                          {100, 128},
                                                          {103, 129},
                                                          {110, 130},
                                                          {120, 128},
                                                          {121, 129}});

std::optional<ReleaseStep> step_at(std::span<const ReleaseStep> steps, int key) {
  std::optional<ReleaseStep> last;
  for (const ReleaseStep& step : steps) {
    if (step.key <= key) last = step;
  }
  return last;
}

}  // namespace

std::string version_text(int tenths) { return fmt::format("{}.{}", tenths / 10, tenths % 10); }

int parse_driver(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '.');
  const auto number_at = [&](std::size_t index) {
    if (index >= parts.size()) return 0;
    const bool is_whole = parts[index].find_first_not_of("0123456789") == std::string_view::npos;
    return is_whole && parts[index].size() <= 3
               ? static_cast<int>(to_number(parts[index]).value_or(-1))
               : -1;
  };
  const int major = number_at(0);
  const int minor = number_at(1);
  if (major >= 8 && major < 30 && minor >= 0 && minor < 10) return major * 10 + minor;
  if (const auto step = step_at(kDriverReleases, major); step && minor >= 0) return step->cuda;
  throw InputError(
      "--driver must be a CUDA version, such as 12.4, or a driver's release, such as 550.54; not "
      "{}",
      in_quotes(text));
}

std::string driver_text(int cuda) {
  for (const ReleaseStep& step : kDriverReleases) {
    if (step.cuda == cuda) return fmt::format("CUDA {} (release {})", version_text(cuda), step.key);
  }
  return "CUDA " + version_text(cuda);
}

int cuda_for_ptx(int ptx_version) {
  const auto step = step_at(kPtxReleases, ptx_version);
  return step ? step->cuda + ptx_version - step->key : 0;
}

int cuda_for_gpu(int architecture) {
  const auto step = step_at(kGpuReleases, architecture);
  return step ? step->cuda : 0;
}

}  // namespace spherelab
