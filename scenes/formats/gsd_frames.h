#pragma once

#include <map>
#include <string>
#include <vector>

#include "scenes/formats/binary_frames.h"

namespace spherelab {

/// A table of numbers with a name. This is also its layout in a GSD file's index.
struct GsdChunk {
  std::uint64_t frame, rows, offset;
  std::uint32_t columns;
  std::uint16_t name;
  std::uint8_t type, flags;
};

/// GSD's container, in versions 1 and 2, which knows nothing of particles.
class GsdFrames : public BinaryFrames {
 public:
  using BinaryFrames::BinaryFrames;

  static constexpr std::string_view kMagic = "\xdf\x65\xdf\x65\xdf\x65\xdf\x65";

 protected:
  using Chunks = std::map<std::string, GsdChunk, std::less<>>;

  /// `own` are those of the frame, and are all in the file.
  virtual Particles particles_of(const Chunks& own) = 0;

  const Chunks& first_chunks() const { return first_; }

  /// Row by row.
  std::vector<double> numbers_in(const GsdChunk& chunk);
  /// One for each row.
  std::vector<std::string> texts_in(const GsdChunk& chunk);

 private:
  std::optional<Particles> read_frame(std::uint64_t& offset, Pass pass) final;
  void read_header();
  void read_index(std::uint64_t offset, std::uint64_t room);
  Chunks chunks_of(std::uint64_t frame) const;

  std::vector<std::string> names_;
  std::vector<GsdChunk> index_;  ///< In the order of their frames.
  Chunks first_;
};

}  // namespace spherelab
