#include "backends/gpu/module.h"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "backends/compile/entry_points.h"
#include "kernels/params_layout.h"
#include "support/errors.h"

namespace spherelab {
namespace {

constexpr const char* kVersionSymbol = "spherelab_params_version";

[[noreturn]] void refuse_load(const Driver& driver, CUresult result, std::string_view errors) {
  if (result == CUDA_ERROR_JIT_COMPILER_NOT_FOUND) {
    throw Unavailable(
        {"the driver cannot load libnvidia-ptxjitcompiler.so.1",
         "It is often a link to the file of an earlier driver. Mend that or reinstall the driver, "
         "or use --backend=aot or --backend=nvrtc, which do not need it."});
  }
  if (result == CUDA_ERROR_JIT_COMPILATION_DISABLED) {
    throw Unavailable({"the driver's PTX compiler is switched off",
                       "Unset CUDA_DISABLE_PTX_JIT, or use --backend=aot or --backend=nvrtc."});
  }
  if (result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION) {
    throw Unavailable({"the PTX is newer than the driver",
                       "Update the driver, or use --backend=aot or --backend=nvrtc."});
  }
  if (result == CUDA_ERROR_NO_BINARY_FOR_GPU) {
    throw BuildError(
        "the kernel has no code for this GPU; compile it for the architecture that spherelab "
        "doctor shows");
  }
  if (result == CUDA_ERROR_OUT_OF_MEMORY) driver.check(result, "loading the kernel");
  throw BuildError(fmt::format("the kernel did not load: {}\n{}", driver.describe(result), errors));
}

void check_params_version(const Driver& driver, const Module& module) {
  CUdeviceptr address = 0;
  std::size_t size = 0;
  kernel::uint32 version = 0;
  if (driver.get_global(&address, &size, module.get(), kVersionSymbol) != CUDA_SUCCESS ||
      size != sizeof version) {
    throw BuildError(fmt::format("the kernel does not define {}", kVersionSymbol));
  }
  driver.check(driver.copy_to_host(&version, address, size), "reading the kernel's version");
  if (version != kernel::kParamsVersion) {
    throw BuildError(
        fmt::format("the kernel takes version {} of the parameters, and this program "
                    "passes version {}",
                    version, kernel::kParamsVersion));
  }
}

void check_signature(const Driver& driver, CUfunction function) {
  if (driver.get_parameter == nullptr) return;
  const auto size_of = [&](std::size_t index) {
    std::size_t offset = 0;
    std::size_t size = 0;
    return driver.get_parameter(function, index, &offset, &size) == CUDA_SUCCESS ? size : 0;
  };
  if (size_of(0) == sizeof(kernel::RenderParams) && size_of(1) == 0) return;
  throw BuildError(fmt::format(
      "{} must take one RenderParams, of {} bytes; its first parameter has {}{}", kGeneralEntry,
      sizeof(kernel::RenderParams), size_of(0), size_of(1) != 0 ? ", and there are more" : ""));
}

std::optional<CUfunction> find_entry(const Driver& driver, const Module& module,
                                     const std::optional<std::string>& pipeline) {
  CUfunction function = nullptr;
  const CUresult result =
      driver.get_function(&function, module.get(), entry_point(pipeline).c_str());
  if (result == CUDA_ERROR_NOT_FOUND) return std::nullopt;
  if (result != CUDA_SUCCESS) refuse_load(driver, result, "");
  return function;
}

GpuFunction kernel_at(const Gpu& gpu, const Module& module, CUfunction function) {
  const Driver& driver = gpu.driver();
  check_params_version(driver, module);
  check_signature(driver, function);
  CUdeviceptr address = 0;
  std::size_t size = 0;
  const bool shares_pixels =
      driver.get_global(&address, &size, module.get(), "spherelab_shares_pixels") == CUDA_SUCCESS;
  const auto attribute = [&](CUfunction_attribute which) {
    return attribute_of(gpu, function, which);
  };
  // The module keeps the Gpu alive.
  const auto start = [&gpu, module, function](const LaunchShape& shape, void* argument) {
    const Driver& current = gpu.driver();
    current.check(
        current.launch(function, shape.blocks_across, shape.blocks_down, 1, shape.block.width,
                       shape.block.height, 1, 0, nullptr, &argument, nullptr),
        "starting the kernel");
  };
  return {attribute(CU_FUNC_ATTRIBUTE_NUM_REGS), attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES),
          attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK), shares_pixels, start};
}

}  // namespace

Module load_module(const Gpu& gpu, const std::string& image, std::uint32_t max_registers,
                   std::string& log) {
  constexpr std::size_t kLogBytes = 16384;
  std::array<char, kLogBytes> errors{};
  std::array<char, kLogBytes> remarks{};
  // Numbers go in the pointers themselves; the driver does not read through them.
  const auto number = [](std::size_t value) { return std::bit_cast<void*>(value); };
  std::array options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                     CU_JIT_INFO_LOG_BUFFER,  CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES,
                     CU_JIT_LOG_VERBOSE,      CU_JIT_MAX_REGISTERS};
  std::array<void*, options.size()> values{errors.data(),  number(kLogBytes),
                                           remarks.data(), number(kLogBytes),
                                           number(1),      number(max_registers)};
  const Driver& driver = gpu.driver();
  CUmodule module = nullptr;
  // The last option is left out for 0, which is no limit.
  const auto count = static_cast<unsigned>(options.size() - (max_registers == 0 ? 1 : 0));
  const CUresult result =
      driver.load_module(&module, image.c_str(), count, options.data(), values.data());
  if (result != CUDA_SUCCESS) refuse_load(driver, result, errors.data());
  log = remarks.data();
  return gpu.own(module, driver.unload_module);
}

int attribute_of(const Gpu& gpu, CUfunction function, CUfunction_attribute which) {
  const Driver& driver = gpu.driver();
  int value = 0;
  driver.check(driver.get_attribute(&value, which, function), "describing the kernel");
  return value;
}

GpuFunction render_function(const Gpu& gpu, const Module& module,
                            std::optional<std::string>& pipeline) {
  for (const auto& candidate : {std::optional<std::string>(), pipeline}) {
    if (const auto function = find_entry(gpu.driver(), module, candidate)) {
      pipeline = candidate;
      return kernel_at(gpu, module, *function);
    }
  }
  throw BuildError(fmt::format(
      "the kernel does not define {}{}; use --launch FILE.toml to run another entry point",
      kGeneralEntry,
      pipeline
          ? fmt::format(", nor {} for this scene's integrator and index", entry_point(pipeline))
          : ""));
}

}  // namespace spherelab
