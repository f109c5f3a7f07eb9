#pragma once

#include <array>
#include <functional>
#include <tuple>

#include "app/worker/host_comparison.h"
#include "app/worker/live_denoiser.h"
#include "app/worker/live_listings.h"
#include "app/worker/live_scene.h"
#include "app/worker/shared_pixels.h"
#include "app/worker/variant_set.h"

namespace spherelab {

/// Renders for the viewer. A kernel's fault ruins CUDA for its whole process, so this runs in one
/// of its own, which the viewer can replace.
class Worker {
 public:
  using Announce = std::function<void(const Activity&)>;

  /// `machine_flags` made the registry, and so belong in a command that is to give the same
  /// picture.
  Worker(const Registry& registry, const SharedPixels& pixels, Announce announce,
         std::vector<std::string> machine_flags = {})
      : session_(registry),
        pixels_(pixels),
        announce_(std::move(announce)),
        machine_flags_(std::move(machine_flags)),
        variants_(registry),
        listings_(registry) {}

  /// Adds the same few samples to every ready variant, compares them, and fills the request's slot.
  /// What it throws ends the worker, and the variant last announced is to blame.
  Reply step(const Request& request);

 private:
  void announce_work(const VariantState* running = nullptr) const;
  std::vector<BackendStatus> probe_backends() const;
  void upload_to(const std::shared_ptr<Device>& device, VariantId for_whom);
  void follow_settings(const Request& request, Reply& reply);
  bool can_render();
  void start_over();
  void compare_reloads();
  void refine();
  Film& film_to_show(const Request& request, VariantState& shown, Reply& reply);
  void present(const Request& request, Reply& reply);
  Presentation presentation_for(const Request& request);

  Session session_;
  const SharedPixels& pixels_;
  Announce announce_;
  std::vector<std::string> machine_flags_;
  VariantSet variants_;
  LiveListings listings_;
  LiveScene live_{session_};
  LiveDenoiser denoiser_;
  std::uint32_t source_serial_ = 0;  ///< Of the last source tried.

  Workload workload_;

  std::size_t steps_ = 0;
  std::uint32_t samples_ = 0;    ///< In every film.
  double sample_ms_ = HUGE_VAL;  ///< What one more takes, for all variants together.

  HostComparison host_comparison_;

  /// These two fit the films' size and their best device.
  std::tuple<std::uint32_t, std::uint32_t, const Device*> display_fits_;
  std::optional<DisplayPass> display_pass_;
  std::array<Memory, SharedPixels::kSlots> pins_;
};

}  // namespace spherelab
