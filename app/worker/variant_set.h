#pragma once

#include <functional>
#include <future>
#include <map>
#include <memory>

#include "app/worker/protocol.h"
#include "backends/registry/registry.h"
#include "backends/session/renderer.h"

namespace spherelab {

/// A variant that the viewer wants, in whatever state it has reached.
struct VariantState {
  std::string name;
  std::future<Renderer> preparing;
  Variant preparing_variant;
  bool is_tuning = false;  ///< That is only a specialised build, with the same bits, for `auto`.
  std::uint32_t wanted_revision = 0, preparing_revision = 0;
  Renderer renderer{.has_own_film = true};
  std::shared_ptr<Kernel> replaced;  ///< By a reload, until the two have been compared.
  bool takes_samples = false;        ///< Its launch file tells it how many.
  VariantStatus status;

  /// How many samples it takes to add `count` to those `so_far`. A kernel with its own signature
  /// takes them all again, and if it is not told how many, its one picture counts as one.
  std::uint32_t work_to_add(std::uint32_t count, std::uint32_t so_far) const {
    if (!renderer.kernel->report().draws_whole_pictures) return count;
    return takes_samples ? so_far + count : 1;
  }
};

/// Keeps the states in step with the wanted variants. They are prepared on another thread, so
/// rendering goes on meanwhile, and one at a time, so that each start-up time is its own.
class VariantSet {
 public:
  explicit VariantSet(const Registry& registry) : registry_(registry) {}

  /// The traits of the scene and settings on a device, or nothing while there is no scene.
  using TraitsOn = std::function<std::optional<SceneTraits>(const std::shared_ptr<Device>&)>;

  /// Returns whether a variant has become ready. One that no longer suits the traits is prepared
  /// again, and is not ready meanwhile.
  bool follow(const std::vector<WantedVariant>& wanted, const TraitsOn& traits_on);

  /// Whether another thread is at work, if only for a variant that is no longer wanted.
  bool is_preparing() const;

  std::vector<VariantState*> ready();

  /// The one with `id` if it is ready, else the first that is. Null if none is.
  VariantState* ready_or_first(VariantId id);

  std::vector<VariantStatus> status() const;

 private:
  bool has_variant_preparing() const;
  void start_next(const TraitsOn& traits_on);

  const Registry& registry_;
  std::map<VariantId, VariantState> states_;
  std::vector<std::future<Renderer>> abandoned_;  ///< Dropping one would wait for it.
};

}  // namespace spherelab
