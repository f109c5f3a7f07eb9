#include <algorithm>
#include <utility>

#include "app/cli/interrupt.h"
#include "app/cli/shared_flags.h"
#include "backends/compile/shader_parameters.h"
#include "instruments/bench/baseline.h"
#include "instruments/bench/contenders.h"
#include "instruments/bench/fresh_process.h"
#include "instruments/bench/report_formats.h"
#include "instruments/bench/scene_bench.h"
#include "instruments/bench/tune.h"
#include "support/files/output_file.h"
#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

struct ReportFormat {
  std::string_view name;  ///< The file extension.
  std::string flag;
  std::string (*write)(const BenchReport&);
};

const std::array<ReportFormat, 4>& report_formats() {
  static const std::array<ReportFormat, 4> kFormats{{{".txt", "", bench_as_text},
                                                     {".json", "json", bench_as_json},
                                                     {".csv", "csv", bench_as_csv},
                                                     {".md", "markdown", bench_as_markdown}}};
  return kFormats;
}

const ReportFormat& printed_format(const Arguments& arguments) {
  const ReportFormat* chosen = &report_formats().front();
  for (const ReportFormat& format : report_formats()) {
    if (!arguments.is_on(format.flag)) continue;
    if (!chosen->flag.empty())
      throw InputError("--{} and --{} cannot share standard output; -o writes a file", chosen->flag,
                       format.flag);
    chosen = &format;
  }
  return *chosen;
}

const ReportFormat& format_of_file(const std::filesystem::path& path) {
  return named("report extension", lower_case(path.extension().string()), report_formats());
}

void check_flags_agree(const Arguments& arguments) {
  const bool tunes = arguments.is_on("tune");
  if (arguments.value("tolerance") && !tunes) throw InputError("--tolerance is for --tune");
  if (tunes && (arguments.operands().size() > 1 || arguments.is_on("all")))
    throw InputError("--tune takes one scene, since each has a best variant of its own");
  for (const char* flag : {"tune", "flush-l2"}) {
    if (arguments.is_on(flag) && arguments.is_on("startup-only"))
      throw InputError("--{} needs timed frames, and --startup-only has none", flag);
  }
}

TunePlan tune_plan_from(const Arguments& arguments, const Console& console) {
  TunePlan tune{parse_tolerance(arguments.value("tolerance").value_or("0")),
                arguments.values("sweep")};
  if (console.shows_progress())
    tune.on_stage = [&console](const std::string& stage) { console.note("trying " + stage); };
  return tune;
}

BenchPlan plan_from(const Arguments& arguments) {
  BenchPlan plan;
  plan.startup_only = arguments.is_on("startup-only");
  plan.flush_l2 = arguments.is_on("flush-l2");
  if (const auto seconds = arguments.value("seconds")) {
    plan.effort.most_ms =
        1000 * checked_range("--seconds", parse_number("--seconds", *seconds), 0.001, 3600);
  }
  return plan;
}

void add_cold_starts(std::vector<BenchRow>& rows, const Arguments& arguments) {
  const std::vector<std::string> flags = given_machine_flags(arguments);
  for (BenchRow& row : rows) {
    if (!row.failure) row.failure = attempt([&] { measure_cold_start(row, flags); });
  }
}

std::vector<std::string> scene_names(const Arguments& arguments) {
  std::vector<std::string> names = arguments.operands();
  if (names.empty()) names = {"classic", "weekend", "cloud:100"};
  if (arguments.is_on("tune")) names.resize(1);
  if (arguments.is_on("all")) {
    names.insert(names.end(), {"cloud:216", "cornell", "flake:6", "packing:100", "overlap:100",
                               "radii:100", "outlier:100", "dew:100", "impact:100", "membrane:100",
                               "coils:100", "stars:100", "riverbed:100"});
  }
  return names;
}

BenchReport measure_all(const Arguments& arguments, const Console& console) {
  check_flags_agree(arguments);
  const BenchPlan plan = plan_from(arguments);
  const bool tunes = arguments.is_on("tune");
  TunePlan tune = tune_plan_from(arguments, console);
  Registry registry = registry_from(arguments);
  const std::vector<NamedVariant> variants = (tunes ? tuning_starts : variants_to_time)(
      variant_texts(arguments), arguments.values("sweep"), registry, console.notes());

  const bool is_standard_set = arguments.operands().empty();
  const std::vector<std::string> names = scene_names(arguments);
  // All are read first, so that a mistake in the last does not waste the measuring of the others.
  std::vector<Scene> scenes;
  scenes.reserve(names.size());
  for (const std::string& name : names) {
    std::vector<TypedFlag> defaults;
    // At its own size it is over before a large GPU has filled.
    if (is_standard_set && name == "classic") defaults = {{"size", "3840x2160"}};
    scenes.push_back(scene_from(name, arguments, console, defaults));
    if (const auto note = check_shader_settings(scenes.back().settings.render, variants))
      console.note(*note);
  }

  BenchReport report = blank_report();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (console.shows_progress()) console.note("measuring " + names[i]);
    const std::vector<std::string> flags = given_machine_flags(arguments);
    if (tunes) {
      tune.fault_of = [&](const NamedVariant& tried) {
        return fault_of(registry, tried, names[i], scenes[i], flags);
      };
      tune_scene(registry, names[i], scenes[i], variants, plan, tune, report);
    } else {
      audition(registry, variants, names[i], scenes[i], flags);
      bench_scene(registry, names[i], std::exchange(scenes[i], {}), variants, plan, report);
    }
    if (arguments.is_on("cold")) add_cold_starts(report.scenes.back(), arguments);
    judge(report.scenes.back());
  }
  return report;
}

/// Tells what went wrong, on standard error, whatever form the report took.
ExitCode conclude(const BenchReport& report, bool has_baseline) {
  std::optional<ExitCode> failed;
  bool compared = false;
  bool regressed = false;
  for (const auto& rows : report.scenes) {
    for (const BenchRow& row : rows) {
      if (row.failure && !failed) {
        failed = row.failure->code;
        complain(row.failure->message);
      }
      compared = compared || row.earlier;
      if (!row.earlier || row.earlier->verdict != Verdict::kSlower) continue;
      regressed = true;
      complain(fmt::format("{} on {} regressed, from {:.4g} to {:.4g} ms", row.scene, row.backend,
                           row.earlier->kernel_ms.median, row.kernel_ms.median));
    }
  }
  if (failed) return *failed;
  if (has_baseline && !compared)
    throw InputError("the baseline has none of these scenes, settings and variants");
  return regressed ? ExitCode::kDifferent : ExitCode::kDone;
}

ExitCode run_bench(const Arguments& arguments, const Console& console) {
  const ReportFormat& printed = printed_format(arguments);
  const std::vector<std::string> outputs = arguments.values("output");
  for (const std::string& output : outputs) {
    format_of_file(output);
    require_writable(output);
  }
  require_distinct(outputs, arguments.values("baseline"));
  require_distinct(outputs, code_files_from(arguments));
  std::optional<Baseline> baseline;
  if (const auto path = arguments.value("baseline")) baseline = read_baseline(*path);

  BenchReport report = measure_all(arguments, console);
  if (baseline) compare_with(*baseline, report);

  const InterruptGuard guard;
  print(printed.write(report));
  for (const std::string& output : outputs)
    write_file(output, format_of_file(output).write(report));
  for (const std::string& warning : report.warnings) complain("warning: " + warning);
  return conclude(report, baseline.has_value());
}

}  // namespace

Subcommand bench_command() {
  return {
      "bench",
      "[SCENE...]",
      SIZE_MAX,
      "Say which variant is faster, and what each costs to start",
      {{"Flags",
        {{"backend", "VARIANT,...", "The first is the reference (default: all that are available)"},
         {"all", "",
          "Add thirteen harder scenes, six shaped like real data; name GPU backends with it"},
         {"sweep", "OPTION=A,B,...", "Try each value of a variant option; may be repeated"},
         {"tune", "", "Search for the fastest variant that keeps the reference's picture"},
         {"tolerance", "ERROR|Nulp",
          "What --tune counts as the same picture (default 0: the same bits)"},
         {"flush-l2", "", "Empty the GPU's L2 cache before each timed frame"},
         {"baseline", "FILE.json", "Compare with an earlier report; exits with 1 on a regression"},
         {"cold", "", "Also start each row in a fresh process with all caches off"},
         {"startup-only", "", "Stop after each row's first frame"},
         {"seconds", "S", "The most kernel time spent timing one row (default 2)"},
         {"output", "FILE", "Also write the report, as .json, .csv, .md or .txt; may be repeated",
          'o'},
         json_flag(),
         {"csv", "", "Print the result as CSV"},
         {"markdown", "", "Print the result as Markdown"}}},
       camera_flags(),
       picture_flags(),
       particle_flags(),
       code_flags(),
       machine_flags()},
      {{"bench -o before.json", "classic in 4K, weekend and cloud:100 on every backend"},
       {"bench weekend --backend=aot,nvrtc:math=fast --cold", "When does compiling pay?"},
       {"bench cloud:100 --backend=nvrtc --sweep block=8x8,16x8", "Which block is best?"},
       {"bench weekend --tune --kernel mine.cu",
        "Which options are fastest, for the same picture?"},
       {"bench --baseline before.json", "Has anything become slower?"}},
      run_bench};
}

}  // namespace spherelab
