#pragma once

#include <optional>
#include <string>

#include "backends/code/architecture.h"
#include "backends/registry/registry.h"

namespace spherelab {

/// The code of one variant for a GPU that need not be here, be it compiled, built in or a file.
class VariantCode {
 public:
  /// Without an `architecture` it is for sm_90, unless a compiled file says otherwise.
  VariantCode(const Registry& registry, Variant variant, const SceneTraits& traits,
              std::optional<Architecture> architecture);

  const Variant& variant() const { return variant_; }
  const SceneTraits& traits() const { return traits_; }
  Architecture architecture() const { return architecture_; }

  GpuCode ptx() const;

  /// What the driver would compile is assembled here.
  GpuCode cubin() const;

  /// With line information, unless a file came without. Empty if there is only machine code.
  std::string ptx_with_lines() const;

 private:
  Target target(CodeKind kind) const { return {kind, architecture_.number, architecture_.suffix}; }
  GpuCode emitted(CodeKind kind, const Variant& variant) const;
  GpuCode code_of_file(std::string image) const;

  const Registry& registry_;
  Variant variant_;
  SceneTraits traits_;
  Architecture architecture_;
  std::string file_;  ///< The bytes of a kernel that is compiled already.
};

}  // namespace spherelab
