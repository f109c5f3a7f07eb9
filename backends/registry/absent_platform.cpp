#include "backends/registry/platform.h"

namespace spherelab {

Platform local_platform(int /*ordinal*/) {
  throw Unavailable({"this program was built without the CUDA Toolkit", "Use --arch."});
}

}  // namespace spherelab
