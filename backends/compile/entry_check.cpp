#include "backends/compile/entry_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/code/image.h"
#include "backends/code/ptx.h"
#include "backends/compile/entry_points.h"
#include "kernels/params_layout.h"
#include "support/errors.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

constexpr std::string_view kVersionName = "spherelab_params_version";

void check_version(const std::string& text, const std::string& file) {
  const Ptx ptx(text);
  const auto found = std::ranges::find(ptx.variables(), kVersionName, &PtxData::name);
  if (found == ptx.variables().end()) return;
  const std::string_view version = trim(found->initializer);
  if (version == std::to_string(kernel::kParamsVersion)) return;
  throw BuildError(fmt::format(
      "{} has its own copy of version {} of the kernel's parameters, and the parameters are now "
      "version {}.\n"
      "If an earlier release wrote it with --emit source, run `spherelab kernel --emit source -o "
      "new.cu` and make your changes again there.\n"
      "Otherwise, replace its RenderParams and {} with #include \"kernels/entry.h\", which stays "
      "current.",
      file, version, kernel::kParamsVersion, kVersionName));
}

}  // namespace

void check_entry_points(const GpuCode& made, const UserCode& code) {
  const ImageInfo info = describe_image(made.image);
  if (info.kernels.empty()) {
    throw BuildError(fmt::format(
        "{} has no entry point: it defines no __global__ function, or only templates that nothing "
        "instantiates",
        code.kernel));
  }
  if (!code.launch.empty()) return;
  const auto is_mangled = [](const KernelInfo& it) {
    return it.name.starts_with("_Z16spherelab_render");
  };
  if (std::ranges::any_of(info.kernels, is_mangled))
    throw BuildError(code.kernel + R"(: spherelab_render must be declared extern "C")");
  const auto entry = std::ranges::find(info.kernels, kGeneralEntry, &KernelInfo::name);
  if (entry == info.kernels.end()) return;

  check_version(made.ptx, code.kernel);
  constexpr std::uint32_t kBytes = sizeof(kernel::RenderParams);
  if (entry->parameter_sizes != std::vector{kBytes}) {
    throw BuildError(fmt::format(
        "{}: spherelab_render must take one RenderParams, of {} bytes, from kernels/entry.h; other "
        "parameters need --launch FILE.toml",
        code.kernel, kBytes));
  }
  if (!has_word(names_of(info.variables), kVersionName))
    throw BuildError(
        fmt::format("{} does not define {}; include kernels/entry.h", code.kernel, kVersionName));
}

}  // namespace spherelab
