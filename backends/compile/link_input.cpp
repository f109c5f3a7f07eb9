#include "backends/compile/link_input.h"

#include <fmt/format.h>

#include <algorithm>

#include "backends/code/elf_file.h"
#include "backends/code/fatbin.h"
#include "backends/code/image.h"
#include "backends/compile/image_check.h"
#include "support/errors.h"
#include "support/files/input_file.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

struct HeldCode {
  ImageKind kind;
  Architecture architecture;
};

std::vector<HeldCode> code_in(LinkInput& input) {
  using enum LinkInput::Form;
  std::string_view bytes = input.bytes;
  input.form = is_fatbin(bytes)                               ? kFatbin
               : !is_elf(bytes)                               ? kPtx
               : ElfFile(bytes).header().e_machine == EM_CUDA ? kCubin
                                                              : kObject;
  if (input.form == kPtx || input.form == kCubin) {
    const ImageInfo info = describe_image(bytes);
    if (input.form == kCubin && !info.is_relocatable)
      throw InputError("it is linked already; compile it with nvcc -rdc=true");
    return {{info.kind, info.architecture}};
  }
  if (input.form == kObject) {
    bytes = ElfFile(bytes).contents("__nv_relfatbin");
    if (!is_fatbin(bytes))
      throw InputError("it has no relocatable device code; compile it with nvcc -dc");
  }
  std::vector<HeldCode> held;
  for (const FatbinImage& image : read_fatbin(bytes))
    held.push_back({image.kind, image.architecture});
  return held;
}

/// nvcc writes them beside the LTO-IR, as "-ftz=0 -prec_div=1 -prec_sqrt=1 -fmad=1".
std::vector<std::string> switches_unlike(std::string_view bytes, const FloatOptions& math) {
  constexpr std::size_t kLength = 48;
  const std::string_view recorded =
      bytes.substr(std::min(bytes.find("-ftz="), bytes.size()), kLength);
  std::vector<std::string> unlike;
  for (const auto& [name, member] : kFloatSwitches) {
    std::string other = fmt::format("{}={:d}", name, !(math.*member));
    std::ranges::replace(other, '-', '_');
    if (recorded.find(other) != recorded.npos)
      unlike.push_back(fmt::format("--{}={}", name, !(math.*member)));
  }
  return unlike;
}

}  // namespace

LinkInput read_link_input(const std::string& path, const Target& target) {
  std::string bytes = read_whole_file(path);
  if (bytes.starts_with("!<arch>"))
    throw BuildError(path + " is an archive; take its objects out with ar x, and link those");
  if (!is_elf(bytes) && !is_fatbin(bytes) && bytes.find(".version") == std::string::npos)
    throw BuildError(path + " cannot be linked: it is not a .cu file, an object, a fatbin or PTX");
  LinkInput input{path, {}, checked_image(path, std::move(bytes)), false, false};
  std::vector<std::string> names;
  try {
    for (const auto& [kind, architecture] : code_in(input)) {
      names.push_back(architecture.name(kind));
      if (suits(kind, architecture, target.architecture))
        (kind == ImageKind::kLtoIr ? input.has_lto_ir : input.has_plain_code) = true;
    }
  } catch (const InputError& error) {
    throw BuildError(fmt::format("{} cannot be linked: {}", path, error.what()));
  }
  if (input.has_lto_ir || input.has_plain_code) return input;
  throw BuildError(
      fmt::format("{0} has code for {1}, and none that sm_{2} can use; compile it with -gencode "
                  "arch=compute_{2},code=[compute_{2},lto_{2}]",
                  path, fmt::join(names, ", "), target.number()));
}

std::string link_warnings(const LinkInput& input, const FloatOptions& math, bool optimizes) {
  std::string warnings;
  if (optimizes && !input.has_lto_ir) {
    warnings += fmt::format(
        "warning: {} has no LTO-IR, so its functions are not inlined, and keep the arithmetic that "
        "they were compiled with; nvcc -dc -dlto adds it\n",
        input.name);
  }
  if (const auto unlike = switches_unlike(input.bytes, math); !unlike.empty()) {
    warnings += fmt::format(
        "warning: {} was compiled with {}, unlike this variant, and a link does not reliably undo "
        "that\n",
        input.name, fmt::join(unlike, " "));
  }
  return warnings;
}

}  // namespace spherelab
