#pragma once

#include "scenes/load/sequence.h"

namespace spherelab::test {

/// The frame that it names. Its settings are completed only if it has data.
inline Scene load_scene(const std::string& name) {
  Description description = describe({name});
  return description.data.empty() ? std::move(description.scene) : Sequence({name}).still();
}

}  // namespace spherelab::test
