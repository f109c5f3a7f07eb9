#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "backends/compile/variant.h"
#include "scenes/model/settings.h"

namespace spherelab {

/// Tells which pictures of an earlier run need no rendering again.
class EarlierRun {
 public:
  /// A picture must be newer than every one of `sources`.
  EarlierRun(std::string scene, KernelOptions options, const std::vector<std::string>& sources);

  /// Whether `output` is a whole picture with these settings, as far as its format can tell.
  bool has_finished(const std::string& output, const Settings& settings) const;

 private:
  bool is_same_png(const std::string& bytes, const Settings& settings) const;

  std::string scene_;
  KernelOptions options_;
  std::filesystem::file_time_type last_edit_ = std::filesystem::file_time_type::min();
};

}  // namespace spherelab
