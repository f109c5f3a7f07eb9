#include "backends/compile/nvrtc.h"

#include <fmt/core.h>
#include <nvrtc.h>

#include "backends/compile/diagnostics.h"
#include "backends/compile/nvrtc_headers.h"
#include "backends/compile/toolkit.h"
#include "support/build_config.h"
#include "support/errors.h"
#include "support/failure.h"
#include "support/stages.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

std::string nvrtc_remedy() {
  return fmt::format(
      "Install NVRTC {} (part of the CUDA Toolkit) and set CUDA_HOME to it, or use "
      "--backend=aot or --backend=ptx, which do not need it.",
      build::kCudaMajor);
}

SharedLibrary open_nvrtc() {
  std::string error;
  const auto library =
      open_toolkit_library(fmt::format("libnvrtc.so.{}", build::kCudaMajor), error);
  if (!library) throw Unavailable({fmt::format("NVRTC is missing ({})", error), nvrtc_remedy()});
  return *library;
}

/// NVRTC opens this library by name, and the loader does not look in NVRTC's own folder.
void open_builtins(const SharedLibrary& nvrtc, int major, int minor, bool was_named) {
  const std::string file = fmt::format("libnvrtc-builtins.so.{}.{}", major, minor);
  std::string error;
  if (was_named && SharedLibrary::open(nvrtc.path().parent_path() / file, error)) return;
  if (open_toolkit_library(file, error, nvrtc.path().parent_path())) return;
  throw Unavailable(
      {fmt::format("NVRTC's builtins are missing ({})", error),
       fmt::format("Put {} beside {}; they come in one package.", file, nvrtc.path().string())});
}

constexpr std::string_view kUsesToolkit = "-DSPHERELAB_USES_TOOLKIT";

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

}  // namespace

struct Nvrtc::Api {
  explicit Api(const SharedLibrary& opened) : library(opened) {}

  SharedLibrary library;
#define SPHERELAB_FIND(symbol) \
  reinterpret_cast<decltype(&(symbol))>(required_symbol(library, #symbol, nvrtc_remedy()))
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
  decltype(&nvrtcGetLTOIRSize) lto_size = SPHERELAB_FIND(nvrtcGetLTOIRSize);
  decltype(&nvrtcGetLTOIR) get_lto = SPHERELAB_FIND(nvrtcGetLTOIR);
#undef SPHERELAB_FIND
};

const Nvrtc& Nvrtc::instance(const std::string& toolkit) {
  if (!toolkit.empty()) {
    // First, or the loader would later answer for the usual one with this one, of the same name.
    attempt([] { open_nvrtc(); });
    return tool_of<Nvrtc>(toolkit, [](const ToolkitFolder& folder) {
      return std::make_unique<Nvrtc>(folder.open("libnvrtc"));
    });
  }
  static const Nvrtc kInstance(open_nvrtc, false);
  return kInstance;
}

Nvrtc::Nvrtc(const std::function<SharedLibrary()>& open, bool was_named) {
  Stopwatch stopwatch;
  api_ = std::make_unique<Api>(open());
  check(api_->version(&major_, &minor_));
  open_builtins(api_->library, major_, minor_, was_named);
  const std::filesystem::path file = api_->library.path();
  fingerprint_ = fmt::format("{} {} {}", name(), file.filename().string(), file_size(file));

  include_folders_ = toolkit_include_folders(file, major_);
  for (const std::filesystem::path& folder : include_folders_)
    fingerprint_ += " " + folder.string();

  int count = 0;
  check(api_->count_architectures(&count));
  architectures_.resize(static_cast<std::size_t>(count));
  check(api_->get_architectures(architectures_.data()));
  startup_ms_ = stopwatch.lap();
}

Nvrtc::~Nvrtc() = default;

std::string Nvrtc::name() const { return fmt::format("NVRTC {}.{}", major_, minor_); }

std::filesystem::path Nvrtc::path() const { return api_->library.path(); }

std::vector<std::string> Nvrtc::flags(const Target& target, const KernelOptions& options) const {
  std::vector<std::string> flags = compiler_flags(options);
  flags.push_back(fmt::format("--gpu-architecture={}_{}",
                              target.kind == CodeKind::kCubin ? "sm" : "compute", target.number()));
  flags.insert(flags.end(),
               {"--ptxas-options=--verbose", "--ptxas-options=--warn-on-double-precision-use"});
  if (target.kind == CodeKind::kLtoIr) flags.insert(flags.end(), {"-dlto", "-rdc=true"});
  // NVRTC's own cache has been seen to return code that was built with other floating-point flags.
  if (std::pair(major_, minor_) >= std::pair(12, 9)) flags.emplace_back("--no-cache");
  return flags;
}

GpuCode Nvrtc::compile(CodeKind kind, const Unit& unit, std::vector<std::string> flags) const {
  if (unit.is_users) {
    // First, so that no header which a user's flag brings in can redefine the prelude's words.
    flags.insert(flags.begin(), {"--device-as-default-execution-space", "--device-int128",
                                 fmt::format("--pre-include={}", kNvrtcPrelude)});
    if (uses_toolkit_headers(unit, include_folders_)) flags.emplace_back(kUsesToolkit);
    for (const std::string& folder : unit.include_folders)
      flags.push_back("--include-path=" + folder);
    for (const std::filesystem::path& folder : include_folders_)
      flags.push_back("--include-path=" + folder.string());
  }
  const auto once = [&](const auto& all) { return compile_once(kind, unit, all); };
  try {
    return in_either_standard(unit, flags, once);
  } catch (const BuildError& error) {
    if (std::string_view(error.what()).find("namespace \"std\" has no member") == std::string::npos)
      throw;
  }
  // The host's <cmath> brings these along, so sources rely on them unasked. They are slow to read.
  flags.insert(flags.end(), {"--pre-include=algorithm", "--pre-include=limits",
                             "--pre-include=type_traits", "--pre-include=utility"});
  if (!has_word(flags, kUsesToolkit)) flags.insert(flags.begin(), std::string(kUsesToolkit));
  return in_either_standard(unit, flags, once);
}

GpuCode Nvrtc::compile_once(CodeKind kind, const Unit& unit, std::vector<std::string> flags) const {
  // Quoted includes are looked for beside this name, which must not be in the working directory.
  constexpr const char* kName = "/dev/null/kernel.cu";
  MemoryHeaders headers = unit.is_users ? memory_headers(unit) : MemoryHeaders{};
  const auto on_disk =
      has_word(flags, kUsesToolkit) ? move_to_disk_if_needed(headers, include_folders_) : nullptr;
  if (on_disk) flags.insert(flags.begin(), "--include-path=" + (*on_disk / "").string());
  nvrtcProgram program = nullptr;
  check(api_->create(&program, unit.text.c_str(), kName, static_cast<int>(headers.names.size()),
                     c_strings(headers.texts).data(), c_strings(headers.names).data()));
  const std::unique_ptr<nvrtcProgram, decltype(api_->destroy)> owner(&program, api_->destroy);

  const nvrtcResult result =
      api_->compile(program, static_cast<int>(flags.size()), c_strings(flags).data());
  std::string log = without_terminators(fetch(program, api_->log_size, api_->get_log));
  log = without_toolkit_warnings(log, include_folders_);
  replace_all(log, kName, unit.name);
  if (result != NVRTC_SUCCESS) {
    throw BuildError(fmt::format("the kernel did not compile ({}):\n{}{}",
                                 api_->error_string(result), with_advice(warnings_in(log)),
                                 unit.is_users ? nvrtc_advice(log, include_folders_) : ""));
  }
  if (kind == CodeKind::kLtoIr) return {fetch(program, api_->lto_size, api_->get_lto), log};
  const std::string ptx = without_terminators(fetch(program, api_->ptx_size, api_->get_ptx));
  return {kind == CodeKind::kPtx ? ptx : fetch(program, api_->cubin_size, api_->get_cubin), log,
          unit.is_users ? ptx : "", name()};
}

}  // namespace spherelab
