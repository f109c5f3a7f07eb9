#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace spherelab {

/// Notices changes by looking, which also works on network file systems, and for editors that
/// save by renaming.
class FileWatch {
 public:
  /// Whether one of `files` has changed, and then stayed the same since the last call: a file that
  /// is still being written is not reported yet. A file not seen before counts as unchanged.
  bool has_changed(const std::vector<std::string>& files);

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  std::map<std::string, Stamp> stamps_;
  bool is_changing_ = false;
};

}  // namespace spherelab
