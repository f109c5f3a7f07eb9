#include "instruments/bench/baseline.h"

#include <algorithm>

#include "backends/compile/variant.h"
#include "scenes/settings/overrides.h"
#include "support/files/json_file.h"
#include "support/input_error.h"
#include "support/report/json.h"

namespace spherelab {
namespace {

using Parsed = nlohmann::json;

const Parsed& member(const Parsed& object, const char* key,
                     bool (Parsed::*is_right_kind)() const noexcept, std::string_view kind) {
  if (!object.is_object() || !object.contains(key) || !(object[key].*is_right_kind)()) {
    throw InputError("expected \"{}\", {}", key, kind);
  }
  return object[key];
}

std::string text_at(const Parsed& object, const char* key) {
  return member(object, key, &Parsed::is_string, "a string");
}

std::string optional_text_at(const Parsed& object, const char* key) {
  return object.contains(key) ? text_at(object, key) : "";
}

double time_at(const Parsed& object, const char* key) {
  const double ms = member(object, key, &Parsed::is_number, "a number");
  if (ms <= 0) throw InputError("\"{}\" must be a positive time, not {}", key, ms);
  return ms;
}

Baseline::Row row_from(const Parsed& json) {
  const Parsed& times = member(json, "kernel_ms", &Parsed::is_object, "an object");
  return {text_at(json, "scene"),
          text_at(json, "backend"),
          optional_text_at(json, "settings"),
          optional_text_at(json, "hash"),
          {.median = time_at(times, "median"),
           .p5 = time_at(times, "p5"),
           .p95 = time_at(times, "p95")},
          json.contains("macros") ? std::optional(text_at(json, "macros")) : std::nullopt,
          json.contains("flush_l2") &&
              member(json, "flush_l2", &Parsed::is_boolean, "true or false") == true};
}

Baseline baseline_from(const Parsed& json) {
  if (json.contains("report_version")) {
    const double version = member(json, "report_version", &Parsed::is_number, "a number");
    if (version > kReportVersion) {
      throw InputError("report version {} needs a newer spherelab; this one reads up to version {}",
                       version, kReportVersion);
    }
  }
  const Parsed& results =
      member(json, "results", &Parsed::is_array, "a list, as bench --json writes it");
  Baseline baseline{text_at(json, "device"), {}};
  if (json.contains("threads"))
    baseline.threads = member(json, "threads", &Parsed::is_number_integer, "a count").get<int>();
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].contains("failed") && results[i]["failed"] == true) continue;
    baseline.rows.push_back(
        blame(fmt::format("result {}", i + 1), [&] { return row_from(results[i]); }));
  }
  if (baseline.rows.empty()) throw InputError("it has no timings to compare with");
  return baseline;
}

/// Names and labels need not be UTF-8, but a report has only that.
std::string as_reported(const std::string& text) { return Json::parse(to_text(Json(text))); }

/// However they are spelled. A later release's options are simply another variant.
bool is_same_variant(const std::string& a, const std::string& b) {
  bool same = false;
  attempt([&] { same = parse_variant(a) == parse_variant(b); });
  return same;
}

/// Likewise, and a setting that one report lacks is at its default there.
bool is_same_work(const Baseline::Row& old, const BenchRow& row) {
  bool same = old.settings.empty();

  const auto settings_in = [](const std::string& flags) {
    return parse_flag_line(as_reported(flags)).over({});
  };
  attempt([&] { same = same || settings_in(old.settings) == settings_in(row.settings); });
  return same && (!old.macros || *old.macros == as_reported(row.macros.value_or("")));
}

void compare_row(const Baseline& baseline, BenchRow& row, BenchReport& report) {
  const auto warn = [&](std::string_view text) {
    report.warnings.push_back(fmt::format("{} on {}: {}", row.scene, row.backend, text));
  };
  const auto is_named_alike = [&](const Baseline::Row& old) {
    return old.scene == as_reported(row.scene) && is_same_variant(old.backend, row.backend);
  };
  const auto is_alike = [&](const Baseline::Row& old) {
    return is_named_alike(old) && is_same_work(old, row);
  };
  const auto found = std::ranges::find_if(baseline.rows, [&](const Baseline::Row& old) {
    return is_alike(old) && old.flush_l2 == row.flush_l2;
  });

  if (found == baseline.rows.end() && std::ranges::any_of(baseline.rows, is_alike)) {
    return warn(fmt::format("the baseline was timed {} --flush-l2, so it is not compared",
                            row.flush_l2 ? "without" : "with"));
  }
  if (found == baseline.rows.end()) {
    const bool is_there = std::ranges::any_of(baseline.rows, is_named_alike);
    return warn(is_there ? "the baseline has other settings or macros, so it is not compared"
                         : "not in the baseline");
  }
  row.earlier = {found->kernel_ms, verdict_across_runs(row.kernel_ms, found->kernel_ms)};
  if (row.backend.starts_with("cpu") &&
      baseline.threads.value_or(report.threads) != report.threads) {
    warn(fmt::format("the baseline had {} threads, not {}", *baseline.threads, report.threads));
  }
  if (!found->hash.empty() && found->hash != row.hash) warn("the picture is not the baseline's");
}

}  // namespace

Baseline read_baseline(const std::filesystem::path& path) {
  const Parsed json = read_json(path);
  return blame(path.string(), [&] { return baseline_from(json); });
}

void compare_with(const Baseline& baseline, BenchReport& report) {
  if (baseline.device != report.device) {
    report.warnings.push_back(
        fmt::format("the baseline is from another device, {}, so its times say little about {}",
                    baseline.device, report.device));
  }
  for (std::vector<BenchRow>& rows : report.scenes) {
    for (BenchRow& row : rows) {
      if (!row.failure) compare_row(baseline, row, report);
    }
  }
}

}  // namespace spherelab
