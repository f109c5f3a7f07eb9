#pragma once

#include "kernels/math/random.h"

// What a recording build of the kernel writes down beside the picture, so that two builds can be
// compared step by step.

namespace spherelab::kernel {

/// GPU builds record only when built from record.cu; the others pay nothing. The host decides at
/// run time.
#if !defined(__CUDACC__) || defined(SPHERELAB_RECORDS)
constexpr bool kCanRecord = true;
#else
constexpr bool kCanRecord = false;
#endif

#ifdef SPHERELAB_RECORDS
constexpr bool kAlwaysRecords = true;
#else
constexpr bool kAlwaysRecords = false;
#endif

/// In the order in which a bounce works them out.
enum class Quantity : uint32 {
  kOrigin,  ///< The ray's offset from its anchor.
  kDirection,
  kSphere,
  kDistance,
  kNormal,
  kShadowDirection,
  kBlocked,
  kWeight,
  kRadiance,  ///< Of the whole sample.
};

struct Event {
  uint32 sample, bounce;
  Quantity quantity;
  uint32 bits[3];  ///< Three floats, or in the first, one float or one integer.
};

struct Recording {
  /// For each pixel, a running sum of hashes of what its rays hit. Null when not recording.
  uint32* routes;

  uint32 watched_pixel;  ///< The index of the one pixel whose events are kept.
  uint32 capacity;
  Event* events;
  uint32* event_count;  ///< Goes on counting when `events` is full.
};

/// Records the samples of one pixel, which no other thread may be working on.
class Recorder {
 public:
  SPHERELAB_FN Recorder(const Recording& recording, uint32 pixel)
      : recording_(recording), pixel_(pixel) {}

  SPHERELAB_FN void begin_sample(uint32 sample) {
    sample_ = sample;
    route_ = scramble(sample + 1);
  }

  SPHERELAB_FN void begin_bounce(uint32 bounce) { bounce_ = bounce; }

  SPHERELAB_FN void note(Quantity quantity, Vec3 value) const {
    keep({sample_, bounce_, quantity, {bits_of(value.x), bits_of(value.y), bits_of(value.z)}});
  }

  /// For what a ray hit, which also goes into the pixel's route.
  SPHERELAB_FN void note_outcome(Quantity quantity, uint32 outcome) {
    route_ = scramble(route_ + outcome);
    keep({sample_, bounce_, quantity, {outcome, 0, 0}});
  }

  SPHERELAB_FN void end_sample(Vec3 radiance) const {
    note(Quantity::kRadiance, radiance);
    if (is_on()) recording_.routes[pixel_] += route_;
  }

 private:
  SPHERELAB_FN bool is_on() const { return kCanRecord && recording_.routes != nullptr; }

  SPHERELAB_FN void keep(const Event& event) const {
    if (!is_on() || pixel_ != recording_.watched_pixel) return;
    const uint32 index = (*recording_.event_count)++;
    if (index < recording_.capacity) recording_.events[index] = event;
  }

  const Recording& recording_;
  uint32 pixel_;
  uint32 sample_ = 0, bounce_ = 0, route_ = 0;
};

}  // namespace spherelab::kernel
