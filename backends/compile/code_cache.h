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
  explicit CodeCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The architecture is one of the `flags`.
  static std::string key(std::string_view compiler, const std::vector<std::string>& flags,
                         std::string_view source);

  std::optional<GpuCode> find(const std::string& key) const;
  void store(const std::string& key, const GpuCode& code) const;

 private:
  std::filesystem::path folder_;
};

/// $SPHERELAB_CACHE_DIR, else spherelab/ in the user's cache folder. Nothing if the variable is
/// set but empty, or there is no home.
std::optional<std::filesystem::path> default_cache_folder();

}  // namespace spherelab
