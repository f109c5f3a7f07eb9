#pragma once

// Everything under kernels/ compiles unchanged under a host compiler, nvcc and NVRTC.
// NVRTC has no standard library, so nothing here includes one.

#ifdef __CUDACC__
#define SPHERELAB_FN __device__ __forceinline__
// Inlined only once dead code is gone, so a kernel that never calls it compiles sooner.
#define SPHERELAB_SELDOM_FN __device__ inline
#define SPHERELAB_LINKED_FN __device__
#define SPHERELAB_TABLE [[maybe_unused]] static __device__ const
#define SPHERELAB_UNROLL _Pragma("unroll")
#define SPHERELAB_NO_UNROLL _Pragma("unroll 1")
#else
#define SPHERELAB_FN inline
#define SPHERELAB_SELDOM_FN inline
#define SPHERELAB_LINKED_FN
#define SPHERELAB_TABLE inline constexpr
#define SPHERELAB_UNROLL
#define SPHERELAB_NO_UNROLL
#endif

namespace spherelab::kernel {

using int32 = int;
using uint32 = unsigned int;
using uint64 = unsigned long long;

#ifdef __CUDACC__
constexpr bool kIsOnGpu = true;
#else
constexpr bool kIsOnGpu = false;
#endif

/// `a && b` with no branch, which would cost a GPU more than the test that it skips.
SPHERELAB_FN bool both(bool a, bool b) { return a && b; }

/// Hides where `value` came from, so that a GPU keeps it in a register. The compiler would
/// otherwise work it out again in every turn of a loop.
template <class T>
SPHERELAB_FN void keep_in_register([[maybe_unused]] T& value) {
#ifdef __CUDA_ARCH__
  uint32 words[sizeof(T) / 4];
  memcpy(words, &value, sizeof(T));
  for (uint32& word : words) asm volatile("" : "+r"(word));
  memcpy(&value, words, sizeof(T));
#endif
}

/// Reads scene data, which no kernel writes. A GPU takes it through its read-only cache, in
/// 16-byte pieces if it is more than a number.
template <class T>
SPHERELAB_FN T load(const T* address) {
#ifdef __CUDACC__
  if constexpr (sizeof(T) < 16) {
    return __ldg(address);
  } else {
    static_assert(alignof(T) % 16 == 0);
    uint4 pieces[sizeof(T) / 16];
    for (uint32 i = 0; i < sizeof(T) / 16; ++i) {
      pieces[i] = __ldg(reinterpret_cast<const uint4*>(address) + i);
    }
    T value;
    memcpy(&value, pieces, sizeof(T));
    return value;
  }
#else
  return *address;
#endif
}

/// Writes 16 bytes that this launch will not read, and that should push nothing out of a cache.
template <class T>
SPHERELAB_FN void store(T* address, const T& value) {
#ifdef __CUDA_ARCH__
  static_assert(sizeof(T) == 16 && alignof(T) == 16);
  uint4 piece;
  memcpy(&piece, &value, sizeof(T));
  __stcs(reinterpret_cast<uint4*>(address), piece);
#else
  *address = value;
#endif
}

}  // namespace spherelab::kernel
