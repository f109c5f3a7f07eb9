#include "support/files/byte_stream.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "support/files/standard_input.h"
#include "support/limits.h"
#include "support/progress.h"
#include "support/text/names.h"

namespace spherelab {

std::filesystem::path without_compression(std::filesystem::path path) {
  constexpr std::array<std::string_view, 4> kExtensions{".gz", ".bz2", ".xz", ".zst"};
  if (has_word(kExtensions, lower_case(path.extension().native()))) path.replace_extension();
  return path;
}

void ByteStream::Closer::operator()(gzFile_s* file) const { gzclose(file); }

ByteStream::ByteStream(const std::filesystem::path& path)
    : name_(path == kStandardInput ? "standard input" : path.string()),
      file_(gzopen((path == kStandardInput ? saved_standard_input() : path).c_str(), "rbe")) {
  if (!file_) fail();
  gzbuffer(file_.get(), 1U << 15);
  is_pipe_ = gzoffset(file_.get()) < 0;
  constexpr std::size_t kHeadBytes = 4096;
  head_.resize(kHeadBytes);
  head_.resize(read_file(head_));
  if (const auto method = Decompressor::method_of(head_)) {
    method_ = *method;
    start_decompressor(std::exchange(head_, std::string(kHeadBytes, '\0')));
    head_.resize(read_file(head_));
  }
}

void ByteStream::start_decompressor(std::string first_bytes) {
  decompressor_ = std::make_unique<Decompressor>(
      [file = file_.get(), first = std::move(first_bytes)](std::span<char> bytes) mutable {
        return first.empty() ? gzfread(bytes.data(), 1, bytes.size(), file)
                             : std::exchange(first, {}).copy(bytes.data(), bytes.size());
      });
}

std::size_t ByteStream::read(std::span<char> bytes) {
  std::size_t count =
      position_ < head_.size() ? head_.copy(bytes.data(), bytes.size(), position_) : 0;
  count += read_file(bytes.subspan(count));
  const bool is_cut_off = has_met_cut_ || (decompressor_ && decompressor_->is_cut_off());
  if (count == 0 && !bytes.empty() && is_cut_off) {
    throw CutShort("{}: the {} data is cut off", name_, method_);
  }
  position_ += count;
  if (count > 0) check_inflation();
  constexpr std::uint64_t kBetweenReports = 1U << 23;
  if (position_ % kBetweenReports < count) report_progress();
  return count;
}

void ByteStream::seek(std::uint64_t position) {
  const std::uint64_t from = std::max<std::uint64_t>(position_, head_.size());
  const std::uint64_t to = std::max<std::uint64_t>(position, head_.size());
  if (is_pipe_ && to < from) {
    throw InputError("{} is a pipe, which can be read only once; save it to a file", name_);
  }
  if (to < from) has_met_cut_ = false;
  if (decompressor_ && to < from) {
    if (gzrewind(file_.get()) < 0) fail();
    start_decompressor("");
    read_file(head_);
    position_ = 0;
  }
  if (is_pipe_ || decompressor_) {
    std::string passed(1U << 16, '\0');
    while (position_ < position && read(std::span(passed).first(std::min<std::uint64_t>(
                                       passed.size(), position - position_))) > 0) {
    }
  } else if (to != from && gzseek(file_.get(), static_cast<z_off_t>(to), SEEK_SET) < 0) {
    fail();
  }
  position_ = position;
}

bool ByteStream::seeks_directly() const {
  return !is_pipe_ && !decompressor_ && gzdirect(file_.get()) != 0;
}

std::size_t ByteStream::read_file(std::span<char> bytes) {
  const std::size_t count = decompressor_ ? decompressor_->read(bytes)
                                          : gzfread(bytes.data(), 1, bytes.size(), file_.get());
  if (status() != Z_OK && status() != Z_BUF_ERROR) fail();
  has_met_cut_ = has_met_cut_ || status() == Z_BUF_ERROR;
  if (decompressor_ && decompressor_->is_corrupt())
    throw InputError("{}: the {} data is corrupt, or must be unpacked first ({})", name_, method_,
                     decompressor_->failure());
  return count;
}

void ByteStream::report_progress() const {
  std::error_code unknown;
  const auto size = static_cast<double>(std::filesystem::file_size(name_, unknown));
  const auto passed = static_cast<double>(gzoffset(file_.get()));
  ProgressListener::tell("reading " + name_, unknown ? 0 : std::min(passed / size, 1.0));
}

void ByteStream::check_inflation() const {
  if (position_ <= limits::kFreelyInflatedBytes || is_pipe_) return;
  const auto stored = static_cast<std::uint64_t>(gzoffset(file_.get()));
  if (position_ / limits::kInflationRatio <= stored) return;
  throw InputError(
      "{}: the {} data inflates to more than {} times its size; if that is right, unpack it first",
      name_, method_, limits::kInflationRatio);
}

int ByteStream::status() const {
  int code = Z_OK;
  gzerror(file_.get(), &code);
  return code;
}

void ByteStream::fail() const {
  const std::string cause = std::generic_category().message(errno);
  if (file_ && status() == Z_DATA_ERROR) throw InputError("{}: the gzip data is corrupt", name_);
  throw InputError("cannot read {}: {}", name_, cause);
}

}  // namespace spherelab
