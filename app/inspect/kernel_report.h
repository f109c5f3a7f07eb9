#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/inspect/occupancy.h"
#include "app/inspect/variant_code.h"
#include "backends/code/ptx_lines.h"

namespace spherelab {

struct EntryReport : KernelInfo {
  /// With its callees'. Only the assembler's log tells.
  std::optional<std::uint32_t> spill_bytes = {};
  std::optional<Occupancy> occupancy = {};
};

struct DoubleLine {
  SourceLine where;
  int instructions;
};

struct KernelReport {
  std::string variant;
  Architecture architecture;
  std::optional<std::string> pipeline = {};
  std::string compiler = {};
  bool has_resources = false;  ///< PTX has no registers or stack yet.
  bool is_relocatable = false;
  std::vector<EntryReport> entries = {};
  std::vector<std::string> unresolved = {};
  std::optional<bool> uses_doubles = {};
  std::vector<DoubleLine> double_lines = {};  ///< Of a user's code, the most first.
};

/// `code` is the cubin or the PTX of `source`. Throws an InputError if its block cannot be
/// launched.
KernelReport report_on(const VariantCode& source, const GpuCode& code);

/// It may compile once more.
std::vector<DoubleLine> double_lines_of(const VariantCode& source);

struct CodeComparison {
  InstructionCounts first, second;
  bool has_lines;
  std::vector<LineComparison> lines;
};

/// Empty if one has only machine code.
std::optional<CodeComparison> compare_code(const VariantCode& first, const VariantCode& second);

/// One line: the most that any entry point needs.
std::string kernel_summary(const KernelReport& report);

std::string kernel_text(const KernelReport& report);
std::string kernel_json(const KernelReport& report);

std::string comparison_text(const KernelReport& first, const KernelReport& second,
                            const std::optional<CodeComparison>& comparison);
std::string comparison_json(const KernelReport& first, const KernelReport& second,
                            const std::optional<CodeComparison>& comparison);

}  // namespace spherelab
