#pragma once

#include "api/callers_context.h"
#include "backends/session/picture_file.h"
#include "spherelab/spherelab.h"
#include "support/failure.h"

namespace spherelab {

struct Rendering::State {
  Image image;
  PictureInfo info;
  double kernel_ms;
  ImageLayers layers;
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
