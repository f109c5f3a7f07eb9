#include "backends/cuda/driver.h"

#include <fmt/core.h>

#include "backends/compile/shared_library.h"
#include "backends/errors.h"

namespace spherelab {

std::string Driver::describe(CUresult result) const {
  const char* text = nullptr;
  if (get_error_string(result, &text) != CUDA_SUCCESS) text = "unknown error";
  return fmt::format("{} (CUDA error {})", text, static_cast<int>(result));
}

void Driver::check(CUresult result, std::string_view doing) const {
  if (result == CUDA_SUCCESS) return;
  throw DeviceError(fmt::format("the GPU failed while {}: {}", doing, describe(result)));
}

Driver load_driver() {
  std::string error;
  const auto library = SharedLibrary::open("libcuda.so.1", error);
  if (!library) {
    throw Unavailable(
        {fmt::format("there is no NVIDIA driver ({})", error),
         "Install the driver on a machine with an NVIDIA GPU, or use --backend=cpu."});
  }
  const auto look_up = library->find<PFN_cuGetProcAddress_v12000>("cuGetProcAddress_v2");
  const auto require = [&](const char* symbol, int version) {
    void* address = nullptr;
    const CUresult result = look_up != nullptr ? look_up(symbol, &address, version,
                                                         CU_GET_PROC_ADDRESS_DEFAULT, nullptr)
                                               : CUDA_ERROR_NOT_FOUND;
    if (result == CUDA_SUCCESS && address != nullptr) return address;
    if (result == CUDA_ERROR_STUB_LIBRARY) {
      throw Unavailable(
          {fmt::format("{} is the toolkit's stub, not a driver", library->path().string()),
           "Take its folder out of LD_LIBRARY_PATH, or use --backend=cpu."});
    }
    throw Unavailable(
        {"the NVIDIA driver is older than CUDA 12", "Update the driver, or use --backend=cpu."});
  };

  Driver driver;
  const std::string file = library->path().filename();
  constexpr std::string_view kStem = "libcuda.so.";
  if (file.starts_with(kStem) && file != "libcuda.so.1") driver.release = file.substr(kStem.size());
#define SPHERELAB_LOAD(member, symbol, version) \
  driver.member = reinterpret_cast<decltype(driver.member)>(require(#symbol, version));
  SPHERELAB_DRIVER_FUNCTIONS(SPHERELAB_LOAD)
#undef SPHERELAB_LOAD
  return driver;
}

}  // namespace spherelab
