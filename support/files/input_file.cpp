#include "support/files/input_file.h"

#include <cerrno>
#include <system_error>

#include "support/host_memory.h"
#include "support/input_error.h"

namespace spherelab {

InputFile::InputFile(std::filesystem::path path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rbe")) {
  if (!file_) fail();
}

std::string InputFile::read(std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(std::fread(bytes.data(), 1, count, file_.get()));
  if (std::ferror(file_.get()) != 0) fail();
  return bytes;
}

std::string InputFile::read_rest() {
  std::string bytes;
  for (std::string piece; !(piece = read(1U << 16)).empty();) {
    // It may be a device, with no end.
    if (bytes.size() + piece.size() > bytes.capacity())
      require_host_bytes(2 * bytes.size(), "more of " + path_.string());
    bytes += piece;
  }
  return bytes;
}

void InputFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw InputError("cannot read {}: {}", path_.string(), cause);
}

}  // namespace spherelab
