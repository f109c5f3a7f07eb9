#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "scenes/load/sequence.h"

namespace spherelab {

/// A slice, as in Python: without its end, and with negative numbers counting from the last frame.
struct FrameSlice {
  std::optional<std::int64_t> first, end;
  std::uint32_t step = 1;
};

/// Reads A:B[:STEP], a single frame, or "all".
FrameSlice parse_frames(std::string_view text);

/// One of `count` equal shares of the pictures.
struct Shard {
  std::uint32_t index = 0, count = 1;

  /// Its `part`.
  Shard divided(Shard part) const;
};

/// Reads I/N.
Shard parse_shard(std::string_view text);

/// One picture.
struct FrameJob {
  std::size_t frame;
  std::size_t number;   ///< In its file's name.
  double degrees;       ///< Of the turntable.
  MovieTime time = {};  ///< For camera keys.
};

/// How many pictures there are, where that is not one for each frame.
struct Pacing {
  std::optional<std::uint32_t> turn;  ///< In one turn of a turntable; and in all, of one frame.
  std::optional<std::uint32_t> pictures;
};

/// The settings of `job`, from those that Sequence::begin gave.
Settings settings_of(const FrameJob& job, Settings settings);

/// Those that must be read, in order. `first` is at hand already.
std::vector<std::size_t> frames_to_read(const std::vector<FrameJob>& jobs, std::size_t first);

/// The pictures of a whole job, which every shard works out alike.
class Schedule {
 public:
  Schedule(Sequence& sequence, const FrameSlice& frames, const Pacing& pacing);

  Span span() const { return {first_, first_ + (frames_ - 1) * step_}; }
  /// Whether it ends where it does only because the frames do.
  bool runs_to_the_end() const { return runs_to_the_end_; }
  std::size_t size() const {
    return pacing_.pictures.value_or(frames_ == 1 ? pacing_.turn.value_or(1) : frames_);
  }

  FrameJob job(std::size_t picture) const;

  /// Shards take turns, so that each gets its part of the frames that are slow.
  std::vector<FrameJob> jobs_of(Shard shard) const;

 private:
  std::size_t first_, step_, frames_;
  Pacing pacing_;
  bool runs_to_the_end_;
  MovieTime alone_;  ///< Of a single picture.
};

}  // namespace spherelab
