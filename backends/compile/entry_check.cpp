#include "backends/compile/entry_check.h"

#include <fmt/core.h>

#include <charconv>

#include "kernels/params_layout.h"
#include "support/errors.h"

namespace spherelab {
namespace {

constexpr std::size_t kParamsBytes = sizeof(kernel::RenderParams);

std::optional<std::size_t> number_after(std::string_view words, std::string_view text) {
  const std::size_t at = text.find(words);
  if (at == text.npos) return std::nullopt;
  std::size_t number = 0;
  std::from_chars(text.data() + at + words.size(), text.data() + text.size(), number);
  return number;
}

}  // namespace

void check_entry_points(std::string_view ptx, const UserCode& code) {
  const auto has = [&](std::string_view part) { return ptx.find(part) != ptx.npos; };
  if (!has(".entry ")) {
    throw BuildError(fmt::format(
        "{} has no entry point: it defines no __global__ function, or only templates that nothing "
        "instantiates",
        code.kernel));
  }
  if (!code.launch.empty()) return;
  if (has(".entry _Z16spherelab_render"))
    throw BuildError(code.kernel + R"(: spherelab_render must be declared extern "C")");
  const std::size_t entry = ptx.find(".entry spherelab_render(");
  if (entry == ptx.npos) return;

  const auto version = number_after(" spherelab_params_version = ", ptx);
  if (version && version != kernel::kParamsVersion) {
    throw BuildError(fmt::format(
        "{0} has its own copy of version {1} of the kernel's parameters, and the parameters are "
        "now "
        "version {2}.\n"
        "If an earlier release wrote it with --emit source, run `spherelab kernel --emit source -o "
        "new.cu` and make your changes again there.\n"
        "Otherwise, replace its RenderParams and spherelab_params_version with #include "
        "\"kernels/entry.h\", which stays current.",
        code.kernel, *version, kernel::kParamsVersion));
  }
  const std::string_view parameters = ptx.substr(entry, ptx.find(')', entry) - entry);
  if (number_after("[", parameters) != kParamsBytes || parameters.find(',') != ptx.npos) {
    throw BuildError(fmt::format(
        "{}: spherelab_render must take one RenderParams, of {} bytes, from kernels/entry.h; other "
        "parameters need --launch FILE.toml",
        code.kernel, kParamsBytes));
  }
  if (!version) {
    throw BuildError(code.kernel +
                     " does not define spherelab_params_version; include kernels/entry.h");
  }
}

}  // namespace spherelab
