#pragma once

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>

#include "scenes/formats/frame_reader.h"

namespace spherelab {

/// The number that begins at `offset` of `bytes`, or 0 if they end before it does.
template <class Number>
Number number_at(std::string_view bytes, std::size_t offset, std::endian order) {
  std::array<char, sizeof(Number)> raw{};
  if (offset + raw.size() <= bytes.size()) bytes.copy(raw.data(), raw.size(), offset);
  if (order != std::endian::native) std::ranges::reverse(raw);
  return std::bit_cast<Number>(raw);
}

/// 0.1 for the float that is nearest to 0.1.
double shortest_decimal(float number);

/// What the binary trajectories share. They read forwards, which suits pipes and compressed files.
class BinaryFrames : public FrameReader {
 public:
  BinaryFrames(ByteStream bytes, Reading& reading) : bytes_(std::move(bytes)), reading_(reading) {}

  std::optional<Particles> next(Pass pass) final;
  Bookmark tell() const final { return {offset_, index_}; }
  void seek(Bookmark mark) final;
  bool seeks_directly() const final { return bytes_.seeks_directly(); }

 protected:
  /// Reads frame `index()`, and moves `offset` on to the next. That is 0 for the first, and else
  /// means what the format likes. An InputError need not say where it is.
  virtual std::optional<Particles> read_frame(std::uint64_t& offset, Pass pass) = 0;

  /// Fewer at the end of the file. Memory grows only with the bytes that are there.
  std::string read_up_to(std::uint64_t offset, std::uint64_t count);

  /// These throw CutShort at the end of the file. Skipping reads only the last byte.
  std::string read(std::uint64_t offset, std::uint64_t count, Pass pass = Pass::kParse);
  [[noreturn]] void refuse_cut() const;

  /// For a frame of nothing but positions.
  void note_missing_topology(Particles& particles);

  std::size_t index() const { return index_; }
  Reading& reading() { return reading_; }
  const ReadOptions& options() const { return reading_.options(); }
  const std::string& name() const { return bytes_.name(); }

 private:
  ByteStream bytes_;
  Reading& reading_;
  std::uint64_t offset_ = 0;
  std::size_t index_ = 0;
};

}  // namespace spherelab
