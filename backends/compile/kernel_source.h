#pragma once

#include <string>

namespace spherelab {

enum class LineMarks { kWith, kWithout };

/// The kernel as one self-contained text, which nvcc and NVRTC compile as it is.
/// With line marks, a compiler's messages name the files that it was joined from.
std::string kernel_source(LineMarks marks);

}  // namespace spherelab
