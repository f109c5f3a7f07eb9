#include "instruments/bench/sweep.h"

#include <fmt/format.h>

#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {

std::vector<NamedVariant> swept(const std::vector<NamedVariant>& variants, std::string_view sweep) {
  const std::size_t equals = sweep.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("--sweep must be like block=8x8,16x8, not {}", in_quotes(sweep));
  }
  // A macro is swept by its name. Flags and links add to those that a variant has.
  const std::string_view option = sweep.substr(0, equals);
  const std::size_t end = option == "define" ? sweep.find('=', equals + 1) : equals;
  if (end == std::string_view::npos)
    throw InputError("--sweep of a macro must be like define=N=1,2,4, not {}", in_quotes(sweep));
  const std::string_view assignment = sweep.substr(0, end + 1);
  const bool adds = option == "flag" || option == "link";
  const bool may_be_left_out = adds || option == "toolkit";
  std::vector<NamedVariant> all;
  for (const NamedVariant& variant : variants) {
    std::vector<std::string_view> stem = split_unescaped(variant.name, ':');
    std::erase_if(stem, [&](std::string_view piece) {
      return !adds && (piece.starts_with(assignment) || piece == sweep.substr(0, end));
    });
    for (const std::string_view value : split_unescaped(sweep.substr(end + 1), ',')) {
      std::string name = fmt::to_string(fmt::join(stem, ":"));
      if (!value.empty() || !may_be_left_out) name += fmt::format(":{}{}", assignment, trim(value));
      all.push_back({name, parse_variant(name)});
    }
  }
  return all;
}

}  // namespace spherelab
