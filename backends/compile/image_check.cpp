#include "backends/compile/image_check.h"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "support/errors.h"

namespace spherelab {
namespace {

bool is_cubin(std::string_view image) { return image.starts_with(ELFMAG); }

/// The size that a binary's header claims, or more than it has if that is cut off too.
std::uint64_t claimed_size(std::string_view image) {
  if (is_cubin(image)) {
    Elf64_Ehdr header{};
    if (image.size() < sizeof header) return sizeof header;
    std::memcpy(&header, image.data(), sizeof header);
    return std::max(header.e_shoff + std::uint64_t{header.e_shnum} * header.e_shentsize,
                    header.e_phoff + std::uint64_t{header.e_phnum} * header.e_phentsize);
  }
  struct {
    std::uint32_t magic;
    std::uint16_t version, size;
    std::uint64_t body_size;
  } header{};
  if (image.size() < sizeof header) return sizeof header;
  std::memcpy(&header, image.data(), sizeof header);
  return std::max(header.body_size, header.size + header.body_size);
}

/// The compiler's own helpers and the system's calls, whose stacks are known.
bool is_known_callee(std::string_view text) {
  const auto names = {"__internal", "__cuda", "vprintf", "__assertfail", "malloc", "free"};
  return std::ranges::any_of(names, [&](const char* name) { return text.find(name) != text.npos; });
}

}  // namespace

bool is_fatbin(std::string_view image) { return image.starts_with("\x50\xED\x55\xBA"); }

std::string checked_image(const std::string& name, std::string bytes) {
  if (is_cubin(bytes) || is_fatbin(bytes)) {
    if (claimed_size(bytes) <= bytes.size()) return bytes;
    throw BuildError(fmt::format("{} is cut off: it has {} of {} bytes", name, bytes.size(),
                                 claimed_size(bytes)));
  }
  if (bytes.find(".version") != std::string::npos) return bytes;
  throw BuildError(name + " is not PTX, a cubin or a fatbin");
}

bool may_recurse(std::string_view image) {
  if (is_fatbin(image)) return true;  // Its code is compressed.
  // A cubin names each function after its caller. In PTX, a call lasts until the semicolon.
  const std::string_view mark = is_cubin(image) ? "$spherelab_render" : "\tcall";
  const char end = is_cubin(image) ? '\0' : ';';
  for (auto at = image.find(mark); at != image.npos; at = image.find(mark, at + 1)) {
    if (!is_known_callee(image.substr(at, image.find(end, at) - at))) return true;
  }
  return false;
}

}  // namespace spherelab
