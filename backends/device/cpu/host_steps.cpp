#include "backends/device/cpu/host_device.h"
#include "backends/device/cpu/instruction_set.h"
#include "kernels/steps/tracing_steps.h"

namespace spherelab {
namespace {

#ifdef SPHERELAB_WIDE_FN
template <class Work>
SPHERELAB_WIDE_FN void run_wide(const Work& work, kernel::Share share) {
  work(share);
}
#endif

}  // namespace

void run_on_host(const Step& step, kernel::Share share) {
#ifdef SPHERELAB_WIDE_FN
  if (runs_wide_code()) return std::visit([&](const auto& work) { run_wide(work, share); }, step);
#endif
  std::visit([&](const auto& work) { work(share); }, step);
}

}  // namespace spherelab
