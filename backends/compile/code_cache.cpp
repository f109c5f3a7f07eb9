#include "backends/compile/code_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "support/digest.h"
#include "support/files/input_file.h"
#include "support/files/output_file.h"
#include "support/files/user_folder.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

// An entry is the digest of what follows it, the log, the PTX and the compiler with a zero byte
// after each, and the image.
constexpr std::size_t kDigestLength = 32;
constexpr int kFormat = 2;

}  // namespace

std::string CodeCache::key(std::string_view compiler, const std::vector<std::string>& flags,
                           std::string_view source) {
  return digest(fmt::format("{}\n{}\n{}\n\n{}", kFormat, compiler, fmt::join(flags, "\n"), source));
}

std::optional<GpuCode> CodeCache::find(const std::string& key) const {
  std::string entry;
  try {
    entry = read_whole_file(folder_ / key);
  } catch (const InputError&) {
    return std::nullopt;
  }
  if (entry.size() < kDigestLength || !entry.starts_with(digest(entry.substr(kDigestLength))))
    return std::nullopt;
  GpuCode code;
  std::size_t at = kDigestLength;
  for (std::string* const text : {&code.log, &code.ptx, &code.compiler}) {
    const std::size_t end = entry.find('\0', at);
    if (end == std::string::npos) return std::nullopt;
    *text = entry.substr(at, end - at);
    at = end + 1;
  }
  code.image = entry.substr(at);
  std::error_code may_be_read_only;
  last_write_time(folder_ / key, std::filesystem::file_time_type::clock::now(), may_be_read_only);
  return code;
}

void CodeCache::store(const std::string& key, const GpuCode& code) const {
  const std::string body = code.log + '\0' + code.ptx + '\0' + code.compiler + '\0' + code.image;
  std::error_code shows_when_writing;
  create_directories(folder_, shows_when_writing);
  try {
    write_file(folder_ / key, digest(body) + body);
  } catch (const InputError&) {
    // The next run compiles again.
  }
  make_room();
}

void CodeCache::make_room() const {
  namespace fs = std::filesystem;
  std::error_code ignored;  // Other processes may be removing the same files.
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
  for (fs::directory_iterator file(folder_, ignored), end; file != end; file.increment(ignored)) {
    // The folder may be one that the user keeps other things in.
    const std::string name = file->path().filename();
    if (name.size() != kDigestLength || name.find_first_not_of("0123456789abcdef") != name.npos)
      continue;
    const std::uintmax_t size = file->file_size(ignored);
    if (!ignored) entries.emplace_back(file->last_write_time(ignored), size, file->path());
  }
  std::sort(entries.rbegin(), entries.rend());
  std::uintmax_t kept = 0;
  for (const auto& [time, size, path] : entries) {
    kept += size;
    if (kept > most_bytes_) fs::remove(path, ignored);
  }
}

std::optional<std::filesystem::path> default_cache_folder() {
  using std::filesystem::path;
  if (const char* chosen = std::getenv("SPHERELAB_CACHE_DIR")) {
    return *chosen == '\0' ? std::nullopt : std::optional(path(chosen));
  }
  const auto folder = user_folder("XDG_CACHE_HOME", ".cache");
  return folder ? std::optional(*folder / "spherelab") : std::nullopt;
}

}  // namespace spherelab
