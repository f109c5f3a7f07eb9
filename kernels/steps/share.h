#pragma once

#include "kernels/math/scalar.h"

// A step is the work around the kernel, such as one pass of a builder: a value whose call operator
// takes a Share. A device runs it on all its threads, in no order.

namespace spherelab::kernel {

/// The items that one thread works on: neighbours on a CPU, and far apart on a GPU.
struct Share {
  uint32 first, limit, stride;

  struct Cursor {
    uint32 item, stride;

    SPHERELAB_FN uint32 operator*() const { return item; }
    SPHERELAB_FN void operator++() { item += stride; }
    SPHERELAB_FN bool operator!=(const Cursor& end) const { return item < end.item; }
  };

  SPHERELAB_FN Cursor begin() const { return {first, stride}; }
  SPHERELAB_FN Cursor end() const { return {limit, stride}; }
};

// For memory that other threads of the same step use. Those that write return the old value.
#ifdef __CUDACC__
template <class T>
SPHERELAB_FN T atomic_peek(const T* place) {
  return __ldcg(place);
}

template <class T>
SPHERELAB_FN T atomic_add(T* place, T value) {
  return atomicAdd(place, value);
}

/// Looking first spares nearly every thread its atomic operation.
template <class T>
SPHERELAB_FN void atomic_raise(T* place, T value) {
  if (value > atomic_peek(place)) atomicMax(place, value);
}

/// A later exchange at the same place sees all that this thread wrote before.
SPHERELAB_FN uint32 atomic_exchange(uint32* place, uint32 value) {
  __threadfence();
  const uint32 old = atomicExch(place, value);
  __threadfence();
  return old;
}
#else
template <class T>
SPHERELAB_FN T atomic_peek(const T* place) {
  return __atomic_load_n(place, __ATOMIC_RELAXED);
}

template <class T>
SPHERELAB_FN T atomic_add(T* place, T value) {
  return __atomic_fetch_add(place, value, __ATOMIC_RELAXED);
}

template <class T>
SPHERELAB_FN void atomic_raise(T* place, T value) {
  T seen = atomic_peek(place);
  while (value > seen && !__atomic_compare_exchange_n(place, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
}

template <class T>
SPHERELAB_FN T atomic_exchange(T* place, T value) {
  return __atomic_exchange_n(place, value, __ATOMIC_ACQ_REL);
}
#endif

struct Clear {
  uint32* words;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) words[i] = 0;
  }
};

}  // namespace spherelab::kernel
