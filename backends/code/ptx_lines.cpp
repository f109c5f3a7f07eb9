#include "backends/code/ptx_lines.h"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "support/text/names.h"

namespace spherelab {
namespace {

constexpr std::array kCountedKinds{
    &InstructionCounts::fused, &InstructionCounts::approximate, &InstructionCounts::flushing,
    &InstructionCounts::double_precision, &InstructionCounts::called};

bool is_floating(const PtxInstruction& instruction) {
  return instruction.opcode.find(".f") != std::string_view::npos &&
         (instruction.has("f32") || instruction.has("f64") || instruction.has("f16") ||
          instruction.has("f16x2"));
}

/// Moving a number about cannot change it.
bool is_arithmetic(const PtxInstruction& instruction) {
  constexpr std::array<std::string_view, 5> kMoves{"ld", "ldu", "st", "mov", "selp"};
  return is_floating(instruction) && !has_word(kMoves, instruction.operation());
}

/// Only an operation that names no rounding may be fused.
bool is_unrounded(const PtxInstruction& instruction) {
  return is_floating(instruction) && instruction.opcode.find(".r") == std::string_view::npos;
}

/// Calls `visit` with each instruction, and what it counts as.
template <class Visit>
void for_each_counted(const Ptx& ptx, const Visit& visit) {
  for (const PtxFunction& function : ptx.functions()) {
    std::set<std::string_view> products;
    const auto is_product = [&](std::string_view operand) { return products.contains(operand); };
    for (const PtxInstruction& instruction : function.instructions) {
      const std::string_view operation = instruction.operation();
      if (operation == "mul" && is_unrounded(instruction) && !instruction.operands.empty())
        products.insert(instruction.operands.front());
      const bool is_fused =
          operation == "fma" || (operation == "mad" && is_floating(instruction)) ||
          ((operation == "add" || operation == "sub") && is_unrounded(instruction) &&
           std::ranges::any_of(instruction.operands, is_product));
      const auto one_if = [](bool holds) { return holds ? 1 : 0; };
      visit(instruction,
            InstructionCounts{one_if(is_fused),
                              one_if(instruction.has("approx") || instruction.has("full")),
                              one_if(instruction.has("ftz")),
                              one_if(instruction.has("f64") && is_arithmetic(instruction)),
                              one_if(operation == "call")});
    }
  }
}

void add_counts(InstructionCounts& sum, const InstructionCounts& more) {
  for (const auto kind : kCountedKinds) sum.*kind += more.*kind;
}

struct LineCode {
  InstructionCounts counts;
  std::set<std::string_view> arithmetic;  ///< Opcodes and constants.
};

using CodeByLine = std::map<SourceLine, LineCode>;

CodeByLine code_by_line(const Ptx& ptx) {
  CodeByLine lines;
  for_each_counted(ptx, [&](const PtxInstruction& instruction, const InstructionCounts& counts) {
    if (!is_arithmetic(instruction) && counts.called == 0) return;
    LineCode& line = lines[ptx.line_of(instruction)];
    add_counts(line.counts, counts);
    if (counts.called > 0) return;
    line.arithmetic.insert(instruction.opcode);
    for (const std::string_view operand : instruction.operands) {
      if (operand.starts_with("0f") || operand.starts_with("0d")) line.arithmetic.insert(operand);
    }
  });
  lines.erase(SourceLine{});
  return lines;
}

std::set<std::string> files_only_in(const CodeByLine& lines, const CodeByLine& others) {
  std::set<std::string> files;
  for (const auto& entry : lines) files.insert(entry.first.file);
  for (const auto& entry : others) files.erase(entry.first.file);
  return files;
}

/// Two builds may reach a file by different paths, or be of two copies of it.
CodeByLine under_names_of(const CodeByLine& model, const CodeByLine& lines) {
  const std::set<std::string> ours = files_only_in(lines, model);
  const std::set<std::string> theirs = files_only_in(model, lines);
  const auto name_of = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
  std::map<std::string, std::string> twins;
  for (const std::string& file : ours) {
    const auto twin = ours.size() == 1 && theirs.size() == 1
                          ? theirs.begin()
                          : std::ranges::find(theirs, name_of(file), name_of);
    if (twin != theirs.end()) twins[file] = *twin;
  }
  CodeByLine renamed;
  for (const auto& [where, code] : lines)
    renamed[{twins.contains(where.file) ? twins[where.file] : where.file, where.line}] = code;
  return renamed;
}

/// A kind of instruction that only one side has counts for more than any number of copies.
std::tuple<bool, int, int> size_of_change(const LineComparison& line) {
  int new_kinds = 0;
  int instructions = 0;
  for (const auto kind : kCountedKinds) {
    if ((line.first.*kind == 0) != (line.second.*kind == 0)) ++new_kinds;
    instructions += std::abs(line.first.*kind - line.second.*kind);
  }
  return {line.is_other_arithmetic, new_kinds, instructions};
}

}  // namespace

InstructionCounts count_instructions(const Ptx& ptx) {
  InstructionCounts sum;
  for_each_counted(ptx, [&](const PtxInstruction&, const InstructionCounts& counts) {
    add_counts(sum, counts);
  });
  return sum;
}

std::map<SourceLine, InstructionCounts> count_by_line(const Ptx& ptx) {
  std::map<SourceLine, InstructionCounts> counts;
  for (const auto& [line, code] : code_by_line(ptx)) counts[line] = code.counts;
  return counts;
}

std::vector<LineComparison> compare_lines(const Ptx& first, const Ptx& second) {
  CodeByLine ours = code_by_line(first);
  CodeByLine theirs = under_names_of(ours, code_by_line(second));
  for (const auto& entry : theirs) ours.try_emplace(entry.first);
  std::vector<LineComparison> lines;
  for (const auto& [where, code] : ours) {
    const LineCode& other = theirs[where];
    const LineComparison line{where, code.counts, other.counts,
                              code.arithmetic != other.arithmetic};
    if (line.is_other_arithmetic || line.first != line.second) lines.push_back(line);
  }
  std::ranges::stable_sort(lines, std::greater(), size_of_change);
  return lines;
}

}  // namespace spherelab
