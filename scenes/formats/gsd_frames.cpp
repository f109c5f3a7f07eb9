#include "scenes/formats/gsd_frames.h"

#include <cstring>

#include "support/text/numbers.h"

namespace spherelab {
namespace {

static_assert(sizeof(GsdChunk) == 32 && std::endian::native == std::endian::little);

template <class Number>
std::vector<double> widened(std::string_view bytes) {
  std::vector<double> numbers(bytes.size() / sizeof(Number));
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    Number number{};
    std::memcpy(&number, &bytes[i * sizeof number], sizeof number);
    numbers[i] = static_cast<double>(number);
  }
  return numbers;
}

struct GsdType {
  std::size_t size;
  std::vector<double> (*widen)(std::string_view bytes);
};

template <class... Numbers>
constexpr std::array<GsdType, sizeof...(Numbers)> gsd_types() {
  return {{{sizeof(Numbers), widened<Numbers>}...}};
}

/// They count from 1.
constexpr auto kGsdTypes =
    gsd_types<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int8_t, std::int16_t,
              std::int32_t, std::int64_t, float, double, char>();

const GsdType& type_of(const GsdChunk& chunk) { return kGsdTypes[chunk.type - 1U]; }

std::uint64_t bytes_in(const GsdChunk& chunk) {
  return chunk.rows * chunk.columns * type_of(chunk).size;
}

/// No sum or product of its numbers overflows.
bool is_plausible(const GsdChunk& chunk) {
  constexpr std::uint64_t kHuge = std::uint64_t{1} << 50;
  return chunk.type >= 1 && chunk.type <= kGsdTypes.size() && chunk.offset < kHuge &&
         chunk.columns > 0 && chunk.rows < kHuge / chunk.columns;
}

}  // namespace

std::vector<double> GsdFrames::numbers_in(const GsdChunk& chunk) {
  return type_of(chunk).widen(read(chunk.offset, bytes_in(chunk)));
}

std::vector<std::string> GsdFrames::texts_in(const GsdChunk& chunk) {
  const std::string bytes = read(chunk.offset, bytes_in(chunk));
  std::vector<std::string> texts;
  for (std::size_t row = 0; row < chunk.rows; ++row) {
    const std::string padded = bytes.substr(row * chunk.columns, chunk.columns);
    texts.push_back(padded.substr(0, padded.find('\0')));
  }
  return texts;
}

std::optional<Particles> GsdFrames::read_frame(std::uint64_t& offset, Pass pass) {
  if (index_.empty()) read_header();
  if (index_.empty() || index() > index_.back().frame) return std::nullopt;
  const Chunks own = chunks_of(index());
  std::uint64_t end = 0;
  for (const auto& [name, chunk] : own) end = std::max(end, chunk.offset + bytes_in(chunk));
  read(0, end, Pass::kSkip);
  ++offset;
  return pass == Pass::kSkip ? Particles() : particles_of(own);
}

void GsdFrames::read_header() {
  constexpr std::size_t kNameBytes = 64, kVersion = 44, kSchema = 112;
  const std::string header = read(0, 256);
  const auto count = [&](std::size_t i) {
    return number_at<std::uint64_t>(header, 8 * i, std::endian::little);
  };
  if (!header.starts_with(kMagic)) throw InputError("{} does not begin as a GSD file does", name());
  const std::uint32_t version =
      number_at<std::uint32_t>(header, kVersion, std::endian::little) >> 16;
  if (version > 2) throw InputError("{} is GSD {}, and spherelab reads 1 and 2", name(), version);
  if (!std::string_view(header).substr(kSchema).starts_with("hoomd"))
    throw InputError("{} is a GSD file, but not in HOOMD's schema", name());

  // Version 1 pads the names, and version 2 packs them.
  const std::string names =
      read(count(3), std::min<std::uint64_t>(count(4), 1U << 16) * kNameBytes);
  names_.clear();
  for (std::size_t at = 0; at < names.size() && names[at] != '\0';) {
    names_.emplace_back(&names[at]);
    at += version < 2 ? kNameBytes : names_.back().size() + 1;
  }
  read_index(count(1), count(2));
  first_ = chunks_of(0);
}

void GsdFrames::read_index(std::uint64_t offset, std::uint64_t room) {
  constexpr std::uint64_t kBatch = 1024;
  std::vector<GsdChunk> chunks;
  for (std::uint64_t first = 0; first < room && chunks.size() == first; first += kBatch) {
    const std::string batch =
        read(offset + first * sizeof(GsdChunk), std::min(kBatch, room - first) * sizeof(GsdChunk));
    for (std::size_t at = 0; at < batch.size(); at += sizeof(GsdChunk)) {
      const auto chunk = number_at<GsdChunk>(batch, at, std::endian::native);
      if (chunk.offset == 0) break;
      const bool is_in_order = chunks.empty() || chunk.frame >= chunks.back().frame;
      if (!is_plausible(chunk) || !is_in_order || chunk.name >= names_.size() ||
          chunk.frame >= room)
        throw InputError("{}: the index is corrupt", name());
      chunks.push_back(chunk);
    }
  }
  index_ = std::move(chunks);
}

GsdFrames::Chunks GsdFrames::chunks_of(std::uint64_t frame) const {
  Chunks chunks;
  auto chunk = std::ranges::lower_bound(index_, frame, {}, &GsdChunk::frame);
  for (; chunk != index_.end() && chunk->frame == frame; ++chunk)
    chunks[names_[chunk->name]] = *chunk;
  return chunks;
}

}  // namespace spherelab
