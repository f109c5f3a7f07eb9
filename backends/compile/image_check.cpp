#include "backends/compile/image_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "backends/code/cubin.h"
#include "backends/code/elf_file.h"
#include "backends/code/image.h"
#include "support/errors.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

/// The size that a binary's header claims, or more than it has if that is cut off too.
std::uint64_t claimed_size(std::string_view image) {
  if (image.size() < sizeof(Elf64_Ehdr)) return sizeof(Elf64_Ehdr);
  return is_fatbin(image) ? fatbin_size(image) : cubin_size(image);
}

bool has_unbounded_stack(std::string_view image) {
  return std::ranges::any_of(describe_image(image).kernels,
                             [](const KernelInfo& it) { return it.unbounded_stack.has_value(); });
}

}  // namespace

std::string checked_image(const std::string& name, std::string bytes) {
  if (is_elf(bytes) || is_fatbin(bytes)) {
    if (claimed_size(bytes) <= bytes.size()) return bytes;
    throw BuildError(fmt::format("{} is cut off: it has {} of {} bytes", name, bytes.size(),
                                 claimed_size(bytes)));
  }
  if (bytes.find(".version") != std::string::npos) return bytes;
  throw BuildError(name + " is not PTX, a cubin or a fatbin");
}

bool may_recurse(std::string_view image) {
  try {
    if (!is_fatbin(image)) return has_unbounded_stack(image);
    return std::ranges::any_of(read_fatbin(image), [](const FatbinImage& it) {
      return it.kind != ImageKind::kLtoIr && has_unbounded_stack(it.unpacked());
    });
  } catch (const InputError&) {
    return true;  // A driver may read what this cannot, and a spare stack does no harm.
  }
}

}  // namespace spherelab
