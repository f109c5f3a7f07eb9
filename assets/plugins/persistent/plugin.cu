#include "backends/plugin/spherelab_plugin.h"
#include "kernels/params.h"

using spherelab::kernel::RenderParams;

void start_rendering(const RenderParams& params, unsigned blocks, unsigned* next_tile);
void start_recording(const RenderParams& params, unsigned blocks, unsigned* next_tile);

namespace {

struct State {
  bool records;
  unsigned blocks;
  unsigned* next_tile;
};

const char* reason_for(cudaError_t error) {
  return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}

const char* objection(const SpherelabOptions* options) {
  if (options->fmad || options->ftz || !options->prec_div || !options->prec_sqrt) {
    return "persistent has only math=strict";
  }
  if (options->block_width || options->max_registers)
    return "persistent has one block and register limit";
  return nullptr;
}

const char* create(const SpherelabOptions* options, void** state) {
  constexpr unsigned kBlocksThatFit = 16;  // Of 64 threads with 64 registers.
  int device = 0;
  int multiprocessors = 0;
  unsigned* next_tile = nullptr;
  cudaError_t error = cudaGetDevice(&device);
  if (!error)
    error = cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device);
  if (!error) error = cudaMalloc(&next_tile, sizeof *next_tile);
  if (!error)
    *state = new State{options->records != 0, multiprocessors * kBlocksThatFit, next_tile};
  return reason_for(error);
}

const char* launch(void* opaque, const void* params) {
  const State& state = *static_cast<State*>(opaque);
  cudaMemsetAsync(state.next_tile, 0, sizeof *state.next_tile);
  const auto start = state.records ? start_recording : start_rendering;
  start(*static_cast<const RenderParams*>(params), state.blocks, state.next_tile);
  return reason_for(cudaGetLastError());
}

void destroy(void* opaque) {
  cudaFree(static_cast<State*>(opaque)->next_tile);
  delete static_cast<State*>(opaque);
}

}  // namespace

const SpherelabPlugin* spherelab_plugin() {
  static const SpherelabPlugin kPlugin{SPHERELAB_PLUGIN_VERSION,
                                       spherelab::kernel::kParamsVersion,
                                       sizeof(RenderParams),
                                       SPHERELAB_ON_CUDA,
                                       "persistent",
                                       "nvcc",
                                       objection,
                                       create,
                                       launch,
                                       destroy};
  return &kPlugin;
}
