#pragma once

// Hot functions are compiled twice, and the copy for the processor at hand is chosen at run time.
// Flattening compiles all that one calls into it, with its instruction set. A second file built
// with -mavx2 would let the linker hand its inline functions to every processor.

// A sanitizer takes over a minute to compile such a copy.
#if defined(__x86_64__) && !defined(SPHERELAB_SANITIZED)
#define SPHERELAB_WIDE_FN [[gnu::flatten, gnu::target("avx2,fma,bmi,bmi2")]]

namespace spherelab {

inline bool runs_wide_code() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

}  // namespace spherelab

#endif
