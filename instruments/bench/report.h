#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "instruments/bench/gpu_clock.h"
#include "instruments/bench/statistics.h"
#include "support/failure.h"
#include "support/stages.h"

namespace spherelab {

/// Goes up when a stored report would have to be read differently.
constexpr int kReportVersion = 1;

inline constexpr std::array<std::string_view, 7> kStartupStages{
    "context", "compile", "link", "load", "upload", "tree", "first_frame"};

/// Milliseconds from nothing to a first picture, in the order of kStartupStages.
struct Startup {
  std::array<double, kStartupStages.size()> ms{};

  void add(const Stages& stages);
  double total() const;

  /// What getting the kernel took: compiling, linking and loading.
  double for_code() const;
};

/// When a variant's speed makes up for compiling it at run time, against the scene's first row.
struct Payback {
  double extra_ms;
  std::optional<std::uint64_t> frames;  ///< Absent if it never does.
};

/// The same scene and variant in an earlier report.
struct Earlier {
  Spread kernel_ms;
  Verdict verdict;
};

struct BenchRow {
  std::string scene, backend;
  std::string settings;               ///< As flags.
  std::optional<std::string> macros;  ///< Of the user's code, if there is any.
  std::uint32_t width = 0, height = 0, samples = 0;
  std::uint64_t spheres = 0;

  std::optional<Failure> failure;  ///< Then nothing below is set.

  std::string device;
  std::string hash;
  double mean = 0;
  std::uint64_t rays = 0;
  std::uint64_t scene_bytes = 0;
  std::optional<int> registers;
  std::string index;  ///< "grid", "tree" or "none".
  double tree_ms = 0;
  Spread kernel_ms;
  bool flush_l2 = false;
  std::optional<ClockRecord> clock;  ///< Of a GPU, over all the rows that took turns on it.
  std::optional<double> mse;         ///< The noise of the displayed picture, from two seeds.

  Startup startup;
  std::optional<Startup> cold_startup;
  bool compiles_at_run_time = false;
  std::optional<double> uncached_code_ms;  ///< Known from a cold start, or from a cache miss.

  /// These are against the first row of the scene that worked, which has none of them.
  std::optional<Verdict> verdict;
  double speedup = 1;
  std::optional<Payback> payback, uncached_payback;

  std::optional<Earlier> earlier;

  double mrays_per_s() const { return static_cast<double>(rays) / kernel_ms.median / 1e3; }

  /// Lower is better, whether by cheaper samples or by fewer for the same noise.
  std::optional<double> mse_times_ms() const {
    return mse ? std::optional(*mse * kernel_ms.median) : std::nullopt;
  }
};

/// One variant that --tune tried.
struct Trial {
  std::string backend;
  std::optional<std::string> failure = {};  ///< Why it did not build, fit or run.
  std::uint64_t differing = 0;              ///< Pixels beyond the tolerance.
  std::optional<double> kernel_ms = {};     ///< A rough median, if it kept the picture.
};

struct Tuning {
  std::vector<Trial> trials;  ///< The reference is the first.
  std::string best = {};      ///< Empty if not even the reference worked.
};

struct BenchReport {
  std::string version, toolkit;
  std::string device;  ///< The GPU if any row used one, else the processor.
  std::string driver;
  int threads = 0;
  std::vector<std::vector<BenchRow>> scenes;
  std::vector<std::string> warnings;
  std::optional<Tuning> tuning;  ///< Of the only scene.
};

/// With what is known of the program before anything is measured.
BenchReport blank_report();

/// Sets each row's verdict, speed-up and payback.
void judge(std::vector<BenchRow>& rows);

}  // namespace spherelab
