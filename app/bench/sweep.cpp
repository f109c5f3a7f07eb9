#include "app/bench/sweep.h"

#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {

std::vector<NamedVariant> swept(const std::vector<NamedVariant>& variants, std::string_view sweep) {
  const std::size_t equals = sweep.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("--sweep must be like block=8x8,16x8, not {}", in_quotes(sweep));
  }
  const std::string_view assignment = sweep.substr(0, equals + 1);
  std::vector<NamedVariant> all;
  for (const NamedVariant& variant : variants) {
    std::string stem;
    for (const std::string_view piece : split(variant.name, ':')) {
      if (!piece.starts_with(assignment)) stem.append(piece).push_back(':');
    }
    for (const std::string_view value : split(sweep.substr(equals + 1), ',')) {
      const std::string name = fmt::format("{}{}{}", stem, assignment, trim(value));
      all.push_back({name, parse_variant(name)});
    }
  }
  return all;
}

}  // namespace spherelab
