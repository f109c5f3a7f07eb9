#pragma once

#include "kernels/traits.h"

namespace spherelab::kernel {

/// One ray of Whitted's tree of reflections and refractions.
struct alignas(16) Branch {
  Ray ray;
  LooseSet sightline;
  Vec3 weight;
  uint32 bounce;
};

/// The blocks of a kernel that is specialised for a sketch have this many threads by default.
constexpr uint32 kSketchThreads = 128;

/// Branches that wait their turn.
class BranchStack {
 public:
  static constexpr uint32 kCapacity = 12;

  /// The room is apart, so that the count can stay in a register.
  SPHERELAB_FN explicit BranchStack(Branch* room) : room_(room) {}

  SPHERELAB_FN bool is_empty() const { return count_ == 0; }
  SPHERELAB_FN bool has_room() const { return count_ < kCapacity; }

  SPHERELAB_FN void push(const Branch& branch) {
    if (is_quick()) {
      quick_place() = branch;
    } else {
      room_[count_] = branch;
    }
    ++count_;
  }

  SPHERELAB_FN Branch pop() {
    --count_;
    if (is_quick()) return quick_place();
    return room_[count_];
  }

 private:
#ifdef __CUDA_ARCH__
  // A GPU writes a thread's own arrays through to its main memory, which a sketch is quick enough
  // to notice. Half of all pushes are onto an empty stack, and those go to shared memory.
  SPHERELAB_FN static uint32 thread() { return threadIdx.y * blockDim.x + threadIdx.x; }

  SPHERELAB_FN bool is_quick() const {
    return kIsSpecialized && may_have(Feature::kSketch) &&
           both(count_ == 0, thread() < kSketchThreads);
  }

  SPHERELAB_FN static Branch& quick_place() {
    struct Padded {
      Branch branch;
      uint4 so_that_lanes_use_different_banks;
    };
    __shared__ Padded places[kSketchThreads];
    return places[thread()].branch;
  }
#else
  static bool is_quick() { return false; }
  Branch& quick_place() { return *room_; }
#endif

  Branch* room_;
  uint32 count_ = 0;
};

}  // namespace spherelab::kernel
