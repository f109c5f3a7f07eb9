#include "instruments/diff/builds.h"

#include <fmt/format.h>

#include <algorithm>

#include "backends/code/ptx_lines.h"
#include "support/failure.h"

namespace spherelab {
namespace {

struct Fact {
  std::string what;
  std::optional<std::string> value;
};

std::optional<std::string> text_of(std::optional<int> number) {
  return number ? std::optional(std::to_string(*number)) : std::nullopt;
}

/// Always the same facts, in the same order.
std::vector<Fact> facts_of(Session& session, const Variant& variant) {
  const Kernel& kernel = *session.renderer(variant).kernel;
  const BuildReport& report = kernel.report();
  const DeviceInfo& device = kernel.device()->info();
  std::optional<InstructionCounts> counts;
  // The CPU, a plugin and a user's cubin have no PTX to show.
  attempt([&] {
    const Target target{CodeKind::kPtx, device.architecture};
    if (!device.is_gpu()) return;
    counts = count_instructions(
        Ptx(session.registry()
                .backend_for(variant)
                .emit(target, variant.options, session.traits_on(kernel.device()))
                .image));
  });
  const auto count = [&](int InstructionCounts::*kind) {
    return counts ? text_of(*counts.*kind) : std::nullopt;
  };
  return {{"device", device.name},
          {"compiler", report.compiler},
          {"source", report.source},
          {"specialised", report.traits ? "yes" : "no"},
          {"block", report.block ? std::optional(fmt::format("{}x{}", report.block->width,
                                                             report.block->height))
                                 : std::nullopt},
          {"registers", text_of(report.registers)},
          {"spilled bytes", text_of(report.spill_bytes)},
          {"stack bytes", text_of(report.local_bytes)},
          {"fused instructions", count(&InstructionCounts::fused)},
          {"approximate instructions", count(&InstructionCounts::approximate)},
          {"flush-to-zero instructions", count(&InstructionCounts::flushing)},
          {"double-precision instructions", count(&InstructionCounts::double_precision)}};
}

std::string flags_only_in(const BuildReport& build, const BuildReport& other) {
  std::vector<std::string> flags = build.flags;
  std::erase_if(flags, [&](const std::string& flag) {
    return std::ranges::find(other.flags, flag) != other.flags.end();
  });
  return fmt::to_string(fmt::join(flags, " "));
}

}  // namespace

std::vector<BuildDifference> compare_builds(Session& session, const Variant& reference,
                                            const Variant& candidate) {
  const BuildReport& first = session.renderer(reference).kernel->report();
  const BuildReport& second = session.renderer(candidate).kernel->report();
  std::vector<BuildDifference> differences;
  if (first.flags != second.flags) {
    differences.push_back({"flags", flags_only_in(first, second), flags_only_in(second, first)});
  }
  const std::vector<Fact> ours = facts_of(session, reference);
  const std::vector<Fact> theirs = facts_of(session, candidate);
  for (std::size_t i = 0; i < ours.size(); ++i) {
    if (ours[i].value && theirs[i].value && ours[i].value != theirs[i].value) {
      differences.push_back({ours[i].what, *ours[i].value, *theirs[i].value});
    }
  }
  return differences;
}

}  // namespace spherelab
