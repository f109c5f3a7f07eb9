#include "backends/code/ptx.h"

#include <algorithm>
#include <array>

#include "backends/code/call_graph.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

std::vector<std::string_view> callees_of(const PtxFunction& function) {
  std::vector<std::string_view> names;
  for (const PtxInstruction& instruction : function.instructions) {
    if (instruction.operation() == "call") names.push_back(instruction.callee());
  }
  return names;
}

/// Leaves out `caller` itself, unless a call leads back to it.
std::vector<const PtxFunction*> called_by(const Ptx& ptx, const PtxFunction& caller) {
  std::vector<const PtxFunction*> found;
  for (std::vector<std::string_view> waiting = callees_of(caller); !waiting.empty();) {
    const PtxFunction* const callee = ptx.function(waiting.back());
    waiting.pop_back();
    if (callee == nullptr || std::ranges::find(found, callee) != found.end()) continue;
    found.push_back(callee);
    for (const std::string_view name : callees_of(*callee)) waiting.push_back(name);
  }
  return found;
}

/// The host compiler's, or the CUDA Toolkit's, wherever it is installed.
bool is_library_header(std::string_view path) {
  constexpr std::array<std::string_view, 8> kParts{
      "/usr/include/",  "/include/c++/",  "/include/crt/",   "/include/cccl/",
      "/include/cuda/", "/include/cuda_", "/include/curand", "-linux/include/"};
  return std::ranges::any_of(kParts,
                             [&](std::string_view part) { return path.find(part) != path.npos; });
}

}  // namespace

bool PtxInstruction::has(std::string_view modifier) const {
  for (auto dot = opcode.find('.'); dot != opcode.npos; dot = opcode.find('.', dot + 1)) {
    if (opcode.substr(dot + 1, opcode.find('.', dot + 1) - dot - 1) == modifier) return true;
  }
  return false;
}

std::string_view PtxInstruction::callee() const {
  for (const std::string_view operand : operands) {
    if (!operand.starts_with('(')) return operand;
  }
  return {};
}

const PtxFunction* Ptx::function(std::string_view name) const {
  const auto found = std::ranges::find(functions_, name, &PtxFunction::name);
  return found != functions_.end() ? &*found : nullptr;
}

std::vector<const PtxFunction*> Ptx::reached_from(const PtxFunction& entry) const {
  std::vector<const PtxFunction*> reached = called_by(*this, entry);
  std::erase(reached, &entry);
  reached.insert(reached.begin(), &entry);
  return reached;
}

bool Ptx::recurses(const PtxFunction& entry) const {
  return std::ranges::any_of(reached_from(entry), [&](const PtxFunction* caller) {
    return std::ranges::count(called_by(*this, *caller), caller) > 0;
  });
}

bool Ptx::calls_indirectly(const PtxFunction& entry) const {
  const auto is_pointer = [&](std::string_view callee) { return function(callee) == nullptr; };
  return std::ranges::any_of(reached_from(entry), [&](const PtxFunction* caller) {
    return std::ranges::any_of(callees_of(*caller), is_pointer);
  });
}

std::vector<std::string_view> Ptx::unresolved() const {
  std::vector<std::string_view> names;
  for (const PtxFunction& caller : functions_) {
    for (const std::string_view name : callees_of(caller)) {
      const PtxFunction* const callee = function(name);
      if (callee != nullptr && !callee->is_defined && !is_system_call(name) &&
          !has_word(names, name))
        names.push_back(name);
    }
  }
  return names;
}

SourceLine Ptx::line_at(const PtxLocation& location) const {
  const auto file = files_.find(location.file);
  if (file == files_.end() || location.line == 0) return {};
  return {file->second, location.line};
}

SourceLine Ptx::line_of(const PtxInstruction& instruction) const {
  constexpr int kMostLinesOfAHelper = 3;
  const auto is_in_helper = [&](const PtxLocation& location) {
    if (location.caller == 0) return false;
    if (location.line == 0 || is_library_header(line_at(location).file)) return true;
    const auto [first, last] = inlined_lines_.at(location.function);
    return last - first < kMostLinesOfAHelper;
  };
  const PtxLocation* location = &location_of(instruction);
  while (is_in_helper(*location)) location = &locations_[location->caller];
  return line_at(*location);
}

}  // namespace spherelab
