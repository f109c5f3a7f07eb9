#include "backends/registry/variant_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "backends/compile/user_code.h"

namespace spherelab {
namespace {

std::vector<NamedVariant> usable_backends(const Registry& registry, const NoteSink& note) {
  std::vector<NamedVariant> variants;
  std::string last_reason;
  for (const std::string_view name : registry.names()) {
    const auto obstacle = registry.obstacle(name);
    const Variant variant = registry.completed(parse_variant(name));
    if (const auto objection = registry.find(name).objection(variant.options)) {
      note(fmt::format("leaving out {}: {}", name, *objection));
    } else if (!obstacle) {
      variants.push_back({std::string(name), variant});
    } else {
      const bool is_same = obstacle->reason == std::exchange(last_reason, obstacle->reason);
      note(fmt::format("leaving out {}: {}", name, is_same ? "likewise" : obstacle->reason));
    }
  }
  return variants;
}

}  // namespace

NamedVariant choose_variant(const std::string& text, const Registry& registry,
                            const NoteSink& note) {
  const Variant asked = parse_variant(text);
  const Variant chosen = registry.resolve(asked);
  const std::string name = chosen.backend + text.substr(asked.backend.size());
  if (chosen.backend != asked.backend) {
    const auto obstacle = registry.obstacle(registry.names().front());
    note(fmt::format("auto chose {}{}", name, obstacle ? ", because " + obstacle->reason : ""));
  }
  return {name, chosen, chosen.backend != asked.backend};
}

std::vector<NamedVariant> listed_variants(const std::vector<std::string>& texts,
                                          const Registry& registry, const NoteSink& note) {
  std::vector<NamedVariant> variants;
  variants.reserve(texts.size());
  for (const std::string& text : texts) variants.push_back(choose_variant(text, registry, note));
  if (variants.empty()) variants = usable_backends(registry, note);
  note_idle_macros(variants, registry, note);
  return variants;
}

void note_idle_macros(const std::vector<NamedVariant>& variants, const Registry& registry,
                      const NoteSink& note) {
  const auto has_source = [](const NamedVariant& named) {
    const UserCode& user = named.variant.options.user;
    return !user.shader.empty() || !user.links.empty() ||
           (user.is_given() && !is_compiled_kernel(user.kernel));
  };
  const UserCode& shared = registry.machine().user;
  if ((!shared.defines.empty() || !shared.include_folders.empty()) &&
      std::ranges::none_of(variants, has_source)) {
    note(
        "-D and -I do nothing without --kernel or --shader, or with code that is compiled already");
  }
}

}  // namespace spherelab
