#pragma once

#include <functional>

#include "backends/registry/registry.h"
#include "scenes/model/scene.h"

namespace spherelab::test {

/// Changes the kernel's parameters, as a stand-in for code that computes something else.
/// `materials` is a copy of the scene's, which the kernel will use.
using Quirk = std::function<void(const KernelOptions& options, kernel::RenderParams& params,
                                 Material* materials)>;

/// `cpu`, and before it "quirky": the CPU's kernel, which takes every option and has `quirk`.
/// The first `material_count` materials are copied for it. A launch claims 3 ms, or 1 ms with fmad.
Registry registry_with(Quirk quirk, std::size_t material_count = 0, double launch_ms = 3);

}  // namespace spherelab::test
