// The report for programs: JSON and CSV.

#include <fmt/format.h>

#include "instruments/bench/report_formats.h"
#include "support/report/json.h"
#include "support/report/table.h"

namespace spherelab {
namespace {

Json spread_json(const Spread& spread) {
  return {{"median", spread.median}, {"p5", spread.p5}, {"p95", spread.p95}};
}

Json startup_json(const Startup& startup) {
  Json json;
  for (std::size_t i = 0; i < kStartupStages.size(); ++i)
    json[std::string(kStartupStages[i])] = startup.ms[i];
  return json;
}

Json payback_json(const Payback& payback) {
  return {{"extra_ms", payback.extra_ms}, {"frames", or_null(payback.frames)}};
}

Json clock_json(const ClockRecord& clock) {
  if (clock.readings == 0) return {{"throttled", nullptr}};
  return {{"throttled", clock.throttled_readings > 0},
          {"causes", fmt::to_string(fmt::join(clock.causes(), ", "))},
          {"least_mhz", clock.least_mhz},
          {"most_mhz", clock.most_mhz}};
}

Json trials_json(const Tuning& tuning) {
  Json json = Json::array();
  for (const Trial& trial : tuning.trials) {
    json.push_back({{"backend", trial.backend}, {"failed", trial.failure.has_value()}});
    if (trial.failure) {
      json.back()["reason"] = *trial.failure;
    } else {
      json.back().update({{"differing", trial.differing}, {"kernel_ms", or_null(trial.kernel_ms)}});
    }
  }
  return json;
}

Json row_json(const BenchRow& row) {
  Json json{{"scene", row.scene},
            {"backend", row.backend},
            {"width", row.width},
            {"height", row.height},
            {"samples", row.samples},
            {"spheres", row.spheres},
            {"failed", row.failure.has_value()}};
  if (row.failure) {
    json["reason"] = row.failure->message;
    return json;
  }
  json.update({{"kernel_ms", spread_json(row.kernel_ms)},
               {"frames", row.kernel_ms.count},
               {"rays", row.rays},
               {"mrays_per_s", row.mrays_per_s()},
               {"mse", or_null(row.mse)},
               {"mse_times_ms", or_null(row.mse_times_ms())},
               {"verdict", row.verdict ? kVerdictNames.of(*row.verdict) : "reference"},
               {"speedup", row.speedup},
               {"hash", row.hash},
               {"mean", row.mean},
               {"registers", or_null(row.registers)},
               {"index", row.index},
               {"tree_ms", row.tree_ms},
               {"scene_bytes", row.scene_bytes},
               {"startup_ms", startup_json(row.startup)},
               {"device", row.device},
               {"settings", row.settings}});
  if (row.macros) json["macros"] = *row.macros;
  if (row.cold_startup) json["cold_startup_ms"] = startup_json(*row.cold_startup);
  if (row.payback) json["payback"] = payback_json(*row.payback);
  if (row.uncached_payback) json["uncached_payback"] = payback_json(*row.uncached_payback);
  if (row.earlier) {
    json["baseline"] = {{"kernel_ms", spread_json(row.earlier->kernel_ms)},
                        {"verdict", kVerdictNames.of(row.earlier->verdict)}};
  }
  if (row.flush_l2) json["flush_l2"] = true;
  if (row.clock) json["clock"] = clock_json(*row.clock);
  return json;
}

Json rows_json(const BenchReport& report) {
  Json json = Json::array();
  for (const auto& rows : report.scenes) {
    for (const BenchRow& row : rows) {
      json.push_back(row_json(row));
      if (report.tuning) json.back()["best"] = row.backend == report.tuning->best;
    }
  }
  return json;
}

/// {"a": {"b": 1}} becomes {"a_b": 1}.
void flatten(const Json& object, const std::string& prefix, Json& flat) {
  for (const auto& item : object.items()) {
    if (item.value().is_object()) {
      flatten(item.value(), prefix + item.key() + "_", flat);
    } else {
      flat[prefix + item.key()] = item.value();
    }
  }
}

std::string cell_of(const Json& value) {
  if (value.is_string()) return value;
  return value.is_null() ? "" : value.dump();
}

}  // namespace

std::string bench_as_json(const BenchReport& report) {
  Json json{{"report_version", kReportVersion}, {"version", report.version},
            {"device", report.device},          {"driver", report.driver},
            {"toolkit", report.toolkit},        {"threads", report.threads},
            {"results", rows_json(report)},     {"warnings", report.warnings}};
  if (const auto& tuning = report.tuning) {
    json["best"] = tuning->best.empty() ? Json() : Json(tuning->best);
    json["trials"] = trials_json(*tuning);
  }
  return to_text(json);
}

std::string bench_as_csv(const BenchReport& report) {
  std::vector<Json> lines;
  Json columns = Json::object();
  for (const Json& row : rows_json(report)) {
    Json& line = lines.emplace_back();
    flatten(row, "", line);
    // Flags would pass for a formula. Unlike an apostrophe, a space leaves them fit for a shell.
    if (line.contains("settings")) line["settings"] = " " + cell_of(line["settings"]);
    line.update(
        {{"driver", report.driver}, {"toolkit", report.toolkit}, {"version", report.version}});
    columns.update(line);
  }
  // Scripts may count the other columns, some of which only later rows bring.
  for (const char* last : {"mse", "mse_times_ms"}) {
    columns.erase(last);
    columns[last] = nullptr;
  }
  for (const char* newer : {"flush_l2", "clock_throttled", "clock_causes", "clock_least_mhz",
                            "clock_most_mhz", "best"}) {
    if (columns.erase(newer) > 0) columns[newer] = nullptr;
  }
  std::vector<Heading> headings;
  for (const auto& column : columns.items()) headings.push_back({column.key()});
  Table table(headings);
  for (Json& line : lines) {
    std::vector<std::string> cells;
    for (const auto& column : columns.items()) cells.push_back(cell_of(line[column.key()]));
    table.add(cells);
  }
  return table.as_csv();
}

}  // namespace spherelab
