#include "persistent.h"

void start_rendering(const RenderParams& params, unsigned blocks, unsigned* next_tile) {
  render_tiles<<<blocks, 64>>>(params, next_tile);
}
