#include "app/viewer/file_watch.h"

#include <utility>

namespace spherelab {

bool FileWatch::has_changed(const std::vector<std::string>& files) {
  std::map<std::string, Stamp> now;
  bool differs = false;
  for (const std::string& file : files) {
    std::error_code missing;  // Gives a stamp of its own.
    now[file] = {std::filesystem::last_write_time(file, missing),
                 std::filesystem::file_size(file, missing)};
    differs = differs || (stamps_.contains(file) && stamps_[file] != now[file]);
  }
  stamps_ = std::move(now);
  return std::exchange(is_changing_, differs) && !differs;
}

}  // namespace spherelab
