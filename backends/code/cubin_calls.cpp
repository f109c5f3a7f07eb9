#include "backends/code/cubin_calls.h"

#include <map>
#include <set>
#include <string>

#include "backends/code/bytes.h"

namespace spherelab {
namespace {

/// The symbols of the functions in one section, by their offsets.
using FunctionStarts = std::map<std::uint64_t, std::size_t>;

/// The linker's table has pairs of numbers. A pair that begins with 0 says what the next ones mean.
void add_listed_calls(std::string_view table, CallGraph& graph) {
  enum Part : std::int32_t { kCalls = -1, kAddressTaken = -2, kIndirectCalls = -3 };
  struct Pair {
    std::uint32_t function;
    std::int32_t other;  ///< The callee, or else a prototype.
  };
  std::int32_t part = kCalls;
  std::multimap<std::int32_t, std::uint32_t> by_prototype;
  for (std::size_t at = 0; at < table.size(); at += sizeof(Pair)) {
    const auto [function, other] = value_at<Pair>(table, at);
    if (function == 0) {
      part = other;
    } else if (part == kCalls) {
      graph.add(function, static_cast<std::uint32_t>(other));
    } else if (part == kAddressTaken) {
      by_prototype.emplace(other, function);
    } else if (part == kIndirectCalls) {
      for (auto [callee, end] = by_prototype.equal_range(other); callee != end; ++callee)
        graph.add(function, callee->second, true);
    }
  }
}

/// How far a CALL.REL leads from the next instruction, in bytes. `word` is its lower half.
std::int64_t call_distance(std::uint64_t word, int architecture) {
  const std::int64_t upper = static_cast<std::int64_t>(word) >> 34;
  if (architecture < 90) return upper * 4;
  return (upper * 256 + static_cast<std::int64_t>(word >> 16 & 0xFF)) * 4;
}

/// A pointer to a function is an index into a table of offsets, among the compiler's constants.
std::set<std::size_t> address_taken(std::string_view constants, const FunctionStarts& starts) {
  std::set<std::size_t> functions;
  for (std::size_t at = 0; at + sizeof(std::uint64_t) <= constants.size();
       at += sizeof(std::uint64_t)) {
    const auto found = starts.find(value_at<std::uint64_t>(constants, at));
    if (found != starts.end() && found->first != 0) functions.insert(found->second);
  }
  return functions;
}

/// Without separate compilation, a kernel's section has its own copies of its callees, and only
/// the instructions tell of the calls between them.
void add_coded_calls(std::string_view code, std::string_view constants,
                     const FunctionStarts& starts, int architecture, CallGraph& graph) {
  constexpr std::size_t kInstructionBytes = 16;
  constexpr std::uint64_t kOpcodeMask = 0x1FF, kCallRelative = 0x144;
  constexpr std::uint64_t kOperandMask = 0xE00, kImmediate = 0x800;
  std::set<std::size_t> indirect_callers;
  for (std::size_t at = 0; at < code.size(); at += kInstructionBytes) {
    const auto word = value_at<std::uint64_t>(code, at);
    if ((word & kOpcodeMask) != kCallRelative) continue;
    const std::size_t caller = std::prev(starts.upper_bound(at))->second;
    if ((word & kOperandMask) != kImmediate) {
      indirect_callers.insert(caller);
      continue;
    }
    // The same instruction also serves as a jump within a function.
    const auto callee = starts.find(at + kInstructionBytes +
                                    static_cast<std::uint64_t>(call_distance(word, architecture)));
    if (callee != starts.end() && callee->first != 0) graph.add(caller, callee->second);
  }
  for (const std::size_t callee : address_taken(constants, starts)) {
    for (const std::size_t caller : indirect_callers) graph.add(caller, callee, true);
  }
}

}  // namespace

CallGraph calls_in_cubin(const ElfFile& cubin, std::span<const ElfFile::Symbol> symbols,
                         int architecture) {
  CallGraph graph(symbols.size());
  add_listed_calls(cubin.contents(".nv.callgraph"), graph);
  if (architecture < 70) return graph;

  std::map<std::uint16_t, FunctionStarts> by_section;
  for (std::size_t index = 0; index < symbols.size(); ++index) {
    const ElfFile::Symbol& symbol = symbols[index];
    if (symbol.is_function() && symbol.is_defined())
      by_section[symbol.st_shndx].emplace(symbol.st_value, index);
  }
  for (const auto& [section, starts] : by_section) {
    if (starts.size() < 2 || !starts.contains(0)) continue;
    const std::string owner(symbols[starts.at(0)].name);
    add_coded_calls(cubin.contents(".text." + owner), cubin.contents(".nv.constant2." + owner),
                    starts, architecture, graph);
  }
  return graph;
}

}  // namespace spherelab
