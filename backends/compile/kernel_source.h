#pragma once

#include <string>
#include <string_view>

#include "backends/traits.h"
#include "backends/variant.h"

namespace spherelab {

/// The file in kernels/ that these options build, without its extension.
inline std::string_view entry_name(const KernelOptions& options) {
  return options.records ? "record" : "render";
}

enum class LineMarks { kWith, kWithout };

/// The kernel as one self-contained text, which nvcc and NVRTC compile as it is.
/// With line marks, a compiler's messages name the files that it was joined from.
std::string kernel_source(const KernelOptions& options, const SceneTraits& traits, LineMarks marks);

std::string digest_of(std::string_view text);

/// Of that text without any traits, to tell builds of different sources apart.
std::string source_digest(const KernelOptions& options);

/// Of every header that a user's file may include.
std::string headers_digest();

}  // namespace spherelab
