#pragma once

namespace spherelab {

/// Names a stretch of time for Nsight, through NVTX. With no profiler attached it does nothing.
class ProfiledRange {
 public:
  explicit ProfiledRange(const char* name);
  ProfiledRange(const ProfiledRange&) = delete;
  ProfiledRange& operator=(const ProfiledRange&) = delete;
  ~ProfiledRange();  // NOLINT(performance-trivially-destructible): only without CUDA.
};

}  // namespace spherelab
