#include "backends/device/profiler.h"

#include <nvtx3/nvToolsExt.h>

namespace spherelab {

ProfiledRange::ProfiledRange(const char* name) { nvtxRangePushA(name); }
ProfiledRange::~ProfiledRange() { nvtxRangePop(); }

}  // namespace spherelab
