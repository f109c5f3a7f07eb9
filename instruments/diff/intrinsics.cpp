#include "instruments/diff/intrinsics.h"

#include <fmt/format.h>

#include <array>

namespace spherelab {
namespace {

/// A base is changed by a constant factor: before ex2, or after lg2.
struct ChangeOfBase {
  std::string_view factor, negated, function;
};

constexpr std::array kExponentials{ChangeOfBase{"0f3FB8AA3B", "0fBFB8AA3B", "expf"},
                                   ChangeOfBase{"0f40549A78", "0fC0549A78", "exp10f"}};
constexpr std::array kLogarithms{ChangeOfBase{"0f3F317218", "0fBF317218", "logf"},
                                 ChangeOfBase{"0f3E9A209B", "0fBE9A209B", "log10f"}};
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kPlainIntrinsics{
    {{"sin", "sinf"}, {"cos", "cosf"}, {"tanh", "tanhf"}, {"lg2", "log2f"}, {"ex2", "exp2f"}}};

const PtxInstruction* definition_of(std::string_view operand, const Definitions& definitions) {
  const auto found = definitions.find(operand);
  return found != definitions.end() ? found->second : nullptr;
}

/// The x of `operand`, if that is the approximate `operation` of x.
std::optional<std::string_view> argument_of(std::string_view operation, std::string_view operand,
                                            const Definitions& definitions) {
  const PtxInstruction* const made = definition_of(operand, definitions);
  if (made == nullptr || made->operation() != operation) return std::nullopt;
  return made->operands.back();
}

std::optional<ExactCall> exponential_of(std::string_view operand, const Definitions& definitions) {
  const PtxInstruction* const exponent = definition_of(operand, definitions);
  if (exponent == nullptr || exponent->operands.size() != 3) return std::nullopt;
  const std::string_view a = exponent->operands[1];
  const std::string_view b = exponent->operands[2];
  const auto power = [&](std::string_view logarithm,
                         std::string_view y) -> std::optional<ExactCall> {
    const auto base = argument_of("lg2", logarithm, definitions);
    if (!base) return std::nullopt;
    return ExactCall{"powf", *base, y, false, false, definition_of(logarithm, definitions)};
  };
  if (exponent->operation() == "add" && a == b) return power(a, "0f40000000");
  if (exponent->operation() != "mul") return std::nullopt;
  if (const auto call = power(a, b)) return call;
  if (const auto call = power(b, a)) return call;
  for (const ChangeOfBase& change : kExponentials) {
    if (b == change.factor || b == change.negated)
      return ExactCall{change.function, a, {}, b == change.negated};
  }
  return std::nullopt;
}

}  // namespace

std::optional<ExactCall> call_behind(const PtxInstruction& instruction,
                                     const Definitions& definitions) {
  const std::string_view operation = instruction.operation();
  const std::vector<std::string_view>& operands = instruction.operands;
  if (operands.size() < 2 || !instruction.has("f32")) return std::nullopt;
  if (const auto call =
          operation == "ex2" ? exponential_of(operands[1], definitions) : std::nullopt)
    return call;
  for (const auto& [approximate, function] : kPlainIntrinsics) {
    if (operation == approximate) return ExactCall{function, operands[1]};
  }
  if (operands.size() < 3) return std::nullopt;
  if (const auto angle = argument_of("sin", operands[1], definitions);
      angle && operation == "div" && angle == argument_of("cos", operands[2], definitions))
    return ExactCall{"tanf", *angle};
  const auto x = argument_of("lg2", operands[1], definitions);
  if (!x || (operation != "mul" && operation != "fma")) return std::nullopt;
  for (const ChangeOfBase& change : kLogarithms) {
    if (operands[2] == change.factor || operands[2] == change.negated)
      return ExactCall{change.function,
                       *x,
                       {},
                       false,
                       operands[2] == change.negated,
                       definition_of(operands[1], definitions)};
  }
  return std::nullopt;
}

std::string ExactCall::ptx(std::string_view guard, std::string_view result) const {
  return fmt::format(
      "{{ .reg .f32 %exact; .param .b32 exact_x; .param .b32 exact_y; .param .b32 exact_value; "
      "{1}.f32 %exact, {2}; st.param.f32 [exact_x], %exact; mov.f32 %exact, {3}; "
      "st.param.f32 [exact_y], %exact; call (exact_value), spherelab_exact_{4}, (exact_x, "
      "exact_y); "
      "ld.param.f32 %exact, [exact_value]; {0} {5}.f32 {6}, %exact; }}",
      guard, negates_x ? "neg" : "mov", x, y.empty() ? x : y, function,
      negates_result ? "neg" : "mov", result);
}

std::string exact_functions_source() {
  std::string source;
  std::string sum = "0";
  for (const std::string_view name : {"sinf", "cosf", "tanf", "tanhf", "logf", "log2f", "log10f",
                                      "expf", "exp2f", "exp10f", "powf"}) {
    source += fmt::format(
        "extern \"C\" __device__ __noinline__ float spherelab_exact_{0}(float x, float y) {{ "
        "return {0}({1}); }}\n",
        name, name == "powf" ? "x, y" : "x");
    sum += fmt::format(", spherelab_exact_{}", name);
  }
  // With their addresses taken, the compiler keeps them and their parameters as they are.
  return source + fmt::format(R"(__device__ float (*spherelab_exact[])(float, float) = {{{}}};
extern "C" __global__ void spherelab_exact_keeper(float* x, int i) {{ *x = spherelab_exact[i](x[0], x[1]); }}
)",
                              sum);
}

std::string as_part_of_a_module(std::string_view ptx) {
  std::string part(ptx.substr(ptx.find('\n', ptx.find(".address_size"))));
  // The other module may have the library's tables too.
  for (const std::string_view prefix : {"__cudart_", "__internal_"}) {
    for (auto at = part.find(prefix); at != part.npos; at = part.find(prefix, at + prefix.size()))
      part.insert(at + prefix.size(), "exact_");
  }
  return part;
}

}  // namespace spherelab
