#pragma once

#include <functional>

#include "backends/gpu/module.h"
#include "backends/launch/launch_file.h"

namespace spherelab {

/// One call of a launch file, and its kernel in a module.
class BoundCall {
 public:
  /// `block` goes over the call's own. Throws an InputError if the kernel cannot have its block.
  BoundCall(const Gpu& gpu, const Module& module, KernelCall call, std::optional<Dim3> block);

  int attribute(CUfunction_attribute which) const { return attribute_of(*gpu_, function_, which); }
  const Dim3& block() const { return block_; }

  /// Works out the grid and the arguments, and returns what starts the kernel with them. Throws an
  /// InputError.
  std::function<void()> with(const FormulaScope& scope, const Addresses& addresses) const;

 private:
  const Gpu* gpu_;
  KernelCall call_;
  CUfunction function_ = nullptr;
  Dim3 block_{};
};

}  // namespace spherelab
