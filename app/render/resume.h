#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scenes/model/shot.h"

namespace spherelab {

/// Tells which pictures of an earlier run need no rendering again.
class EarlierRun {
 public:
  /// A picture must be newer than every one of `sources`.
  EarlierRun(std::string scene, std::string variant, const std::vector<std::string>& sources);

  /// Whether `output` is a whole picture of this shot, as far as its format can tell.
  bool has_finished(const std::string& output, const Shot& shot) const;

 private:
  bool is_same_png(const std::string& bytes, const Shot& shot) const;

  std::string scene_, variant_;
  std::filesystem::file_time_type last_edit_ = std::filesystem::file_time_type::min();
};

}  // namespace spherelab
