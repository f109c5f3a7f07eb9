// Measures the readers on files that it writes itself, into FOLDER or the temporary folder:
//
//   spherelab-read-bench [FOLDER [ATOMS...]]
//
// The largest file takes 81 bytes an atom, and is read from the page cache.

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <span>

#include "scenes/load/trajectory.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/parallel.h"
#include "support/text/numbers.h"
#include "tests/scenes/writing.h"

namespace spherelab::test {
namespace {

namespace fs = std::filesystem;

struct Cost {
  double wall_ms = HUGE_VAL, cpu_ms = HUGE_VAL;
  double peak_bytes = 0;  ///< Above what the process held before.
};

double peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024;
}

/// The least of a few readings, from opening the file to holding its frame.
Cost cost_of_reading(const fs::path& path, std::size_t atoms) {
  constexpr int kRepeats = 5;
  const double held_before = peak_resident_bytes();
  Cost best;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpu_start = std::clock();
    const auto frame = Trajectory(path.string(), {}).read(0);
    const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - start;
    best.wall_ms = std::min(best.wall_ms, wall.count());
    best.cpu_ms =
        std::min(best.cpu_ms, 1e3 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
    if (repeat == 0) best.peak_bytes = peak_resident_bytes() - held_before;
    if (!frame || frame->spheres.size() != atoms) throw InputError("{} was misread", path.string());
  }
  return best;
}

/// In a process of its own, since a peak of memory cannot be reset.
Cost measure(const fs::path& path, std::size_t atoms, bool on_one_thread) {
  void* const shared =
      mmap(nullptr, sizeof(Cost), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw InputError("cannot share memory");
  const pid_t child = fork();
  if (child == 0) {
    std::optional<ThreadLimit> limit;
    if (on_one_thread) limit.emplace(1);
    [&]() noexcept { *static_cast<Cost*>(shared) = cost_of_reading(path, atoms); }();
    _exit(0);
  }
  int status = 1;
  if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
    throw InputError("reading {} failed", path.string());
  }
  const Cost cost = *static_cast<Cost*>(shared);
  munmap(shared, sizeof(Cost));
  return cost;
}

void report(const MadeUpFile& file, const fs::path& folder) {
  const fs::path path = folder / fmt::format("spherelab-read-bench-{}-{}", getpid(), file.name());
  std::ofstream out(path, std::ios::binary);
  file.write(out);
  out.close();
  if (!out) throw InputError("cannot write {}", path.string());

  const double megabytes = static_cast<double>(fs::file_size(path)) / 1e6;
  const Cost one = measure(path, file.atoms, true);
  const Cost all = measure(path, file.atoms, false);
  fs::remove(path);
  fmt::print("{:<7}{:>9}{:>7.0f} |{:>8.1f}{:>8.1f}{:>7.0f} |{:>8.1f}{:>8.1f}{:>7.0f} |{:>7.1f}\n",
             kFormatNames.of(file.format), file.atoms, megabytes, one.wall_ms, one.cpu_ms,
             1e3 * megabytes / one.wall_ms, all.wall_ms, all.cpu_ms, 1e3 * megabytes / all.wall_ms,
             std::max(one.peak_bytes, all.peak_bytes) / static_cast<double>(file.atoms));
  static_cast<void>(std::fflush(stdout));
}

void run_bench(std::span<char*> arguments) {
  const fs::path folder = arguments.empty() ? fs::temp_directory_path() : arguments[0];
  std::vector<std::size_t> sizes;
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    sizes.push_back(parse_whole("ATOMS", arguments[i], 1, limits::kSpheres));
  }
  if (sizes.empty()) sizes = {1'000'000, 10'000'000};

  fmt::print("{:23} |{:^23} |{:^23} |{:>7}\n", "", "one thread", "all threads", "peak");
  fmt::print("{:<7}{:>9}{:>7} |{:>8}{:>8}{:>7} |{:>8}{:>8}{:>7} |{:>7}\n", "format", "atoms", "MB",
             "ms", "CPU ms", "MB/s", "ms", "CPU ms", "MB/s", "B/atom");
  static_cast<void>(std::fflush(stdout));
  for (const FileFormat format : {FileFormat::kXyz, FileFormat::kLammps, FileFormat::kGro,
                                  FileFormat::kPdb, FileFormat::kCsv, FileFormat::kNpy}) {
    for (const std::size_t atoms : sizes) report({format, atoms}, folder);
  }
  report({FileFormat::kMmcif, std::min<std::size_t>(sizes[0], 1'000'000)}, folder);
}

}  // namespace
}  // namespace spherelab::test

int main(int count, char** arguments) {
  try {
    spherelab::test::run_bench({arguments + 1, arguments + count});
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "spherelab-read-bench: %s\n", error.what()));
    return 2;
  }
}
