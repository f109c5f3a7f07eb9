#pragma once

// Everything under kernels/ compiles unchanged under a host compiler, nvcc and NVRTC.
// NVRTC has no standard library, so nothing here includes one.

#ifdef __CUDACC__
#define SPHERELAB_FN __device__ __forceinline__
#define SPHERELAB_NO_UNROLL _Pragma("unroll 1")
#else
#define SPHERELAB_FN inline
#define SPHERELAB_NO_UNROLL
#endif

namespace spherelab::kernel {

using int32 = int;
using uint32 = unsigned int;
using uint64 = unsigned long long;

/// Reads scene data, which no kernel writes. A GPU takes it in cached 16-byte pieces.
template <class T>
SPHERELAB_FN T load(const T* address) {
  static_assert(alignof(T) % 16 == 0);
#ifdef __CUDACC__
  uint4 pieces[sizeof(T) / 16];
  for (uint32 i = 0; i < sizeof(T) / 16; ++i) {
    pieces[i] = __ldg(reinterpret_cast<const uint4*>(address) + i);
  }
  T value;
  memcpy(&value, pieces, sizeof(T));
  return value;
#else
  return *address;
#endif
}

}  // namespace spherelab::kernel
