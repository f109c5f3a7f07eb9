#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "instruments/diff/causes.h"

namespace spherelab {

struct BlamedLine {
  std::string file;  ///< Empty for code that has no line, such as the maths library's.
  int line;
  std::string text;
  std::string cause;  ///< Options, such as "fmad, prec-div", or "compiler".
  /// The pixels that this line alone changes. Absent where that cannot be measured.
  std::optional<std::uint64_t> differing = {}, differing_8bit = {};
};

struct Blame {
  std::vector<BlamedLine> lines;  ///< The worst first, and those without a count last.
  std::vector<std::string> notes;
  /// Every line has its count, and both ends of the search gave the real builds' pictures.
  bool is_exact = true;
};

/// The source lines that make two pictures differ. For arithmetic options, the looser build's PTX
/// is rewritten to be loose on one line at a time, and rendered with `options`. For any other
/// cause, the lines are those that were compiled to other arithmetic. `heartbeat` is called between
/// builds.
/// Options that are known to be `harmless` are not given as causes.
Blame blame_lines(
    Session& session, const Side& reference, const Side& candidate,
    const FrameOptions& options = {}, const Heartbeat& heartbeat = [] {},
    std::span<const std::string> harmless = {});

}  // namespace spherelab
