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

/// Every thread of the step must come here. A warp adds up its own values first, because atomic
/// additions at one place take turns.
SPHERELAB_FN void add_to_total(uint64* total, uint64 value) {
  for (uint32 bit = 1; bit < 32; bit *= 2) value += __shfl_xor_sync(0xffffffff, value, bit);
  if (threadIdx.x % 32 == 0 && value != 0) atomicAdd(total, value);
}

/// Looking first spares nearly every thread its atomic operation.
SPHERELAB_FN void atomic_set_bits(uint64* place, uint64 bits) {
  if ((bits & ~atomic_peek(place)) != 0) atomicOr(place, bits);
}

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

SPHERELAB_FN void add_to_total(uint64* total, uint64 value) { atomic_add(total, value); }

template <class T>
SPHERELAB_FN void atomic_set_bits(T* place, T bits) {
  if ((bits & ~atomic_peek(place)) != 0) __atomic_fetch_or(place, bits, __ATOMIC_RELAXED);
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

/// Calls `put(item, place)` for the items that are `wanted`, with places that `count` hands out.
template <class Wanted, class Put>
SPHERELAB_FN void append(Share share, uint32* count, const Wanted& wanted, const Put& put) {
  uint32 own = 0;
  for (const uint32 i : share) own += wanted(i) ? 1 : 0;
  if (own == 0) return;
  uint32 place = atomic_add(count, own);
  for (const uint32 i : share) {
    if (wanted(i)) put(i, place++);
  }
}

/// How many of the `count` rising `numbers` are below `value`.
SPHERELAB_FN uint32 count_below(const uint32* numbers, uint32 count, uint32 value) {
  uint32 low = 0;
  for (uint32 high = count; low < high;) {
    const uint32 middle = low + (high - low) / 2;
    if (load(numbers + middle) < value) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

struct Clear {
  uint32* words;
  uint32 value = 0;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) words[i] = value;
  }
};

}  // namespace spherelab::kernel
