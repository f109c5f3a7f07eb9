#include "backends/device/cuda/driver.h"

#include <fmt/core.h>

#include <array>

#include "backends/device/architecture.h"
#include "backends/device/cuda/gpu_steps.h"
#include "support/build_config.h"
#include "support/errors.h"
#include "support/process/shared_library.h"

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

int Driver::version() const {
  int number = 0;
  check(get_version(&number), "giving its driver's version");
  return number;
}

std::string Driver::description() const {
  return fmt::format("{}{}for CUDA {}.{}", release, release.empty() ? "" : " ", version() / 1000,
                     version() % 1000 / 10);
}

void Driver::start() const {
  if (version() / 1000 < build::kCudaMajor) {
    throw Unavailable({fmt::format("the driver is {}, and this program was built with CUDA {}",
                                   description(), build::kCudaVersion),
                       "Update the driver, build with an older toolkit, or use --backend=cpu for "
                       "the built-in kernel."});
  }
  const CUresult result = init(0);
  if (result == CUDA_ERROR_NO_DEVICE) {
    throw Unavailable({"the driver finds no GPU",
                       "Check nvidia-smi and CUDA_VISIBLE_DEVICES, or use --backend=cpu for the "
                       "built-in kernel."});
  }
  if (result != CUDA_SUCCESS) {
    throw Unavailable({fmt::format("the driver does not start: {}", describe(result)),
                       "Check nvidia-smi (an updated driver needs a reboot), or use --backend=cpu "
                       "for the built-in kernel."});
  }
}

int Driver::device_count() const {
  int count = 0;
  check(count_devices(&count), "counting devices");
  return count;
}

CUdevice Driver::device_at(int ordinal) const {
  if (const int count = device_count(); ordinal >= count) {
    throw Unavailable({fmt::format("there is no GPU {}; CUDA sees {}", ordinal, count),
                       "--device counts from 0, in CUDA's order, which need not be nvidia-smi's."});
  }
  CUdevice device = 0;
  check(get_device(&device, ordinal), "being selected");
  return device;
}

std::string Driver::name_of(CUdevice device) const {
  std::array<char, 256> name{};
  check(get_device_name(name.data(), name.size(), device), "giving its name");
  return name.data();
}

int Driver::attribute_of(CUdevice device, CUdevice_attribute which) const {
  int value = 0;
  check(get_device_attribute(&value, which, device), "describing itself");
  return value;
}

int Driver::architecture_of(CUdevice device) const {
  return 10 * attribute_of(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
         attribute_of(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

void Driver::require_supported(CUdevice device) const {
  const int architecture = architecture_of(device);
  if (architecture >= kOldestArchitecture) return;
  throw Unavailable({fmt::format("{} is sm_{}, and the kernel needs sm_{} or newer",
                                 name_of(device), architecture, kOldestArchitecture),
                     "Choose a newer GPU with --device (of GeForce cards, a GTX 16-series or any "
                     "RTX), or use --backend=cpu for the built-in kernel."});
}

std::string release_in(std::string_view file_name) {
  constexpr std::string_view kStem = "libcuda.so.";
  if (!file_name.starts_with(kStem)) return "";
  const std::string_view numbers = file_name.substr(kStem.size());
  return numbers == "1" || numbers.starts_with("1.") ? "" : std::string(numbers);
}

Driver load_driver() {
  std::string error;
  const auto library = SharedLibrary::open("libcuda.so.1", error);
  if (!library) {
    throw Unavailable({fmt::format("there is no NVIDIA driver ({})", error),
                       "Install the driver on a machine with an NVIDIA GPU, or use --backend=cpu "
                       "for the built-in kernel."});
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
           "Take its folder out of LD_LIBRARY_PATH, or use --backend=cpu for the built-in "
           "kernel."});
    }
    throw Unavailable({"the NVIDIA driver is older than CUDA 12",
                       "Update the driver, or use --backend=cpu for the built-in kernel."});
  };

  Driver driver;
  driver.path = library->path();
  driver.get_parameter = library->find<decltype(driver.get_parameter)>("cuFuncGetParamInfo");
  driver.start_step = start_step;
  driver.release = release_in(library->path().filename().string());
#define SPHERELAB_LOAD(member, symbol, version) \
  driver.member = reinterpret_cast<decltype(driver.member)>(require(#symbol, version));
  SPHERELAB_DRIVER_FUNCTIONS(SPHERELAB_LOAD)
#undef SPHERELAB_LOAD
  return driver;
}

}  // namespace spherelab
