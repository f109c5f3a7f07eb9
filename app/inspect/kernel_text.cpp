#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/inspect/kernel_report.h"
#include "app/inspect/wording.h"
#include "backends/compile/source_text.h"
#include "support/report/table.h"

namespace spherelab {
namespace {

constexpr std::size_t kMostLinesShown = 12;

constexpr std::array<std::string_view, 3> kUnboundedStackTexts{
    "makes indirect calls that may recurse", "allocates on its stack as it runs", "recurses"};

std::string resources_summary(const KernelReport& report) {
  std::uint32_t registers = 0;
  std::uint32_t stack = 0;
  std::optional<std::uint32_t> spills;
  for (const EntryReport& entry : report.entries) {
    registers = std::max(registers, entry.registers);
    stack = std::max(stack, entry.stack_bytes);
    spills = std::max(spills, entry.spill_bytes);
  }
  std::string text = fmt::format("{} registers, {} bytes of stack", registers, stack);
  if (spills) text += fmt::format(", {} bytes spilled", *spills);
  if (report.uses_doubles)
    text += *report.uses_doubles ? ", uses double precision" : ", no double precision";
  return text;
}

std::string occupancy_text(const Occupancy& occupancy) {
  return fmt::format("{:3.0f}%{}{}", 100 * occupancy.fraction,
                     occupancy.limit.empty() ? "" : ", by ", occupancy.limit);
}

std::string entries_table(const KernelReport& report) {
  Table table({{"Registers"},
               {"Stack"},
               {"Spilled"},
               {"Shared"},
               {"Block"},
               {"Occupancy", Align::kLeft},
               {"Entry point", Align::kLeft}});
  for (const EntryReport& entry : report.entries) {
    const bool may_grow = entry.unbounded_stack || report.is_relocatable;
    table.add({std::to_string(entry.registers),
               std::to_string(entry.stack_bytes) + (may_grow ? "+" : ""),
               entry.spill_bytes ? std::to_string(*entry.spill_bytes) : "?",
               std::to_string(entry.shared_bytes),
               entry.occupancy ? std::to_string(entry.occupancy->block_threads) : "",
               entry.occupancy ? occupancy_text(*entry.occupancy) : "?", short_name(entry.name)});
  }
  return table.as_text("  ");
}

std::string entries_text(const KernelReport& report) {
  std::string text = kernel_summary(report) + "\n";
  if (!report.compiler.empty()) text += fmt::format("Compiled by {}\n", report.compiler);
  if (report.entries.empty()) return text;

  std::string remarks;
  for (const EntryReport& entry : report.entries) {
    if (entry.unbounded_stack) {
      remarks +=
          fmt::format("{} {}, so the stack has no known bound.\n", short_name(entry.name),
                      kUnboundedStackTexts.at(static_cast<std::size_t>(*entry.unbounded_stack)));
    }
  }
  if (report.is_relocatable) remarks += "It is not yet linked, which may raise these figures.\n";
  return text + "\n" + entries_table(report) + (remarks.empty() ? "" : "\n") + remarks;
}

std::string place_text(const SourceLine& where) {
  return fmt::format("{}:{}", where.file, where.line);
}

std::string rest_of_lines(std::size_t count) {
  return fmt::format("{} more, which --json lists", count - kMostLinesShown);
}

std::string doubles_text(const std::vector<DoubleLine>& lines) {
  if (lines.empty()) return "";
  Table table({{"Doubles"}, {"Line", Align::kLeft}, {"", Align::kLeft}});
  for (std::size_t i = 0; i < std::min(lines.size(), kMostLinesShown); ++i) {
    const auto& [where, instructions] = lines[i];
    table.add({std::to_string(instructions), place_text(where), source_text(where)});
  }
  if (lines.size() > kMostLinesShown) table.add({"", rest_of_lines(lines.size())});
  return "\n" + table.as_text("  ");
}

std::vector<std::string> count_cells(const InstructionCounts& first,
                                     const InstructionCounts& second) {
  std::vector<std::string> cells;
  for (const auto kind : {&InstructionCounts::fused, &InstructionCounts::double_precision,
                          &InstructionCounts::approximate, &InstructionCounts::flushing,
                          &InstructionCounts::called}) {
    const bool is_absent = first.*kind == 0 && second.*kind == 0;
    cells.push_back(is_absent ? "-" : fmt::format("{}/{}", first.*kind, second.*kind));
  }
  return cells;
}

std::string lines_text(const CodeComparison& comparison) {
  Table table({{"Fused"},
               {"Double"},
               {"Approximate"},
               {"Flushing"},
               {"Calls"},
               {"Line", Align::kLeft},
               {"", Align::kLeft}});
  const std::vector<LineComparison>& lines = comparison.lines;
  for (std::size_t i = 0; i < std::min(lines.size(), kMostLinesShown); ++i) {
    std::vector<std::string> cells = count_cells(lines[i].first, lines[i].second);
    cells.insert(cells.end(), {place_text(lines[i].where), source_text(lines[i].where)});
    table.add(std::move(cells));
  }
  if (lines.size() > kMostLinesShown) table.add({"", "", "", "", "", rest_of_lines(lines.size())});
  std::vector<std::string> totals = count_cells(comparison.first, comparison.second);
  totals.emplace_back("all the code");
  table.add(std::move(totals));
  return table.as_text("  ");
}

}  // namespace

std::string kernel_summary(const KernelReport& report) {
  std::string text = fmt::format("{} for {}", report.variant, report.architecture.name());
  if (report.pipeline) text += ", pipeline " + *report.pipeline;
  if (report.entries.empty()) {
    text += ": no entry point";
  } else if (report.has_resources) {
    text += ": " + resources_summary(report);
  }
  std::optional<UnboundedStack> worst;
  for (const EntryReport& entry : report.entries) worst = std::max(worst, entry.unbounded_stack);
  if (worst == UnboundedStack::kRecursion) {
    text += "; it looks recursive";
  } else if (worst) {
    text += "; its stack has no known bound";
  }
  if (!report.unresolved.empty())
    text += fmt::format("; it calls {}, which nothing defines", listed_symbols(report.unresolved));
  return text;
}

std::string kernel_text(const KernelReport& report) {
  return entries_text(report) + doubles_text(report.double_lines);
}

std::string comparison_text(const KernelReport& first, const KernelReport& second,
                            const std::optional<CodeComparison>& comparison) {
  const std::string text = entries_text(first) + "\n" + entries_text(second) + "\n";
  if (!comparison) return text + "Lines are compared in PTX, and one of these is machine code.\n";
  std::string heading = counted(comparison->lines.size(), "line") + " compiled differently";
  if (comparison->lines.empty()) heading = "No line's arithmetic was compiled differently";
  if (!comparison->has_lines) heading = "One has no line information; compile it with -lineinfo";
  return fmt::format("{}{}. Instructions in the first/second:\n\n{}", text, heading,
                     lines_text(*comparison));
}

}  // namespace spherelab
