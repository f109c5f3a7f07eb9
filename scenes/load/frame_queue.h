#pragma once

#include <deque>
#include <future>
#include <vector>

#include "scenes/load/sequence.h"

namespace spherelab {

/// Reads and styles several frames of a Sequence side by side, with the scenes, notes and errors
/// that reading them one by one would give.
///
/// Each reader is a copy of the sequence, and works on the guess that its frame has nothing to say.
/// Only the sequence itself knows what has been said already, so it reads a frame again if that
/// brought a note or an error.
class FrameQueue {
 public:
  /// `settings` are from Sequence::begin. With no `readers`, nothing is read before it is asked
  /// for.
  FrameQueue(Sequence& sequence, Settings settings, std::vector<std::size_t> frames,
             std::size_t readers);

  bool is_empty() const { return next_ == frames_.size(); }

  /// For one thread at a time, and nothing else may use the sequence meanwhile.
  Scene pop();

 private:
  Settings settings_at(std::size_t place) const;
  void start_reading(std::size_t place);

  Sequence& sequence_;
  Settings settings_;
  std::vector<std::size_t> frames_;
  std::size_t next_ = 0;
  std::vector<Sequence> readers_;
  std::deque<std::future<std::optional<Scene>>> guesses_;  ///< Last, since they use the readers.
};

/// As many as help, within the threads and a bounded share of memory; perhaps none.
std::size_t readers_for(const Sequence& sequence);

}  // namespace spherelab
