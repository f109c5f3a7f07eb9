#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "backends/backend.h"
#include "backends/cuda/gpu.h"

namespace spherelab {

/// Machine code that nvcc built and the linker put in, launched through the Runtime API.
std::unique_ptr<Backend> make_aot_backend(std::shared_ptr<LazyGpu> gpu);

/// nvcc's PTX, which the driver compiles when it is loaded.
std::unique_ptr<Backend> make_ptx_backend(std::shared_ptr<LazyGpu> gpu);

/// The kernel's source, compiled at run time and kept in `cache_folder`.
std::unique_ptr<Backend> make_nvrtc_backend(
    std::shared_ptr<LazyGpu> gpu, const std::optional<std::filesystem::path>& cache_folder);

}  // namespace spherelab
