#include "app/inspect/kernel_report.h"
#include "backends/code/image.h"
#include "backends/compile/source_text.h"
#include "support/report/json.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

constexpr Names<UnboundedStack, 3> kUnboundedStackNames{"stack",
                                                        {"indirect", "dynamic", "recursion"}};

Json demangled_json(const std::vector<std::string>& symbols) {
  Json names = Json::array();
  for (const std::string& symbol : symbols) names.push_back(demangled(symbol));
  return names;
}

Json occupancy_json(const Occupancy& occupancy) {
  return {{"fraction", occupancy.fraction},
          {"block_threads", occupancy.block_threads},
          {"blocks", occupancy.blocks},
          {"limit", occupancy.limit.empty() ? Json() : Json(occupancy.limit)}};
}

Json entry_point_json(const EntryReport& entry, bool has_resources) {
  const auto if_known = [&](std::uint32_t value) { return has_resources ? Json(value) : Json(); };
  return {{"name", demangled(entry.name)},
          {"symbol", entry.name},
          {"registers", if_known(entry.registers)},
          {"stack_bytes", if_known(entry.stack_bytes)},
          {"spill_bytes", or_null(entry.spill_bytes)},
          {"shared_bytes", if_known(entry.shared_bytes)},
          {"occupancy", entry.occupancy ? occupancy_json(*entry.occupancy) : Json()},
          {"parameter_bytes", entry.parameter_sizes},
          {"launch_bounds", or_null(entry.max_threads)},
          {"unbounded_stack",
           entry.unbounded_stack ? Json(kUnboundedStackNames.of(*entry.unbounded_stack)) : Json()},
          {"unresolved", demangled_json(entry.unresolved)}};
}

Json source_line_json(const SourceLine& where) {
  return {{"file", where.file}, {"line", where.line}, {"text", source_text(where)}};
}

Json kernel_report_json(const KernelReport& report) {
  Json entries = Json::array();
  for (const EntryReport& entry : report.entries)
    entries.push_back(entry_point_json(entry, report.has_resources));
  Json doubles = Json::array();
  for (const auto& [where, instructions] : report.double_lines)
    doubles.emplace_back(source_line_json(where))["instructions"] = instructions;
  return {{"backend", report.variant},
          {"arch", report.architecture.name()},
          {"pipeline", or_null(report.pipeline)},
          {"compiler", report.compiler.empty() ? Json() : Json(report.compiler)},
          {"kernels", entries},
          {"unresolved", demangled_json(report.unresolved)},
          {"double_precision", or_null(report.uses_doubles)},
          {"double_lines", doubles}};
}

Json instruction_counts_json(const InstructionCounts& first, const InstructionCounts& second) {
  const auto both = [&](int InstructionCounts::*kind) { return Json{first.*kind, second.*kind}; };
  return {{"fused", both(&InstructionCounts::fused)},
          {"double_precision", both(&InstructionCounts::double_precision)},
          {"approximate", both(&InstructionCounts::approximate)},
          {"flushing", both(&InstructionCounts::flushing)},
          {"called", both(&InstructionCounts::called)}};
}

}  // namespace

std::string kernel_json(const KernelReport& report) { return to_text(kernel_report_json(report)); }

std::string comparison_json(const KernelReport& first, const KernelReport& second,
                            const std::optional<CodeComparison>& comparison) {
  Json json{{"lines", nullptr},
            {"totals", nullptr},
            {"variants", Json::array({kernel_report_json(first), kernel_report_json(second)})}};
  if (!comparison) return to_text(json);
  json["totals"] = instruction_counts_json(comparison->first, comparison->second);
  if (comparison->has_lines) json["lines"] = Json::array();
  for (const LineComparison& line : comparison->lines) {
    json["lines"]
        .emplace_back(source_line_json(line.where))
        .update(instruction_counts_json(line.first, line.second));
  }
  return to_text(json);
}

}  // namespace spherelab
