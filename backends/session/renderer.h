#pragma once

#include <memory>
#include <optional>
#include <tuple>

#include "backends/session/frame.h"

namespace spherelab {

/// What decides the cost of a sample: which scene, about how many spheres, and how it is lit.
using Workload = std::tuple<std::uint32_t, std::size_t, Integrator, Aov, std::uint32_t>;

/// One variant's kernel, and what a Session keeps for it from one frame to the next.
struct Renderer {
  Variant variant = {};  ///< Never `auto`.
  std::shared_ptr<Kernel> kernel = {};
  bool has_own_film = false;  ///< Or else it takes turns with the others on its device.
  std::optional<Film> film = {};

  RenderScheduler scheduler{1};
  std::optional<Workload> workload = {};  ///< That which the scheduler has learnt.

  bool may_specialize = false;  ///< `auto` chose it, and may yet choose again.
  double spent_ms = 0;
  double estimated_samples = 0;  ///< In the largest picture whose time was estimated.
};

}  // namespace spherelab
