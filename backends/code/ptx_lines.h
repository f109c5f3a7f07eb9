#pragma once

#include <map>
#include <vector>

#include "backends/code/ptx.h"

namespace spherelab {

/// The instructions that bear on rounding.
struct InstructionCounts {
  int fused = 0;  ///< With the sums that ptxas is free to fuse with a product.
  int approximate = 0;
  int flushing = 0;
  int double_precision = 0;
  int called = 0;

  bool operator==(const InstructionCounts&) const = default;
};

InstructionCounts count_instructions(const Ptx& ptx);

/// By Ptx::line_of. Code with no line is left out: it shows as a call.
std::map<SourceLine, InstructionCounts> count_by_line(const Ptx& ptx);

struct LineComparison {
  SourceLine where;
  InstructionCounts first, second;
  /// One has a floating-point operation or constant that the other lacks. If not, it only has more
  /// copies, as of an unrolled loop.
  bool is_other_arithmetic;
};

/// The lines that two builds of one source compiled differently, the most changed first. Both need
/// line information; backends/compile/source_text.h has the lines' text.
std::vector<LineComparison> compare_lines(const Ptx& first, const Ptx& second);

}  // namespace spherelab
