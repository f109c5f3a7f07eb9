#pragma once

#include <string>
#include <string_view>

#include "backends/compile/traits.h"
#include "backends/compile/variant.h"

namespace spherelab {

/// The file in kernels/ that has the general kernel for these options, without its extension.
inline std::string_view entry_name(const KernelOptions& options) {
  return options.records ? "record" : "render";
}

enum class LineMarks { kWith, kWithout };

/// The kernel for `traits` as one self-contained text, which nvcc and NVRTC compile as it is.
/// With line marks, a compiler's messages name the files that it was joined from.
std::string kernel_source(const KernelOptions& options, const SceneTraits& traits, LineMarks marks);

/// The macros of -D and of the variant, as #define lines.
std::string macro_definitions(const KernelOptions& options);

/// Whether a build has only the pipeline of `traits`. One that is specialised leaves out more.
bool builds_pipeline(const KernelOptions& options, const SceneTraits& traits);

/// The entry point of such a build, or else a general one, for kernels/pipelines.cu.
std::string entry_source(const KernelOptions& options, const SceneTraits& traits);

std::string digest_of(std::string_view text);

/// Of the kernel's text without any traits, to tell builds of different sources apart.
std::string source_digest(const KernelOptions& options);

/// Of every header that a user's file may include.
std::string headers_digest();

}  // namespace spherelab
