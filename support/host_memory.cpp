#include "support/host_memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <optional>
#include <string>

#include "support/input_error.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

/// The number after the word `key`, or with no key the first thing in the file.
std::optional<std::size_t> number_in(const fs::path& file, std::string_view key = "") {
  std::ifstream facts(file);
  for (std::string word; word != key && facts >> word;) {
  }
  std::size_t number = 0;
  return facts >> number ? std::optional(number) : std::nullopt;
}

std::size_t room_below(std::size_t limit, std::size_t used) {
  return limit - std::min(used, limit);
}

std::size_t room_in_address_space() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return SIZE_MAX;
  return room_below(limit.rlim_cur, 1024 * number_in("/proc/self/status", "VmSize:").value_or(0));
}

fs::path own_control_group() {
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with("0::/")) return line.substr(4);
  }
  return "";
}

}  // namespace

std::size_t room_in_control_group(const fs::path& root, fs::path group) {
  std::size_t room = SIZE_MAX;
  for (;; group = group.parent_path()) {
    if (const auto limit = number_in(root / group / "memory.max")) {
      // Cached files count against the limit too, but give way.
      room = std::min(
          room, room_below(*limit, number_in(root / group / "memory.stat", "anon").value_or(0)));
    }
    if (group.empty()) return room;
  }
}

std::size_t available_host_bytes() {
  const auto kibibytes = number_in("/proc/meminfo", "MemAvailable:");
  return std::min({kibibytes ? *kibibytes * 1024 : SIZE_MAX, room_in_address_space(),
                   room_in_control_group("/sys/fs/cgroup", own_control_group())});
}

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);              // What one thread frees, another can use.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // The most that it takes.
  mallopt(M_TRIM_THRESHOLD, 512 << 20);
#endif
}

void ask_for_huge_pages(std::span<std::byte> memory) {
  constexpr std::size_t kHugePage = 1U << 21;
  void* first = memory.data();
  std::size_t bytes = memory.size();
  if (std::align(kHugePage, kHugePage, first, bytes) != nullptr)
    madvise(first, bytes - bytes % kHugePage, MADV_HUGEPAGE);
}

void require_host_bytes(std::size_t bytes, std::string_view purpose) {
  constexpr std::size_t kNotWorthAsking = 1U << 24;
  if (bytes < kNotWorthAsking) return;
  if (const std::size_t available = available_host_bytes(); bytes > available) {
    throw InputError("it takes {:.1f} GB of memory to hold {}, and this process can have {:.1f} GB",
                     static_cast<double>(bytes) / 1e9, purpose,
                     static_cast<double>(available) / 1e9);
  }
}

}  // namespace spherelab
