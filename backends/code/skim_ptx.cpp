#include "backends/code/skim_ptx.h"

#include <algorithm>
#include <cmath>

#include "backends/code/call_graph.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

constexpr std::string_view kPtxSpaces = " \t\r\n";

std::string_view word_at_start(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kPtxSpaces), text.size()));
  return text.substr(0, text.find_first_of(" \t\r\n,(;"));
}

/// What follows the next `directive` that is not in a line's comment. Empty if there is none.
std::string_view after_directive(std::string_view text, std::string_view directive) {
  for (auto at = text.find(directive); at != text.npos; at = text.find(directive, at + 1)) {
    const std::string_view line = text.substr(0, at).substr(text.rfind('\n', at) + 1);
    const std::string_view rest = text.substr(at + directive.size());
    if (line.find("//") == line.npos && rest.find_first_of(kPtxSpaces) == 0) return rest;
  }
  return {};
}

/// 87 for "8.7", and 0 for what is no version.
int version_in_tenths(std::string_view text) {
  const double version = to_number(text).value_or(0);
  return version > 0 && version < 100 ? static_cast<int>(std::lround(version * 10)) : 0;
}

}  // namespace

ImageInfo ptx_origin(std::string_view text) {
  ImageInfo info;
  info.kind = ImageKind::kPtx;
  const std::string_view rest = after_directive(text, ".version");
  const auto target = to_architecture(word_at_start(after_directive(rest, ".target")));
  if (!target) return info;
  info.architecture = *target;
  info.ptx_version = version_in_tenths(word_at_start(rest));

  // NVIDIA's compilers sign with "Cuda compilation tools, release 13.0, V13.0.88".
  constexpr std::string_view kRelease = "tools, release ";
  const std::string_view head = text.substr(0, text.size() - rest.size());
  if (const auto at = head.find(kRelease); at != head.npos) {
    info.toolkit = version_in_tenths(word_at_start(head.substr(at + kRelease.size())));
    info.compiler = "NVVM " + std::string(word_at_start(head.substr(head.find('V', at) + 1)));
  }
  return info;
}

ImageInfo skim_ptx(std::string_view text) {
  ImageInfo info = ptx_origin(text);
  for (std::string_view rest = text; !(rest = after_directive(rest, ".entry")).empty();) {
    const std::size_t end = rest.find_first_of("{;");
    if (end == rest.npos) break;
    if (rest[end] == '{') info.kernels.emplace_back().name = word_at_start(rest);
    rest.remove_prefix(end);
  }
  for (std::string_view rest = text; !(rest = after_directive(rest, ".extern .func")).empty();) {
    const bool has_result = word_at_start(rest).empty();
    const std::string_view name =
        word_at_start(has_result ? rest.substr(rest.find(')') + 1) : rest);
    if (!is_system_call(name)) info.unresolved.emplace_back(name);
  }
  return info;
}

}  // namespace spherelab
