#include "instruments/diff/causes.h"

#include <algorithm>

#include "support/image/summary.h"

namespace spherelab {
namespace {

class CauseSearch {
 public:
  CauseSearch(Session& session, const Side& reference, const Side& candidate)
      : session_(session),
        reference_(reference.variant),
        candidate_(candidate.variant),
        hashes_{{reference_, hash_of(reference.image)}, {candidate_, hash_of(candidate.image)}} {}

  Causes run() {
    Causes causes;
    const auto file = [&](std::string_view name, std::optional<bool> changes) {
      (!changes ? causes.untested : *changes ? causes.found : causes.harmless).emplace_back(name);
    };
    for (const std::string& name : differing_options(reference_.options, candidate_.options))
      file(name, option_matters(name));
    if (reference_.backend != candidate_.backend) file("backend", backend_matters());
    return causes;
  }

 private:
  std::optional<bool> option_matters(std::string_view name) {
    std::optional<bool> matters;
    for (const auto& [from, to] : {std::pair(reference_.options, candidate_.options),
                                   std::pair(candidate_.options, reference_.options)}) {
      const KernelOptions moved = with_option_of(from, name, to);
      const auto backend = backend_for({from, moved});
      if (!backend) continue;
      if (const auto changes = differ({*backend, from}, {*backend, moved})) matters = changes;
      if (matters == true) break;
    }
    return matters;
  }

  /// Whether a backend that has both sets of options fails to reproduce either picture.
  std::optional<bool> backend_matters() {
    const auto backend = backend_for({reference_.options, candidate_.options});
    if (!backend) return std::nullopt;
    const auto first = differ({*backend, reference_.options}, reference_);
    const auto second = first == true ? first : differ({*backend, candidate_.options}, candidate_);
    return second == true || first ? second : std::nullopt;
  }

  /// Nothing if one cannot be built: a macro may need another, and a flag or toolkit its compiler.
  std::optional<bool> differ(const Variant& a, const Variant& b) {
    try {
      return hash(a) != hash(b);
    } catch (const BuildError&) {
      return std::nullopt;
    } catch (const Unavailable&) {
      return std::nullopt;
    }
  }

  /// One that runs here with all of `wanted`; if possible, one of the two being compared.
  std::optional<std::string> backend_for(std::initializer_list<KernelOptions> wanted) const {
    const Registry& registry = session_.registry();
    std::vector<std::string_view> names = registry.names();
    names.insert(names.begin(), {reference_.backend, candidate_.backend});
    for (const std::string_view name : names) {
      const auto objects = [&](const KernelOptions& options) {
        return registry.find(name).objection(options).has_value();
      };
      if (std::ranges::none_of(wanted, objects) && !registry.obstacle(name))
        return std::string(name);
    }
    return std::nullopt;
  }

  std::string hash(const Variant& variant) {
    for (const auto& [rendered, known] : hashes_) {
      if (rendered == variant) return known;
    }
    return hashes_.emplace_back(variant, hash_of(session_.picture(variant).image)).second;
  }

  Session& session_;
  const Variant& reference_;
  const Variant& candidate_;
  std::vector<std::pair<Variant, std::string>> hashes_;
};

}  // namespace

Causes find_causes(Session& session, const Side& reference, const Side& candidate) {
  return CauseSearch(session, reference, candidate).run();
}

}  // namespace spherelab
