#include "support/files/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <system_error>

#include "support/input_error.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    check(written >= 0 || errno == EINTR);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void open_and_write(const fs::path& path, int flags, std::string_view bytes) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  check(descriptor >= 0);
  try {
    write_all(descriptor, bytes);
  } catch (const std::system_error&) {
    close(descriptor);
    throw;
  }
  // Network file systems report a full disk only here.
  check(close(descriptor) == 0);
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// Where `path` leads, even if nothing is there yet.
fs::path through_links(fs::path path) {
  constexpr int kMostLinks = 40;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path); ++links) {
    path = folder_of(path) / fs::read_symlink(path);
  }
  return path;
}

/// Writes a file that has no name until it is whole, so that not even a kill leaves a part of it.
/// Returns false on a file system that cannot, such as NFS.
bool write_unnamed(const fs::path& path, std::string_view bytes) {
  const int descriptor = open(folder_of(path).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) return false;
  const std::unique_ptr<const int, void (*)(const int*)> closer(
      &descriptor, [](const int* open_one) { close(*open_one); });
  write_all(descriptor, bytes);
  return linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", descriptor).c_str(), AT_FDCWD,
                path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void replace(const fs::path& path, std::string_view bytes) {
  std::random_device entropy;
  const fs::path temporary =
      folder_of(path) / fmt::format(".spherelab-{:08x}{:08x}.tmp", entropy(), entropy());
  try {
    if (!write_unnamed(temporary, bytes)) open_and_write(temporary, O_CREAT | O_EXCL, bytes);
    std::error_code best_effort;
    if (fs::exists(path)) fs::permissions(temporary, fs::status(path).permissions(), best_effort);
    fs::rename(temporary, path);
  } catch (const std::system_error&) {
    unlink(temporary.c_str());
    throw;
  }
}

/// Nothing for a device or a pipe, which may well be both read and written.
std::optional<std::pair<dev_t, ino_t>> identity_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

template <class Action>
void naming_the_file(const fs::path& path, const Action& action) {
  try {
    action();
  } catch (const std::system_error& error) {
    throw InputError("cannot write {}: {}", path == "-" ? "to standard output" : path.string(),
                     error.code().message());
  }
}

}  // namespace

void write_file(const fs::path& path, std::string_view bytes) {
  naming_the_file(path, [&] {
    if (path == "-") {
      write_all(STDOUT_FILENO, bytes);
    } else if (fs::exists(path) && !fs::is_regular_file(path)) {
      open_and_write(path, 0, bytes);
    } else {
      replace(through_links(path), bytes);
    }
  });
}

void require_writable(const fs::path& path) {
  if (path == "-") return;
  naming_the_file(path, [&] {
    if (fs::is_directory(path)) throw std::system_error(EISDIR, std::generic_category());
    if (fs::exists(path)) check(access(path.c_str(), W_OK) == 0);
    if (fs::exists(path) && !fs::is_regular_file(path)) return;
    check(access((folder_of(through_links(path)) / ".").c_str(), W_OK) == 0);
  });
}

void require_distinct(std::span<const std::string> outputs, std::span<const std::string> inputs) {
  std::map<std::pair<dev_t, ino_t>, std::string_view> replaced;
  for (const std::string& output : outputs) {
    if (const auto identity = output == "-" ? std::nullopt : identity_of(output))
      replaced[*identity] = output;
  }
  if (replaced.empty()) return;
  for (const std::string& input : inputs) {
    const auto identity = identity_of(input);
    if (!identity || !replaced.contains(*identity)) continue;
    throw InputError("writing {} would replace the input {}; name another output",
                     replaced[*identity], input);
  }
}

}  // namespace spherelab
