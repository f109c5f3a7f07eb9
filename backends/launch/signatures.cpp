#include "backends/launch/signatures.h"

#include <fmt/format.h>

#include <algorithm>

#include "backends/code/image.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

/// Where the brackets open that a demangled function ends with.
std::size_t start_of_parameters(std::string_view spelled) {
  int depth = 0;
  for (std::size_t at = spelled.size(); spelled.ends_with(')') && at-- > 0;) {
    depth += spelled[at] == ')' ? 1 : spelled[at] == '(' ? -1 : 0;
    if (depth == 0) return at;
  }
  return spelled.size();
}

/// By its own name, with or without namespaces, or for an overload, with its parameters.
bool answers_to(const std::string& symbol, const std::string& wanted) {
  std::string spelled = demangled(symbol);
  if (spelled.starts_with("void ")) spelled.erase(0, 5);  // Only a template's says so.
  const std::string ending = "::" + without_spaces(wanted);
  return symbol == wanted || ("::" + without_spaces(spelled)).ends_with(ending) ||
         ("::" + without_spaces(spelled.substr(0, start_of_parameters(spelled)))).ends_with(ending);
}

template <class Symbol>
const Symbol& symbol_called(const std::string& name, std::string_view what,
                            const std::vector<Symbol>& symbols) {
  std::vector<const Symbol*> found;
  std::vector<std::string> all;
  std::vector<std::string> candidates;
  for (const Symbol& symbol : symbols) {
    all.push_back(demangled(symbol.name));
    if (!answers_to(symbol.name, name)) continue;
    found.push_back(&symbol);
    candidates.push_back(all.back());
  }
  if (found.size() == 1) return *found.front();
  if (!found.empty()) {
    throw InputError("{} could be {}; write it out in full", name, fmt::join(candidates, " or "));
  }
  throw InputError("the code has no {} {}; it has {}", what, in_quotes(name),
                   all.empty() ? "none" : fmt::to_string(fmt::join(all, ", ")));
}

/// Only a C++ name has them.
std::vector<std::string> parameter_types(const std::string& symbol) {
  const std::string spelled = demangled(symbol);
  std::vector<std::string> types;
  int depth = 0;
  for (const char c : spelled.substr(start_of_parameters(spelled))) {
    depth += c == '(' || c == '<' ? 1 : c == ')' || c == '>' ? -1 : 0;
    if (types.empty() || (c == ',' && depth == 1)) {
      types.emplace_back();
    } else if (depth > 0) {
      types.back() += c;
    }
  }
  return types;
}

bool is_used_as_address(const PtxFunction& function, const PtxData& parameter) {
  const std::string place = fmt::format("[{}]", parameter.name);
  std::string_view loaded;
  return std::ranges::any_of(function.instructions, [&](const PtxInstruction& instruction) {
    if (instruction.operands.size() != 2) return false;
    if (instruction.operands[1] == place) loaded = instruction.operands[0];
    return instruction.operation() == "cvta" && instruction.operands[1] == loaded;
  });
}

/// The kinds of value that a parameter may be, as far as its code and its C++ type tell.
std::vector<ValueKind> kinds_of(const PtxFunction* function, std::size_t index,
                                std::string_view type) {
  using enum ValueKind;
  if (type.ends_with('*')) return {kPointer};
  if (type == "float" || type == "double") return {kFloating};
  if (type == "int" || type == "long" || type == "long long" || type.starts_with("unsigned "))
    return {kInteger};
  if (function != nullptr) {
    const PtxData& parameter = function->parameters.at(index);
    if (parameter.type.starts_with('f')) return {kFloating};
    if (parameter.type != "b8" && is_used_as_address(*function, parameter)) return {kPointer};
    if (!parameter.type.starts_with('b')) return {kInteger, kPointer};
  }
  return {kInteger, kFloating, kPointer, kSeveral};
}

void check_arguments(const KernelCall& call, const KernelInfo& kernel, const Ptx& ptx) {
  const std::string name = demangled(kernel.name);
  const std::vector<std::uint32_t>& sizes = kernel.parameter_sizes;
  if (call.arguments.size() != sizes.size()) {
    throw InputError("{} takes {} argument{}, not {}", name, sizes.size(),
                     sizes.size() == 1 ? "" : "s", call.arguments.size());
  }
  constexpr Names<ValueKind, 4> kKindNames{
      "kind", {"an integer", "a floating-point number", "a buffer", "several values"}};
  std::vector<std::string> types = parameter_types(kernel.name);
  types.resize(sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const Record& given = call.arguments[i];
    const std::vector<ValueKind> kinds = kinds_of(ptx.function(kernel.name), i, trim(types[i]));
    if (given.size() == sizes[i] && std::ranges::count(kinds, given.kind()) > 0) continue;
    throw InputError("argument {} of {} must be {}{} bytes, and is given {} of {}", i + 1, name,
                     kinds.size() == 1   ? fmt::format("{} of ", kKindNames.of(kinds[0]))
                     : kinds.size() == 2 ? "an integer or a buffer of "
                                         : "",
                     sizes[i], kKindNames.of(given.kind()), given.size());
  }
}

}  // namespace

LaunchFile matched_to(const ImageInfo& image, const Ptx& ptx, LaunchFile launch) {
  for (std::vector<KernelCall>* calls : {&launch.setup, &launch.render, &launch.teardown}) {
    for (KernelCall& call : *calls) {
      blame(call.place, [&] {
        const KernelInfo& kernel = symbol_called(call.kernel, "kernel", image.kernels);
        check_arguments(call, kernel, ptx);
        call.kernel = kernel.name;
      });
    }
  }
  for (Contents& constant : launch.constants) {
    blame(constant.place,
          [&] { constant.name = symbol_called(constant.name, "variable", image.variables).name; });
  }
  return launch;
}

}  // namespace spherelab
