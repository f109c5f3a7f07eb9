#include "backends/code/call_graph.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {

void CallGraph::add(std::size_t caller, std::size_t callee, bool is_indirect) {
  if (std::max(caller, callee) >= calls_.size())
    throw InputError("it is damaged: its call graph names a function that it does not have");
  calls_[caller].push_back({callee, is_indirect});
}

std::vector<std::size_t> CallGraph::reached_from(std::size_t root) const {
  std::vector<std::size_t> reached{root};
  std::unordered_set<std::size_t> seen{root};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Call& call : calls_[reached[next]]) {
      if (seen.insert(call.callee).second) reached.push_back(call.callee);
    }
  }
  return reached;
}

std::optional<UnboundedStack> CallGraph::cycle_from(std::size_t root) const {
  const std::vector<std::size_t> reached = reached_from(root);
  if (!has_cycle(reached, true)) return std::nullopt;
  return has_cycle(reached, false) ? UnboundedStack::kRecursion : UnboundedStack::kIndirectCalls;
}

/// Kahn's algorithm: only a cycle survives the removal of functions that have no callers.
bool CallGraph::has_cycle(const std::vector<std::size_t>& functions, bool follows_indirect) const {
  const auto counts = [&](const Call& call) { return follows_indirect || !call.is_indirect; };
  std::unordered_map<std::size_t, std::size_t> callers;
  for (const std::size_t function : functions) {
    for (const Call& call : calls_[function]) callers[call.callee] += counts(call) ? 1 : 0;
  }
  std::vector<std::size_t> removed;
  for (const std::size_t function : functions) {
    if (callers[function] == 0) removed.push_back(function);
  }
  for (std::size_t next = 0; next < removed.size(); ++next) {
    for (const Call& call : calls_[removed[next]]) {
      if (counts(call) && --callers[call.callee] == 0) removed.push_back(call.callee);
    }
  }
  return removed.size() < functions.size();
}

bool is_system_call(std::string_view name) {
  constexpr std::array<std::string_view, 5> kOfPtx{"vprintf", "malloc", "free", "__assertfail",
                                                   "__profile"};
  // The others serve the compiler's intrinsics and the device runtime.
  return has_word(kOfPtx, name) || name.starts_with("__cuda_syscall") || name.starts_with("cnp");
}

}  // namespace spherelab
