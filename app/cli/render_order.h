#pragma once

#include <optional>
#include <string>

#include "app/cli/arguments.h"
#include "app/render/output_name.h"
#include "app/render/schedule.h"
#include "backends/machine.h"

namespace spherelab {

/// What `render`'s flags ask for, checked before any file is read.
struct Order {
  explicit Order(const Arguments& arguments);

  bool is_sequence() const { return frames || turn; }

  std::optional<FrameSlice> frames;
  std::optional<std::uint32_t> turn;
  Shard shard;
  MachineOptions machine;
  std::string backend;
  OutputName output{""};
};

}  // namespace spherelab
