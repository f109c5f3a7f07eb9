#pragma once

#include <list>
#include <map>
#include <string>

#include "backends/device/cuda/driver.h"
#include "backends/registry/registry.h"

namespace spherelab::test {

/// A driver with one GPU whose memory is the host's, whose steps run there, and whose kernels do
/// nothing.
/// The table is plain function pointers, so only one of these exists at a time.
struct FakeDriver {
  FakeDriver();
  FakeDriver(const FakeDriver&) = delete;
  FakeDriver& operator=(const FakeDriver&) = delete;
  ~FakeDriver();

  static Driver table();

  /// nvrtc and ptx on this driver, and then cpu. aot would reach a real GPU through the runtime.
  static Registry registry(const GpuOptions& options = {});

  int version = CUDA_VERSION;
  int architecture;
  unsigned params_version;
  std::map<std::string, CUresult> failures;  ///< By the names of Driver's members.

  bool has_pools = true;
  bool is_integrated = false;
  bool never_finishes = false;
  cudaError_t step_result = cudaSuccess;

  /// A kernel whose code has this text faults once it is launched. As on a real GPU, every call
  /// then fails.
  std::string faulty_text;
  bool has_faulted = false;

  std::size_t params_size;

  std::map<CUdeviceptr, std::size_t> pooled;  ///< The size of each array from the pool.
  std::size_t pool_used = 0, pool_reserved = 0;
  std::map<std::uint32_t, std::size_t> cleared_words;  ///< How often so many were cleared.
  unsigned event_flags = 0;
  std::size_t stack_bytes = 0;
  int live_handles = 0;  ///< Memory, modules and events.
  std::string loaded_image;
  std::list<std::string> modules;  ///< Every image so far.
  bool runs_faulty_kernel = false;
  std::string entry;  ///< The last that was found in it.
  std::size_t max_registers = 0;
};

}  // namespace spherelab::test
