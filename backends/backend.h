#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "backends/compile/gpu_code.h"
#include "backends/compile/variant.h"
#include "backends/kernel.h"
#include "support/errors.h"

namespace spherelab {

/// A way to obtain and run the pixel function.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual std::string_view name() const = 0;

  virtual bool is_plugin() const { return false; }

  /// Why it cannot honour `options` on any machine, or nothing if it can.
  virtual std::optional<std::string> objection(const KernelOptions& options) const = 0;

  /// Throws Unavailable unless it can run here.
  virtual void probe() const = 0;

  /// Where its kernels will run. Throws Unavailable.
  virtual std::shared_ptr<Device> device() const = 0;

  /// For options that it has no objection to. The kernel may suit no pictures but those that
  /// have these `traits`.
  virtual std::unique_ptr<Kernel> prepare(const KernelOptions& options,
                                          const SceneTraits& traits) const = 0;

  /// The code that it would run on a GPU that need not be here. Throws an InputError if it has no
  /// code of that kind. With empty `traits`, code that is not specialised renders any picture.
  virtual GpuCode emit(const Target& target, const KernelOptions& options,
                       const SceneTraits& traits) const = 0;

  /// As `prepare`, with `ptx` in place of its own code. Null unless it is one of CUDA's.
  virtual std::unique_ptr<Kernel> load(const std::string& /*ptx*/, const KernelOptions& /*options*/,
                                       const SceneTraits& /*traits*/) const {
    return nullptr;
  }
};

using Backends = std::vector<std::unique_ptr<Backend>>;

}  // namespace spherelab
