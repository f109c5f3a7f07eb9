// The build that `diff --explain` replays pixels with.
#define SPHERELAB_RECORDS
#include "persistent.h"

void start_recording(const RenderParams& params, unsigned blocks, unsigned* next_tile) {
  render_tiles<<<blocks, 64>>>(params, next_tile);
}
