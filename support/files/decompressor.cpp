#include "support/files/decompressor.h"

#include <archive.h>

#include <algorithm>
#include <new>

namespace spherelab {

std::optional<std::string_view> Decompressor::method_of(std::string_view head) {
  if (head.starts_with("BZh") && head.find("1AY&SY") == 4) return "bzip2";
  if (head.starts_with("\3757zXZ")) return "xz";
  // pzstd begins with a frame that is to be skipped.
  if (head.starts_with("\x28\xb5\x2f\xfd") || head.starts_with("P*M\x18")) return "zstd";
  return std::nullopt;
}

Decompressor::Decompressor(Source source)
    : source_(std::move(source)), archive_(archive_read_new()) {
  if (archive_ == nullptr) throw std::bad_alloc();
  archive_read_support_filter_bzip2(archive_);
  archive_read_support_filter_xz(archive_);
  archive_read_support_filter_zstd(archive_);
  archive_read_support_format_raw(archive_);
  const auto feed = [](archive* /*unused*/, void* self, const void** bytes) {
    auto& decompressor = *static_cast<Decompressor*>(self);
    *bytes = decompressor.input_.data();
    return static_cast<la_ssize_t>(decompressor.refill());
  };
  archive_entry* entry = nullptr;
  has_failed_ = archive_read_open(archive_, this, nullptr, feed, nullptr) != ARCHIVE_OK ||
                archive_read_next_header(archive_, &entry) != ARCHIVE_OK ||
                archive_filter_code(archive_, 0) == ARCHIVE_FILTER_NONE;
}

Decompressor::~Decompressor() { archive_read_free(archive_); }

std::size_t Decompressor::read(std::span<char> bytes) {
  std::size_t filled = 0;
  while (!has_failed_ && filled < bytes.size()) {
    // A call that fails loses what it has unpacked, so each takes no more than one inner block.
    const la_ssize_t count = archive_read_data(
        archive_, &bytes[filled],
        std::min<std::size_t>(bytes.size() - filled, kPiece - position_ % kPiece));
    has_failed_ = count < 0;
    if (count <= 0) break;
    filled += static_cast<std::size_t>(count);
    position_ += static_cast<std::size_t>(count);
  }
  return filled;
}

std::size_t Decompressor::refill() {
  const std::size_t count = source_(input_);
  source_has_ended_ = count == 0;
  return count;
}

std::string Decompressor::failure() const {
  const char* const text = archive_error_string(archive_);
  return text != nullptr ? text : "no known method";
}

}  // namespace spherelab
