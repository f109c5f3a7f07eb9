#include "support/files/input_file.h"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "support/host_memory.h"
#include "support/input_error.h"

namespace spherelab {

std::string read_whole_file(const std::filesystem::path& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             std::fclose);
  std::string bytes;
  for (std::string piece(1U << 16, '\0'); file && std::ferror(file.get()) == 0;) {
    if (std::feof(file.get()) != 0) return bytes;
    const std::size_t count = std::fread(piece.data(), 1, piece.size(), file.get());
    // It may be a device, with no end.
    if (bytes.size() + count > bytes.capacity())
      require_host_bytes(2 * bytes.size(), "more of " + path.string());
    bytes.append(piece, 0, count);
  }
  const std::string cause = std::generic_category().message(errno);
  throw InputError("cannot read {}: {}", path.string(), cause);
}

}  // namespace spherelab
