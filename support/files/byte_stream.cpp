#include "support/files/byte_stream.h"

#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "support/limits.h"

namespace spherelab {

void ByteStream::Closer::operator()(gzFile_s* file) const { gzclose(file); }

ByteStream::ByteStream(const std::filesystem::path& path)
    : name_(path.string()), file_(gzopen(path.c_str(), "rbe")) {
  if (!file_) fail();
  gzbuffer(file_.get(), 1U << 15);
  is_pipe_ = gzoffset(file_.get()) < 0;
  head_.resize(4096);
  head_.resize(read_file(head_));
}

std::size_t ByteStream::read(std::span<char> bytes) {
  std::size_t count =
      position_ < head_.size() ? head_.copy(bytes.data(), bytes.size(), position_) : 0;
  count += read_file(bytes.subspan(count));
  if (count == 0 && !bytes.empty() && status() == Z_BUF_ERROR) {
    throw CutShort("{}: the gzip data is cut off", name_);
  }
  position_ += count;
  if (count > 0) check_inflation();
  return count;
}

void ByteStream::seek(std::uint64_t position) {
  const std::uint64_t from = std::max<std::uint64_t>(position_, head_.size());
  const std::uint64_t to = std::max<std::uint64_t>(position, head_.size());
  if (is_pipe_ && to < from) {
    throw InputError("{} is a pipe, which can be read only once; save it to a file", name_);
  }
  if (is_pipe_) {
    std::string passed(1U << 16, '\0');
    while (position_ < position && read(std::span(passed).first(std::min<std::uint64_t>(
                                       passed.size(), position - position_))) > 0) {
    }
  } else if (to != from && gzseek(file_.get(), static_cast<z_off_t>(to), SEEK_SET) < 0) {
    fail();
  }
  position_ = position;
}

bool ByteStream::seeks_directly() const { return !is_pipe_ && gzdirect(file_.get()) != 0; }

std::size_t ByteStream::read_file(std::span<char> bytes) {
  const std::size_t count = gzfread(bytes.data(), 1, bytes.size(), file_.get());
  if (status() != Z_OK && status() != Z_BUF_ERROR) fail();
  return count;
}

void ByteStream::check_inflation() const {
  if (position_ <= limits::kFreelyInflatedBytes || is_pipe_) return;
  const auto stored = static_cast<std::uint64_t>(gzoffset(file_.get()));
  if (position_ / limits::kInflationRatio <= stored) return;
  throw InputError(
      "{}: the gzip data inflates to more than {} times its size; if that is right, unpack it with "
      "gunzip",
      name_, limits::kInflationRatio);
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
