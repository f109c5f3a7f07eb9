#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace spherelab::test {

/// A temporary folder that goes away with everything in it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& folder() const { return folder_; }
  std::string path(std::string_view name) const { return folder_ / name; }

  /// Returns the path.
  std::string write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

  /// Of everything in it, sorted.
  std::vector<std::string> names() const;

 private:
  std::filesystem::path folder_;
};

/// A path in the source tree.
std::filesystem::path source_path(std::string_view name);

/// $SPHERELAB_CACHE_DIR, through which test processes share their compiles, or else a scratch
/// folder.
std::filesystem::path kernel_cache();

}  // namespace spherelab::test
