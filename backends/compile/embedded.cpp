#include "backends/compile/embedded.h"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "support/errors.h"
#include "support/files/decompressor.h"

namespace spherelab {
namespace {

std::string unpacked(std::string_view packed) {
  Decompressor decompressor([&](std::span<char> room) {
    const std::size_t count = packed.copy(room.data(), room.size());
    packed.remove_prefix(count);
    return count;
  });
  std::string bytes;
  std::string piece(1U << 18, '\0');
  while (const std::size_t count = decompressor.read(piece)) bytes.append(piece, 0, count);
  return bytes;
}

}  // namespace

std::string_view embedded_file(std::string_view name) {
  const std::string packed_name = fmt::format("{}.xz", name);
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name == name) return file.bytes;
    if (file.name != packed_name) continue;
    static std::mutex mutex;
    static std::map<std::string_view, std::string> kept;
    const std::scoped_lock lock(mutex);
    std::string& bytes = kept[file.name];
    if (bytes.empty()) bytes = unpacked(file.bytes);
    return bytes;
  }
  throw BuildError(fmt::format("{} is not built into this program", name));
}

}  // namespace spherelab
