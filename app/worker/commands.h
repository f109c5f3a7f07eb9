#pragma once

#include "app/worker/live_scene.h"
#include "app/worker/variant_set.h"

namespace spherelab {

/// The state that a command works from: a picture of `samples` samples is in both films.
struct CommandContext {
  Session& session;
  LiveScene& live;
  VariantState& shown;
  VariantState& reference;
  DisplayPass& display_pass;
  Presentation presentation;
  std::uint32_t samples;
  const std::vector<std::string>& machine_flags;
};

/// Files go to the working folder, under a name that is not taken. A failure becomes the message.
CommandStatus run_command(const WorkerCommand& command, const CommandContext& state);

}  // namespace spherelab
