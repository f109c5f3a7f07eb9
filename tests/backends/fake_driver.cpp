#include "tests/backends/fake_driver.h"

#include <elf.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

#include "backends/cpu/cpu_backend.h"
#include "backends/device/cpu/host_device.h"
#include "backends/nvrtc/nvrtc_backend.h"
#include "kernels/params.h"
#include "support/build_config.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

constexpr std::size_t kTotalBytes = 8ULL << 30;

FakeDriver* the_fake = nullptr;

/// Does `effect` unless `name` is set to fail.
template <class Effect>
CUresult call(const char* name, const Effect& effect) {
  if (the_fake->has_faulted) return CUDA_ERROR_ILLEGAL_ADDRESS;
  if (the_fake->failures.contains(name)) return the_fake->failures[name];
  effect();
  return CUDA_SUCCESS;
}

CUresult call(const char* name) {
  return call(name, [] {});
}

/// A launch returns before its kernel runs, so a fault shows only to whoever waits.
CUresult wait_for_kernels(const char* name) {
  the_fake->has_faulted = the_fake->runs_faulty_kernel;
  return call(name);
}

CUresult release() {
  --the_fake->live_handles;
  return CUDA_SUCCESS;
}

/// PTX ends with a zero, and a cubin's sections where their table begins.
std::string bytes_of(const void* image) {
  const auto* const bytes = static_cast<const char*>(image);
  if (!std::string_view(bytes).starts_with(ELFMAG)) return bytes;
  Elf64_Ehdr header{};
  std::memcpy(&header, image, sizeof header);
  return {bytes, header.e_shoff};
}

CUresult load_module(CUmodule* module, const void* image, unsigned count, CUjit_option* options,
                     void** values) {
  std::map<CUjit_option, void*> given;
  for (unsigned i = 0; i < count; ++i) given[options[i]] = values[i];
  // As the real driver does, which is fatal if the size was passed by pointer.
  auto* const errors = static_cast<char*>(given.at(CU_JIT_ERROR_LOG_BUFFER));
  std::memset(errors, 0, std::bit_cast<std::size_t>(given.at(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)));
  std::string_view("ptxas fatal: fake").copy(errors, 17);
  return call("load_module", [&] {
    the_fake->loaded_image = bytes_of(image);
    the_fake->max_registers = std::bit_cast<std::size_t>(given[CU_JIT_MAX_REGISTERS]);
    *module = reinterpret_cast<CUmodule>(&the_fake->modules.emplace_back(the_fake->loaded_image));
    ++the_fake->live_handles;
  });
}

void add_device(Driver& driver) {
  driver.init = [](unsigned) { return call("init"); };
  driver.get_version = [](int* version) {
    return call("get_version", [&] { *version = the_fake->version; });
  };
  driver.get_error_string = [](CUresult, const char** text) {
    *text = "a fake failure";
    return CUDA_SUCCESS;
  };
  driver.count_devices = [](int* count) { return call("count_devices", [&] { *count = 1; }); };
  driver.get_device = [](CUdevice*, int) { return call("get_device"); };
  driver.get_device_name = [](char* name, int, CUdevice) {
    return call("get_device_name", [&] { std::memcpy(name, "Fake GPU", 9); });
  };
  driver.get_device_attribute = [](int* value, CUdevice_attribute which, CUdevice) {
    if (which == CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED)
      return call("get_device_attribute", [&] { *value = the_fake->has_pools ? 1 : 0; });
    if (which == CU_DEVICE_ATTRIBUTE_INTEGRATED)
      return call("get_device_attribute", [&] { *value = the_fake->is_integrated ? 1 : 0; });
    if (which == CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)
      return call("get_device_attribute", [&] { *value = 4096; });
    const bool major = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
    return call("get_device_attribute", [&] {
      *value = major ? the_fake->architecture / 10 : the_fake->architecture % 10;
    });
  };
  driver.get_pci_address = [](char* text, int, CUdevice) {
    return call("get_pci_address", [&] { std::memcpy(text, "0000:17:00.0", 13); });
  };
  driver.get_total_memory = [](std::size_t* bytes, CUdevice) {
    return call("get_total_memory", [&] { *bytes = kTotalBytes; });
  };
  driver.retain_context = [](CUcontext*, CUdevice) { return call("retain_context"); };
  driver.set_context = [](CUcontext) { return call("set_context"); };
}

void add_memory(Driver& driver) {
  driver.get_memory_info = [](std::size_t* free, std::size_t* total) {
    return call("get_memory_info", [&] {
      *free = 5'000'000;
      *total = kTotalBytes;
    });
  };
  driver.allocate = [](CUdeviceptr* address, std::size_t bytes) {
    return call("allocate", [&] {
      *address = std::bit_cast<CUdeviceptr>(std::aligned_alloc(256, (bytes + 255) / 256 * 256));
      ++the_fake->live_handles;
    });
  };
  driver.free = [](CUdeviceptr address) {
    std::free(std::bit_cast<void*>(address));
    return release();
  };
  driver.pin = [](auto...) { return CUDA_ERROR_NOT_SUPPORTED; };
  driver.copy_to_device = [](CUdeviceptr to, const void* from, std::size_t bytes) {
    return call("copy_to_device", [&] { std::memcpy(std::bit_cast<void*>(to), from, bytes); });
  };
  driver.copy_on_device = [](CUdeviceptr to, CUdeviceptr from, std::size_t bytes) {
    return call("copy_on_device",
                [&] { std::memcpy(std::bit_cast<void*>(to), std::bit_cast<void*>(from), bytes); });
  };
  driver.copy_to_host = [](void* to, CUdeviceptr from, std::size_t bytes) {
    return call("copy_to_host", [&] { std::memcpy(to, std::bit_cast<void*>(from), bytes); });
  };
}

void add_pool(Driver& driver) {
  driver.create_pool = [](CUmemoryPool* pool, const CUmemPoolProps*) {
    return call("create_pool", [&] { *pool = reinterpret_cast<CUmemoryPool>(the_fake); });
  };
  driver.destroy_pool = [](CUmemoryPool) { return CUDA_SUCCESS; };
  driver.configure_pool = [](auto...) { return call("configure_pool"); };
  driver.describe_pool = [](CUmemoryPool, CUmemPool_attribute which, void* value) {
    *static_cast<cuuint64_t*>(value) =
        which == CU_MEMPOOL_ATTR_USED_MEM_CURRENT ? the_fake->pool_used : the_fake->pool_reserved;
    return call("describe_pool");
  };
  driver.trim_pool = [](CUmemoryPool, std::size_t kept) {
    return call("trim_pool", [&] { the_fake->pool_reserved = kept; });
  };
  driver.allocate_from_pool = [](CUdeviceptr* address, std::size_t bytes, CUmemoryPool, CUstream) {
    const CUresult result = FakeDriver::table().allocate(address, bytes);
    if (result == CUDA_SUCCESS) the_fake->pool_used += the_fake->pooled[*address] = bytes;
    the_fake->pool_reserved = std::max(the_fake->pool_reserved, the_fake->pool_used);
    return result;
  };
  driver.free_to_pool = [](CUdeviceptr address, CUstream) {
    the_fake->pool_used -= the_fake->pooled.at(address);
    return FakeDriver::table().free(address);
  };
}

void add_execution(Driver& driver) {
  driver.load_module = load_module;
  driver.unload_module = [](CUmodule) { return release(); };
  driver.get_function = [](CUfunction* function, CUmodule module, const char* name) {
    *function = reinterpret_cast<CUfunction>(module);
    // A cubin's names end with a zero, and in PTX, the parameters follow.
    const auto has = [&](char end) {
      return the_fake->loaded_image.find(std::string(name) + end) != std::string::npos;
    };
    if (!has('\0') && !has('(')) return CUDA_ERROR_NOT_FOUND;
    return call("get_function", [&] { the_fake->entry = name; });
  };
  driver.get_global = [](CUdeviceptr* address, std::size_t* size, CUmodule, const char*) {
    return call("get_global", [&] {
      *address = std::bit_cast<CUdeviceptr>(&the_fake->params_version);
      *size = sizeof the_fake->params_version;
    });
  };
  driver.get_attribute = [](int* value, CUfunction_attribute, CUfunction) {
    return call("get_attribute", [&] { *value = 128; });
  };
  driver.get_parameter = [](CUfunction, std::size_t index, std::size_t*, std::size_t* size) {
    *size = the_fake->params_size;
    return index == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
  };
  driver.set_limit = [](CUlimit, std::size_t bytes) {
    return call("set_limit", [&] { the_fake->stack_bytes = bytes; });
  };
  driver.query_event = [](CUevent) {
    return the_fake->never_finishes ? CUDA_ERROR_NOT_READY : CUDA_SUCCESS;
  };
  driver.synchronize = [] { return wait_for_kernels("synchronize"); };
  driver.launch = [](CUfunction function, auto...) {
    const std::string& image = *reinterpret_cast<const std::string*>(function);
    return call("launch", [&] {
      if (!the_fake->faulty_text.empty() && image.find(the_fake->faulty_text) != std::string::npos)
        the_fake->runs_faulty_kernel = true;
    });
  };
  driver.start_step = [](const Step& step, std::uint32_t count) {
    if (std::holds_alternative<kernel::Clear>(step)) ++the_fake->cleared_words[count];
    if (the_fake->step_result == cudaSuccess) host_device()->run(step, count);
    return the_fake->step_result;
  };
  driver.create_event = [](CUevent*, unsigned flags) {
    the_fake->event_flags = flags;
    return call("create_event", [] { ++the_fake->live_handles; });
  };
  driver.destroy_event = [](CUevent) { return release(); };
  driver.record_event = [](CUevent, CUstream) { return call("record_event"); };
  driver.wait_for_event = [](CUevent) { return wait_for_kernels("wait_for_event"); };
  driver.time_between_events = [](float* ms, CUevent, CUevent) {
    return call("time_between_events", [&] { *ms = 2; });
  };
}

}  // namespace

FakeDriver::FakeDriver()
    : architecture(std::max(build::kArchitectures)),
      params_version(kernel::kParamsVersion),
      params_size(sizeof(kernel::RenderParams)) {
  the_fake = this;
}

FakeDriver::~FakeDriver() { the_fake = nullptr; }

Driver FakeDriver::table() {
  Driver driver;
  add_device(driver);
  add_memory(driver);
  add_pool(driver);
  add_execution(driver);
  return driver;
}

Registry FakeDriver::registry(const GpuOptions& options) {
  const GpuSetting setting{std::make_shared<LazyGpu>(table, options), Toolchain(kernel_cache())};
  Backends backends;
  backends.push_back(make_nvrtc_backend(setting));
  backends.push_back(make_ptx_backend(setting));
  backends.push_back(make_cpu_backend());
  return Registry(std::move(backends));
}

}  // namespace spherelab::test
