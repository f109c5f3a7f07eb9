#include "backends/code/fatbin.h"

#include <lz4.h>
#include <zstd.h>

#include <algorithm>
#include <optional>

#include "backends/code/bytes.h"

namespace spherelab {
namespace {

struct FatbinHeader {
  std::uint32_t magic;
  std::uint16_t version, header_size;
  std::uint64_t body_size;
};

struct FatbinEntry {
  enum Kind : std::uint16_t { kPtx = 1, kCubin = 2, kLtoIr = 8 };
  enum Flag : std::uint64_t {
    kOldCompression = 0x1000,
    kLz4 = 0x2000,
    kZstd = 0x8000,
    kArchitectureSpecific = 0x100000,
    kFamilySpecific = 0x200000,
  };

  std::uint16_t kind, version;
  std::uint32_t header_size;
  std::uint64_t padded_size;
  std::uint32_t packed_size, options_offset;
  std::uint16_t minor_version, major_version;
  std::uint32_t architecture, source_offset, source_size;
  std::uint64_t flags, obfuscation_key, unpacked_size;

  bool has(Flag flag) const { return (flags & flag) != 0; }
};

std::optional<ImageKind> kind_of_entry(const FatbinEntry& entry) {
  if (entry.kind == FatbinEntry::kPtx) return ImageKind::kPtx;
  if (entry.kind == FatbinEntry::kCubin) return ImageKind::kCubin;
  if (entry.kind == FatbinEntry::kLtoIr) return ImageKind::kLtoIr;
  return std::nullopt;
}

FatbinImage::Packing packing_of_entry(const FatbinEntry& entry) {
  using enum FatbinImage::Packing;
  if (entry.kind == FatbinEntry::kLtoIr || entry.obfuscation_key != 0 ||
      entry.has(FatbinEntry::kOldCompression)) {
    return kOpaque;
  }
  if (entry.has(FatbinEntry::kZstd)) return kZstd;
  return entry.has(FatbinEntry::kLz4) ? kLz4 : kNone;
}

/// `bytes` begin with `entry`.
FatbinImage image_of_entry(std::string_view bytes, const FatbinEntry& entry, ImageKind kind) {
  Architecture architecture{static_cast<std::uint16_t>(entry.architecture)};
  if (entry.has(FatbinEntry::kArchitectureSpecific)) architecture.suffix = 'a';
  if (entry.has(FatbinEntry::kFamilySpecific)) architecture.suffix = 'f';
  const bool is_packed = entry.has(FatbinEntry::kLz4) || entry.has(FatbinEntry::kZstd);
  return {kind,
          architecture,
          kind == ImageKind::kPtx ? entry.major_version * 10 + entry.minor_version : 0,
          string_at(bytes_at(bytes, entry.source_offset, entry.source_size), 0),
          bytes_at(bytes, entry.header_size, is_packed ? entry.packed_size : entry.padded_size),
          packing_of_entry(entry),
          is_packed ? entry.unpacked_size : entry.padded_size};
}

std::string decompressed(const FatbinImage& image) {
  constexpr std::uint64_t kLargest = 1 << 30;
  constexpr std::uint64_t kBestRatioOfLz4 = 255;
  const std::string_view from = image.stored;
  const bool is_lz4 = image.packing == FatbinImage::Packing::kLz4;
  const std::uint64_t most =
      is_lz4 ? from.size() * kBestRatioOfLz4 : ZSTD_getFrameContentSize(from.data(), from.size());
  if (image.size <= std::min(most, kLargest) && from.size() <= kLargest) {
    std::string bytes(image.size, '\0');
    const std::size_t size =
        is_lz4 ? static_cast<std::size_t>(LZ4_decompress_safe(from.data(), bytes.data(),
                                                              static_cast<int>(from.size()),
                                                              static_cast<int>(bytes.size())))
               : ZSTD_decompress(bytes.data(), bytes.size(), from.data(), from.size());
    if (size == bytes.size()) return bytes;
  }
  throw InputError("it is damaged: its code for {} cannot be decompressed",
                   image.architecture.name(image.kind));
}

}  // namespace

std::string FatbinImage::unpacked() const {
  if (packing == Packing::kOpaque) {
    throw InputError("its code for {} is in a form that only NVIDIA's tools read",
                     architecture.name(kind));
  }
  std::string bytes = packing == Packing::kNone ? std::string(stored) : decompressed(*this);
  if (kind == ImageKind::kPtx) bytes.resize(string_at(bytes, 0).size());
  return bytes;
}

bool is_fatbin(std::string_view bytes) { return bytes.starts_with("\x50\xED\x55\xBA"); }

std::uint64_t fatbin_size(std::string_view bytes) {
  const auto header = value_at<FatbinHeader>(bytes, 0);
  const std::uint64_t header_size = std::max<std::uint64_t>(header.header_size, sizeof header);
  return std::max(header.body_size, header_size + header.body_size);  // The sum may overflow.
}

std::vector<FatbinImage> read_fatbin(std::string_view bytes) {
  bytes = bytes_at(bytes, 0, fatbin_size(bytes));
  bytes.remove_prefix(bytes_at(bytes, 0, value_at<FatbinHeader>(bytes, 0).header_size).size());
  std::vector<FatbinImage> images;
  while (!bytes.empty()) {
    const auto entry = value_at<FatbinEntry>(bytes, 0);
    if (entry.header_size < sizeof entry) throw InputError("it is damaged: an image has no header");
    const std::size_t size =
        entry.header_size + bytes_at(bytes, entry.header_size, entry.padded_size).size();
    if (const auto kind = kind_of_entry(entry))
      images.push_back(image_of_entry(bytes.substr(0, size), entry, *kind));
    bytes.remove_prefix(size);
  }
  return images;
}

}  // namespace spherelab
