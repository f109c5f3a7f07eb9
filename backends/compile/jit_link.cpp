#include "backends/compile/jit_link.h"

#include <fmt/core.h>
#include <nvJitLink.h>

#include <algorithm>
#include <array>
#include <utility>

#include "backends/compile/diagnostics.h"
#include "backends/compile/nvrtc.h"
#include "backends/compile/toolkit.h"
#include "support/build_config.h"
#include "support/errors.h"
#include "support/failure.h"

namespace spherelab {
namespace {

std::string linker_remedy() {
  return fmt::format(
      "Install the nvJitLink of CUDA {} or a later {}.x, and see that no older one comes first "
      "in LD_LIBRARY_PATH; or use --backend=nvrtc, which does not need it.",
      build::kCudaVersion, build::kCudaMajor);
}

SharedLibrary open_linker() {
  std::string error;
  const auto library =
      open_toolkit_library(fmt::format("libnvJitLink.so.{}", build::kCudaMajor), error);
  if (!library)
    throw Unavailable({fmt::format("nvJitLink is missing ({})", error), linker_remedy()});
  return *library;
}

/// Each release exports its functions under its own number, and under those of earlier ones.
std::string numbered(std::string_view symbol, std::pair<int, int> version) {
  return fmt::format("__{}_{}_{}", symbol, version.first, version.second);
}

std::pair<int, int> version_of(const SharedLibrary& library) {
  // Before 12.3, only the numbered names tell.
  const auto ask = library.find<int (*)(unsigned*, unsigned*)>("nvJitLinkVersion");
  for (int minor = 3; ask == nullptr && minor >= 0; --minor) {
    if (library.find<void*>(numbered("nvJitLinkCreate", {12, minor}).c_str()) != nullptr)
      return {12, minor};
  }
  unsigned major = 0;
  unsigned minor = 0;
  if (ask == nullptr || ask(&major, &minor) != NVJITLINK_SUCCESS) {
    throw Unavailable(
        {fmt::format("{} does not say which nvJitLink it is", library.path().string()),
         linker_remedy()});
  }
  return {major, minor};
}

/// It cannot read the IR of a compiler that is newer than itself, or of another major version.
std::pair<int, int> checked_version(const SharedLibrary& library, std::pair<int, int> needed) {
  const std::pair<int, int> version = version_of(library);
  if (version.first == needed.first && version >= needed) return version;
  throw Unavailable(
      {fmt::format("{} is nvJitLink {}.{}, which does not match the code that it must link, from "
                   "CUDA {}.{}",
                   library.path().string(), version.first, version.second, needed.first,
                   needed.second),
       linker_remedy()});
}

nvJitLinkInputType type_of(LinkInput::Form form) {
  constexpr std::array kTypes{NVJITLINK_INPUT_LTOIR, NVJITLINK_INPUT_FATBIN, NVJITLINK_INPUT_OBJECT,
                              NVJITLINK_INPUT_PTX, NVJITLINK_INPUT_CUBIN};
  return kTypes.at(static_cast<std::size_t>(form));
}

}  // namespace

struct JitLink::Api {
  Api(const SharedLibrary& opened, std::pair<int, int> needed)
      : library(opened), version(checked_version(opened, needed)) {}

  /// Before 12.3 there are no plain names.
  void* address_of(const char* symbol) const {
    if (void* const plain = library.find<void*>(symbol)) return plain;
    return required_symbol(library, numbered(symbol, version).c_str(), linker_remedy());
  }

  SharedLibrary library;
  std::pair<int, int> version;
// NOLINTBEGIN(bugprone-macro-parentheses): a name cannot be in parentheses.
#define SPHERELAB_LINKER(member, symbol) \
  decltype(&(symbol)) member = reinterpret_cast<decltype(&(symbol))>(address_of(#symbol))
  // NOLINTEND(bugprone-macro-parentheses)
  SPHERELAB_LINKER(create, nvJitLinkCreate);
  SPHERELAB_LINKER(destroy, nvJitLinkDestroy);
  SPHERELAB_LINKER(add, nvJitLinkAddData);
  SPHERELAB_LINKER(complete, nvJitLinkComplete);
  SPHERELAB_LINKER(errors_size, nvJitLinkGetErrorLogSize);
  SPHERELAB_LINKER(get_errors, nvJitLinkGetErrorLog);
  SPHERELAB_LINKER(remarks_size, nvJitLinkGetInfoLogSize);
  SPHERELAB_LINKER(get_remarks, nvJitLinkGetInfoLog);
  SPHERELAB_LINKER(ptx_size, nvJitLinkGetLinkedPtxSize);
  SPHERELAB_LINKER(get_ptx, nvJitLinkGetLinkedPtx);
  SPHERELAB_LINKER(cubin_size, nvJitLinkGetLinkedCubinSize);
  SPHERELAB_LINKER(get_cubin, nvJitLinkGetLinkedCubin);
#undef SPHERELAB_LINKER
};

const JitLink& JitLink::instance(const std::string& toolkit) {
  if (!toolkit.empty()) {
    // First, or the loader would later answer for the usual one with this one, of the same name.
    attempt([] { open_linker(); });
    return tool_of<JitLink>(toolkit, [&](const ToolkitFolder& folder) {
      return std::make_unique<JitLink>(folder.open("libnvJitLink"),
                                       Nvrtc::instance(toolkit).version());
    });
  }
  static const JitLink kInstance = [] {
    const SharedLibrary library = open_linker();
    return JitLink(library, std::max(std::pair(build::kCudaMajor, build::kCudaMinor),
                                     Nvrtc::instance().version()));
  }();
  return kInstance;
}

JitLink::JitLink(const SharedLibrary& library, std::pair<int, int> needed)
    : api_(std::make_unique<Api>(library, needed)) {}
JitLink::~JitLink() = default;

std::string JitLink::name() const {
  return fmt::format("nvJitLink {}.{}", api_->version.first, api_->version.second);
}
std::pair<int, int> JitLink::version() const { return api_->version; }
std::filesystem::path JitLink::path() const { return api_->library.path(); }

std::vector<std::string> JitLink::flags(const Target& target, const KernelOptions& options) const {
  const FloatOptions& math = options.math;
  std::vector<std::string> flags{"-lto",
                                 fmt::format("-arch=sm_{}", target.number()),
                                 fmt::format("-fma={:d}", math.fmad),
                                 fmt::format("-ftz={:d}", math.ftz),
                                 fmt::format("-prec-div={:d}", math.prec_div),
                                 fmt::format("-prec-sqrt={:d}", math.prec_sqrt),
                                 "-Xptxas=--verbose",
                                 "-Xptxas=--warn-on-double-precision-use"};
  if (const auto limit = register_limit(options))
    flags.push_back(fmt::format("-maxrregcount={}", *limit));
  if (target.kind == CodeKind::kPtx) flags.emplace_back("-ptx");
  if (options.lineinfo) flags.emplace_back("-lineinfo");
  for (const std::string& flag : options.flags) {
    if (is_for_ptxas(flag)) flags.push_back("-Xptxas=" + flag.substr(flag.find_first_of("= ") + 1));
  }
  if (api_->version >= std::pair(12, 6)) flags.emplace_back("-no-cache");
  return flags;
}

GpuCode JitLink::link(CodeKind kind, const std::vector<LinkInput>& inputs,
                      const std::vector<std::string>& flags) const {
  std::vector<const char*> arguments = c_strings(flags);
  nvJitLinkHandle linker = nullptr;
  const auto fetch = [&](auto get_size, auto get) {
    std::size_t size = 0;
    std::string bytes(get_size(linker, &size) == NVJITLINK_SUCCESS ? size + 1 : 0, '\0');
    if (size > 0) get(linker, bytes.data());
    bytes.resize(size);
    return bytes;
  };
  const auto check = [&](nvJitLinkResult result) {
    if (result == NVJITLINK_SUCCESS) return;
    const std::string errors = linker != nullptr ? fetch(api_->errors_size, api_->get_errors) : "";
    throw BuildError(fmt::format("the kernel did not link (nvJitLink error {}):\n{}",
                                 static_cast<int>(result),
                                 with_advice(warnings_in(without_terminators(errors)))));
  };
  check(api_->create(&linker, static_cast<std::uint32_t>(arguments.size()), arguments.data()));
  // Only now: nvJitLink 12.4 crashes when it destroys a linker that it failed to create.
  const std::unique_ptr<nvJitLinkHandle, decltype(api_->destroy)> owner(&linker, api_->destroy);
  for (const LinkInput& input : inputs) {
    const std::size_t size = input.bytes.size() + (input.form == LinkInput::Form::kPtx ? 1 : 0);
    check(api_->add(linker, type_of(input.form), input.bytes.c_str(), size, input.name.c_str()));
  }
  check(api_->complete(linker));
  return {kind == CodeKind::kPtx ? without_terminators(fetch(api_->ptx_size, api_->get_ptx))
                                 : fetch(api_->cubin_size, api_->get_cubin),
          without_terminators(fetch(api_->remarks_size, api_->get_remarks))};
}

}  // namespace spherelab
