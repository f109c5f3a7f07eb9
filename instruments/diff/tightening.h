#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <string>

#include "backends/compile/math_modes.h"
#include "instruments/diff/intrinsics.h"

namespace spherelab {

/// Some of kFloatSwitches, by their places there.
using Switches = std::bitset<kFloatSwitches.size()>;

/// Those in which `math` gives the compiler more freedom than `other` does.
Switches looser_in(const FloatOptions& math, const FloatOptions& other);

/// `math`, with those switches strict.
FloatOptions tightened(FloatOptions math, Switches switches);

/// Rewrites the PTX of a build with loose arithmetic so that, line by line, it rounds as a tighter
/// build of the same source does. The tighter one shows which fused and approximate instructions
/// the source asks for itself, and those stay.
class Tightener {
 public:
  /// Both need line information. `exact_functions` is made of `exact_functions_source`, and is
  /// needed only if intrinsics are among the `switches`.
  Tightener(Ptx loose, const Ptx& tight, Switches switches, std::string exact_functions);
  Tightener(const Tightener&) = delete;
  Tightener& operator=(const Tightener&) = delete;

  /// Those that can be rewritten, each with the switches that bear on it.
  const std::map<SourceLine, Switches>& lines() const { return lines_; }

  /// Tight but for `kept`, which stay loose on the `only` line, or else on all.
  std::string ptx_with(Switches kept, const std::optional<SourceLine>& only = {}) const;

 private:
  struct Candidate {
    const PtxInstruction* instruction;
    SourceLine line;
    Switches switches;
    std::string_view mode;          ///< Of a division or root: how the tight build rounds it.
    std::optional<ExactCall> call;  ///< In place of an intrinsic.
  };

  void spare_shared_logarithms();
  static std::string rewritten(const Candidate& candidate, Switches switches);

  Ptx loose_;
  std::string exact_functions_;
  std::vector<Candidate> candidates_;
  std::map<SourceLine, Switches> lines_;
};

}  // namespace spherelab
