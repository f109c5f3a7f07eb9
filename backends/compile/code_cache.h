#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backends/compile/gpu_code.h"

namespace spherelab {

/// Compiled kernels on disk, a file each. It only ever saves time: a damaged entry is a miss, and
/// a folder that cannot be written stays empty.
class CodeCache {
 public:
  static constexpr std::uintmax_t kUsualBytes = 256U << 20;

  /// Past `most_bytes`, the entries that were used longest ago go.
  explicit CodeCache(std::filesystem::path folder, std::uintmax_t most_bytes = kUsualBytes)
      : folder_(std::move(folder)), most_bytes_(most_bytes) {}

  /// The architecture is one of the `flags`.
  static std::string key(std::string_view compiler, const std::vector<std::string>& flags,
                         std::string_view source);

  std::optional<GpuCode> find(const std::string& key) const;
  void store(const std::string& key, const GpuCode& code) const;

 private:
  void make_room() const;

  std::filesystem::path folder_;
  std::uintmax_t most_bytes_;
};

/// $SPHERELAB_CACHE_DIR, else spherelab/ in the user's cache folder. Nothing if the variable is
/// set but empty, or there is no home.
std::optional<std::filesystem::path> default_cache_folder();

}  // namespace spherelab
