#include "instruments/diff/tightening.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

namespace spherelab {
namespace {

constexpr std::size_t place_of_switch(std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(kFloatSwitches, name, &FloatSwitch::name) -
                                  kFloatSwitches.begin());
}

constexpr std::size_t kFusing = place_of_switch("fmad");
constexpr std::size_t kFlushing = place_of_switch("ftz");
constexpr std::size_t kDividing = place_of_switch("prec-div");
constexpr std::size_t kRooting = place_of_switch("prec-sqrt");
constexpr std::size_t kIntrinsics = place_of_switch("intrinsics");

/// How it rounds, or nothing if that is left to ptxas.
std::string_view mode_of(const PtxInstruction& instruction) {
  for (const std::string_view mode : {"rn", "rz", "rm", "rp", "approx", "full"}) {
    if (instruction.has(mode)) return mode;
  }
  return {};
}

/// Calls `visit` with each instruction on floats, and the definitions in force there.
template <class Visit>
void for_each_floating(const Ptx& ptx, const Visit& visit) {
  for (const PtxFunction& function : ptx.functions()) {
    Definitions definitions;
    for (const PtxInstruction& instruction : function.instructions) {
      if (instruction.operands.empty()) continue;
      if (instruction.has("f32") || instruction.has("f64"))
        visit(function, instruction, definitions);
      definitions[instruction.operands.front()] = &instruction;
    }
  }
}

/// Where the source asks for an instruction, whatever it was inlined into.
std::string origin_of(const Ptx& ptx, const PtxFunction& function,
                      const PtxInstruction& instruction) {
  const PtxLocation& location = ptx.location_of(instruction);
  const SourceLine line = ptx.line_at(location);
  if (line.file.empty()) return std::string(function.name);
  return fmt::format("{}:{}:{}", line.file, line.line, location.column);
}

/// Tells one statement's fma instructions apart: by their constants, and by which operands the
/// statement works out itself.
std::string shape_of(const Ptx& ptx, const PtxInstruction& fma, const Definitions& definitions) {
  std::vector<std::string_view> parts;
  for (const std::string_view operand : std::span(fma.operands).subspan(1)) {
    const auto found = definitions.find(operand);
    const PtxInstruction* const made = found != definitions.end() ? found->second : nullptr;
    if (!operand.starts_with('%')) {
      parts.push_back(operand);
    } else if (made != nullptr && made->operation() == "mov" &&
               made->operands.back().starts_with('0')) {
      parts.push_back(made->operands.back());
    } else {
      const bool is_own = made != nullptr && made->operation() != "ld" &&
                          ptx.line_at(ptx.location_of(*made)) == ptx.line_at(ptx.location_of(fma));
      parts.emplace_back(is_own ? "own" : "given");
    }
  }
  std::sort(parts.begin(), parts.end() - 1);  // Factors commute.
  return fmt::to_string(fmt::join(parts, " "));
}

/// What the tight build has at one place in the source.
struct Asked {
  std::set<std::pair<std::string_view, std::string_view>> operations;  ///< With their modes.
  std::set<std::string_view> flushing;
  std::set<std::string> fma_shapes;

  bool has(std::string_view operation, std::string_view mode) const {
    return operations.contains({operation, mode});
  }

  bool has_fma(const std::string& shape) const {
    if (has("add", "rn") || has("sub", "rn")) return fma_shapes.contains(shape);
    return !fma_shapes.empty();
  }
};

std::map<std::string, Asked> asked_for_in(const Ptx& tight) {
  std::map<std::string, Asked> all;
  for_each_floating(tight, [&](const PtxFunction& function, const PtxInstruction& instruction,
                               const Definitions& definitions) {
    Asked& asked = all[origin_of(tight, function, instruction)];
    asked.operations.emplace(instruction.operation(), mode_of(instruction));
    if (instruction.has("ftz")) asked.flushing.insert(instruction.operation());
    if (instruction.operation() == "fma" && instruction.operands.size() == 4)
      asked.fma_shapes.insert(shape_of(tight, instruction, definitions));
  });
  return all;
}

/// All but the intrinsics.
Switches freedoms_taken(const Ptx& ptx, const PtxInstruction& instruction,
                        const Definitions& definitions, const Asked& asked) {
  const std::string_view operation = instruction.operation();
  const std::string_view mode = mode_of(instruction);
  const bool is_approximated =
      (mode == "approx" || mode == "full") && instruction.has("f32") && !asked.has(operation, mode);
  Switches taken;
  // ptxas fuses a product into a sum only if neither names its rounding, so products can stay.
  taken[kFusing] = operation == "fma" && mode == "rn" && instruction.operands.size() == 4
                       ? !asked.has_fma(shape_of(ptx, instruction, definitions))
                       : (operation == "add" || operation == "sub") && mode.empty();
  taken[kFlushing] = instruction.has("ftz") && !asked.flushing.contains(operation);
  taken[kDividing] =
      is_approximated && (operation == "div" || operation == "rcp" || operation == "rsqrt");
  taken[kRooting] = is_approximated && (operation == "sqrt" || operation == "rsqrt");
  return taken;
}

std::string without_modifier(std::string opcode, std::string_view modifier) {
  if (const auto at = opcode.find(modifier); at != opcode.npos) opcode.erase(at, modifier.size());
  return opcode;
}

}  // namespace

Switches looser_in(const FloatOptions& math, const FloatOptions& other) {
  Switches looser;
  for (std::size_t i = 0; i < looser.size(); ++i) {
    const auto member = kFloatSwitches[i].member;
    looser[i] = math.*member != other.*member && other.*member == FloatOptions{}.*member;
  }
  return looser;
}

FloatOptions tightened(FloatOptions math, Switches switches) {
  for (std::size_t i = 0; i < switches.size(); ++i) {
    if (switches[i]) math.*kFloatSwitches[i].member = FloatOptions{}.*kFloatSwitches[i].member;
  }
  return math;
}

Tightener::Tightener(Ptx loose, const Ptx& tight, Switches switches, std::string exact_functions)
    : loose_(std::move(loose)), exact_functions_(std::move(exact_functions)) {
  std::map<std::string, Asked> all_asked = asked_for_in(tight);
  for_each_floating(loose_, [&](const PtxFunction& function, const PtxInstruction& instruction,
                                const Definitions& definitions) {
    const Asked& asked = all_asked[origin_of(loose_, function, instruction)];
    Candidate candidate{&instruction, loose_.line_of(instruction),
                        freedoms_taken(loose_, instruction, definitions, asked), "rn",
                        call_behind(instruction, definitions)};
    // The library's exact functions are made of fma instructions, and a written intrinsic is not.
    candidate.switches[kIntrinsics] = candidate.call && !asked.fma_shapes.empty();
    if (candidate.switches[kDividing] && !switches[kDividing] && asked.has("div", "full")) {
      // --use_fast_math also has a rougher division than --prec-div=false alone.
      candidate.mode = "full";
      candidate.switches.set(kIntrinsics);
    }
    candidate.switches &= switches;
    if (candidate.switches.none()) return;
    lines_[candidate.line] |= candidate.switches;
    candidates_.push_back(std::move(candidate));
  });
  spare_shared_logarithms();
  // Functions are listed in the order of their declarations.
  std::ranges::sort(candidates_, {}, [](const Candidate& c) { return c.instruction->text.data(); });
}

/// powf(x, y) and logf(x) share one lg2. Rewriting it would change the one that is to stay loose.
void Tightener::spare_shared_logarithms() {
  std::set<const PtxInstruction*> absorbed;
  for (const Candidate& candidate : candidates_) {
    if (candidate.switches[kIntrinsics] && candidate.call)
      absorbed.insert(candidate.call->logarithm);
  }
  for (Candidate& candidate : candidates_) {
    if (absorbed.contains(candidate.instruction)) candidate.switches.reset(kIntrinsics);
  }
}

std::string Tightener::rewritten(const Candidate& candidate, Switches switches) {
  const PtxInstruction& instruction = *candidate.instruction;
  const std::string_view guard = instruction.guard;
  const std::vector<std::string_view>& operands = instruction.operands;
  std::string_view operation = instruction.operation();
  // What follows the operation and its mode, such as ".ftz.f32".
  std::string type(instruction.opcode.substr(operation.size()));
  if (switches[kFlushing]) type = without_modifier(type, ".ftz");
  std::string as_it_was =
      fmt::format("{} {}{} {};", guard, operation, type, fmt::join(operands, ", "));
  if (const std::string_view mode = mode_of(instruction); !mode.empty())
    type = without_modifier(type, fmt::format(".{}", mode));

  const bool calls = switches[kIntrinsics] && candidate.call;
  if (operation == "fma" && (calls || switches[kFusing])) {
    const std::string product =
        calls ? candidate.call->ptx("", "%product")
              : fmt::format("mul.rn{} %product, {}, {};", without_modifier(type, ".sat"),
                            operands[1], operands[2]);
    return fmt::format("{{ .reg {} %product; {} {} add.rn{} {}, %product, {}; }}",
                       type.substr(type.rfind('.')), product, guard, type, operands[0],
                       operands[3]);
  }
  if (calls) return candidate.call->ptx(guard, operands[0]);
  if (operation == "rsqrt" && (switches[kDividing] || switches[kRooting])) {
    return fmt::format("{{ .reg .f32 %root; sqrt.{0}{1} %root, {2}; {3} rcp.{4}{1} {5}, %root; }}",
                       switches[kRooting] ? "rn" : "approx", type, operands[1], guard,
                       switches[kDividing] ? "rn" : "approx", operands[0]);
  }
  if (switches.reset(kFlushing).none()) return as_it_was;
  return fmt::format("{} {}.{}{} {};", guard, operation, candidate.mode, type,
                     fmt::join(operands, ", "));
}

std::string Tightener::ptx_with(Switches kept, const std::optional<SourceLine>& only) const {
  std::string_view rest = loose_.text();
  std::string text;
  const auto copy_up_to = [&](const char* end) {
    text.append(rest.data(), end);
    rest = {end, rest.data() + rest.size()};
  };
  copy_up_to(&rest[rest.find('\n', rest.find(".address_size"))]);
  text += exact_functions_;
  for (const Candidate& candidate : candidates_) {
    const bool may_stay_loose = !only || candidate.line == *only;
    const Switches switches = may_stay_loose ? candidate.switches & ~kept : candidate.switches;
    if (switches.none()) continue;
    copy_up_to(candidate.instruction->text.data());
    rest.remove_prefix(candidate.instruction->text.size());
    text += rewritten(candidate, switches);
  }
  return text.append(rest);
}

}  // namespace spherelab
