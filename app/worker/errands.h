#pragma once

#include "app/worker/lineup.h"
#include "app/worker/live_scene.h"

namespace spherelab {

/// The state that an errand works from: a picture of `samples` samples is in both films.
struct ErrandScene {
  const Registry& registry;
  LiveScene& live;
  Entrant& shown;
  Entrant& reference;
  Darkroom& darkroom;
  Presentation presentation;
  std::uint32_t samples;
};

/// Files go to the working folder, under a name that is not taken. Failing to write one is news.
ErrandNews run_errand(const Errand& errand, const ErrandScene& state);

}  // namespace spherelab
