#pragma once

#include <map>
#include <string>

#include "backends/device/cuda/driver.h"

namespace spherelab::test {

/// A driver with one GPU whose memory is the host's and whose kernels do nothing.
/// The table is plain function pointers, so only one of these exists at a time.
struct FakeDriver {
  FakeDriver();
  FakeDriver(const FakeDriver&) = delete;
  FakeDriver& operator=(const FakeDriver&) = delete;
  ~FakeDriver();

  static Driver table();

  int version = CUDA_VERSION;
  int architecture;
  unsigned params_version;
  std::map<std::string, CUresult> failures;  ///< By the names of Driver's members.

  bool has_pools = true;
  bool never_finishes = false;
  std::size_t params_size;

  std::map<CUdeviceptr, std::size_t> pooled;  ///< The size of each array from the pool.
  std::size_t pool_used = 0, pool_reserved = 0;
  unsigned event_flags = 0;
  std::size_t stack_bytes = 0;
  int live_handles = 0;  ///< Memory, modules and events.
  std::string loaded_image;
  std::string entry;  ///< The last that was found in it.
  std::size_t max_registers = 0;
};

}  // namespace spherelab::test
