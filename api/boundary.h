#pragma once

#include "api/callers_context.h"
#include "scenes/model/scene.h"
#include "spherelab/spherelab.h"
#include "support/failure.h"
#include "support/image/image.h"

namespace spherelab {

struct Rendering::State {
  Image image;
  Shot shot;
  std::optional<Legend> legend;
  std::string scene, variant;
  double kernel_ms;
};

/// Runs `action`, and turns whatever it throws into an Error.
template <class Action>
auto at_boundary(const Action& action) {
  const CallersContext context;
  try {
    return action();
  } catch (const std::exception& error) {
    const Failure failure = failure_of(error);
    throw Error(static_cast<Error::Kind>(failure.code), failure.message);
  }
}

}  // namespace spherelab
