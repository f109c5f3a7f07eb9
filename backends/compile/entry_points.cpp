#include "backends/compile/entry_points.h"

#include <fmt/core.h>

namespace spherelab {

std::string entry_point(const std::optional<std::string>& pipeline) {
  return pipeline ? fmt::format("{}_{}", kGeneralEntry, *pipeline) : std::string(kGeneralEntry);
}

std::string with_only_entry(std::string_view ptx, std::string_view name) {
  constexpr std::string_view kOpening = ".visible .entry ";
  constexpr std::string_view kClosing = "\n}\n";  // Inner blocks are indented.
  const std::string wanted = fmt::format("{}{}(", kOpening, name);
  const std::string any = fmt::format("{}{}", kOpening, kGeneralEntry);
  std::string kept;
  for (std::size_t begin = ptx.find(any); begin != ptx.npos; begin = ptx.find(any)) {
    const std::size_t end = ptx.find(kClosing, begin) + kClosing.size();
    kept += ptx.substr(0, ptx.substr(begin).starts_with(wanted) ? end : begin);
    ptx.remove_prefix(end);
  }
  return kept += ptx;
}

}  // namespace spherelab
