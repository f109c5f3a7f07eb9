#include "instruments/bench/contenders.h"

#include "instruments/bench/sweep.h"
#include "support/input_error.h"

namespace spherelab {

std::vector<NamedVariant> variants_to_time(const std::vector<std::string>& texts,
                                           const std::vector<std::string>& sweeps,
                                           const Registry& registry, const NoteSink& note) {
  std::vector<NamedVariant> variants = listed_variants(texts, registry, note);
  if (texts.empty() && sweeps.empty() && !registry.obstacle("nvrtc")) {
    for (const char* name : {"nvrtc:specialize", "nvrtc:specialize:math=fast"}) {
      variants.push_back({name, parse_variant(name)});
    }
  }
  for (const std::string& sweep : sweeps) variants = swept(variants, sweep);
  for (NamedVariant& named_variant : variants)
    named_variant.variant = registry.completed(named_variant.variant);
  std::erase_if(variants, [&](const NamedVariant& swept_variant) {
    const auto objection = attempt([&] { registry.check(swept_variant.variant); });
    if (!objection) return false;
    // A backend that nobody named is not at fault for lacking an option.
    if (!texts.empty()) throw InputError("{}", objection->message);
    note("leaving out " + objection->message);
    return true;
  });
  if (variants.empty())
    throw Unavailable({"no backend that works here has the options to sweep", "They need a GPU."});
  return variants;
}

std::vector<NamedVariant> tuning_starts(const std::vector<std::string>& texts,
                                        const std::vector<std::string>& sweeps,
                                        const Registry& registry, const NoteSink& note) {
  const auto usual = [&] {
    const bool suits_nvrtc = !attempt([&] { registry.check(parse_variant("nvrtc")); });
    return std::vector<std::string>{suits_nvrtc ? "nvrtc" : "auto"};
  };
  std::vector<NamedVariant> starts =
      listed_variants(texts.empty() ? usual() : texts, registry, note);
  for (const std::string& sweep : sweeps) {
    for (const NamedVariant& named_variant : swept(starts, sweep))
      registry.check(named_variant.variant);
  }
  return starts;
}

}  // namespace spherelab
