#include "backends/compile/nvrtc.h"

#include <fmt/core.h>
#include <nvrtc.h>

#include <cstdlib>

#include "backends/build_config.h"
#include "backends/compile/shared_library.h"

namespace spherelab {
namespace {

Obstacle nvrtc_is_missing(std::string reason) {
  return {std::move(reason),
          fmt::format("Install NVRTC {} (part of the CUDA Toolkit) and set CUDA_HOME to it, or use "
                      "--backend=aot or --backend=ptx, which do not need it.",
                      build::kCudaMajor)};
}

SharedLibrary open_nvrtc() {
  const std::string file = fmt::format("libnvrtc.so.{}", build::kCudaMajor);
  std::string first_error;
  if (const auto library = SharedLibrary::open(file, first_error)) return *library;

  std::vector<std::filesystem::path> folders{build::kCudaLibraryFolder};
  if (const char* home = std::getenv("CUDA_HOME")) {
    folders.insert(folders.begin(), std::filesystem::path(home) / "lib64");
  }
  for (const auto& folder : folders) {
    std::string error;
    if (const auto library = SharedLibrary::open(folder / file, error)) return *library;
  }
  throw Unavailable(nvrtc_is_missing(first_error));
}

/// NVRTC opens this library by name, and the loader does not look in NVRTC's own folder.
void open_builtins(const SharedLibrary& nvrtc, int major, int minor) {
  const std::string file = fmt::format("libnvrtc-builtins.so.{}.{}", major, minor);
  std::string error;
  if (!SharedLibrary::open(nvrtc.path().parent_path() / file, error) &&
      !SharedLibrary::open(file, error)) {
    throw Unavailable(nvrtc_is_missing(error));
  }
}

void check(nvrtcResult result) {
  if (result != NVRTC_SUCCESS) {
    throw BuildError(fmt::format("NVRTC failed with error {}", static_cast<int>(result)));
  }
}

template <class GetSize, class Get>
std::string fetch(nvrtcProgram program, GetSize get_size, Get get) {
  std::size_t size = 0;
  check(get_size(program, &size));
  std::string bytes(size, '\0');
  check(get(program, bytes.data()));
  return bytes;
}

/// NVRTC counts the terminator in a text's size, and leaves one more after the report of ptxas.
std::string without_terminators(std::string text) {
  std::erase(text, '\0');
  return text;
}

}  // namespace

struct Nvrtc::Api {
  template <class Function>
  Function require(const char* symbol) const {
    if (const auto function = library.find<Function>(symbol)) return function;
    throw Unavailable(
        nvrtc_is_missing(fmt::format("{} has no {}", library.path().string(), symbol)));
  }

  SharedLibrary library = open_nvrtc();
#define SPHERELAB_FIND(symbol) require<decltype(&(symbol))>(#symbol)
  decltype(&nvrtcVersion) version = SPHERELAB_FIND(nvrtcVersion);
  decltype(&nvrtcGetNumSupportedArchs) count_architectures =
      SPHERELAB_FIND(nvrtcGetNumSupportedArchs);
  decltype(&nvrtcGetSupportedArchs) get_architectures = SPHERELAB_FIND(nvrtcGetSupportedArchs);
  decltype(&nvrtcGetErrorString) error_string = SPHERELAB_FIND(nvrtcGetErrorString);
  decltype(&nvrtcCreateProgram) create = SPHERELAB_FIND(nvrtcCreateProgram);
  decltype(&nvrtcDestroyProgram) destroy = SPHERELAB_FIND(nvrtcDestroyProgram);
  decltype(&nvrtcCompileProgram) compile = SPHERELAB_FIND(nvrtcCompileProgram);
  decltype(&nvrtcGetProgramLogSize) log_size = SPHERELAB_FIND(nvrtcGetProgramLogSize);
  decltype(&nvrtcGetProgramLog) get_log = SPHERELAB_FIND(nvrtcGetProgramLog);
  decltype(&nvrtcGetPTXSize) ptx_size = SPHERELAB_FIND(nvrtcGetPTXSize);
  decltype(&nvrtcGetPTX) get_ptx = SPHERELAB_FIND(nvrtcGetPTX);
  decltype(&nvrtcGetCUBINSize) cubin_size = SPHERELAB_FIND(nvrtcGetCUBINSize);
  decltype(&nvrtcGetCUBIN) get_cubin = SPHERELAB_FIND(nvrtcGetCUBIN);
#undef SPHERELAB_FIND
};

const Nvrtc& Nvrtc::instance() {
  static const Nvrtc kInstance;
  return kInstance;
}

Nvrtc::Nvrtc() {
  Stopwatch stopwatch;
  api_ = std::make_unique<Api>();
  check(api_->version(&major_, &minor_));
  open_builtins(api_->library, major_, minor_);
  const std::filesystem::path file = api_->library.path();
  fingerprint_ = fmt::format("{} {} {}", name(), file.filename().string(), file_size(file));

  int count = 0;
  check(api_->count_architectures(&count));
  architectures_.resize(static_cast<std::size_t>(count));
  check(api_->get_architectures(architectures_.data()));
  startup_ms_ = stopwatch.lap();
}

Nvrtc::~Nvrtc() = default;

std::string Nvrtc::name() const { return fmt::format("NVRTC {}.{}", major_, minor_); }

std::vector<std::string> Nvrtc::flags(CodeKind kind, const KernelOptions& options,
                                      int architecture) const {
  std::vector<std::string> flags = compiler_flags(options);
  flags.push_back(fmt::format("--gpu-architecture={}_{}",
                              kind == CodeKind::kCubin ? "sm" : "compute", architecture));
  flags.insert(flags.end(), {"--std=c++17", "--no-source-include", "--ptxas-options=--verbose"});
  // NVRTC's own cache has been seen to return code that was built with other floating-point flags.
  if (std::pair(major_, minor_) >= std::pair(12, 9)) flags.emplace_back("--no-cache");
  return flags;
}

GpuCode Nvrtc::compile(CodeKind kind, const std::string& source,
                       const std::vector<std::string>& flags) const {
  nvrtcProgram program = nullptr;
  check(api_->create(&program, source.c_str(), "kernel.cu", 0, nullptr, nullptr));
  const std::unique_ptr<nvrtcProgram, decltype(api_->destroy)> owner(&program, api_->destroy);

  std::vector<const char*> arguments;
  arguments.reserve(flags.size());
  for (const std::string& flag : flags) arguments.push_back(flag.c_str());
  const nvrtcResult result =
      api_->compile(program, static_cast<int>(arguments.size()), arguments.data());
  std::string log = without_terminators(fetch(program, api_->log_size, api_->get_log));
  if (result != NVRTC_SUCCESS) {
    throw BuildError(fmt::format("the kernel did not compile ({}):\n{}", api_->error_string(result),
                                 warnings_in(log)));
  }
  return {kind == CodeKind::kCubin
              ? fetch(program, api_->cubin_size, api_->get_cubin)
              : without_terminators(fetch(program, api_->ptx_size, api_->get_ptx)),
          std::move(log)};
}

}  // namespace spherelab
