#include "backends/code/architecture.h"

#include <array>
#include <charconv>

#include "backends/device/architecture.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {

std::string Architecture::name(ImageKind kind) const {
  constexpr std::array kPrefixes{"sm_", "compute_", "lto_"};
  std::string text = kPrefixes.at(static_cast<std::size_t>(kind)) + std::to_string(number);
  if (suffix != '\0') text += suffix;
  return text;
}

std::optional<Architecture> to_architecture(std::string_view text) {
  if (text.starts_with("sm_") || text.starts_with("compute_"))
    text.remove_prefix(text.find('_') + 1);
  std::string digits(text);
  Architecture architecture;
  if (digits.ends_with('a') || digits.ends_with('f')) {
    architecture.suffix = digits.back();
    digits.pop_back();
  }
  if (digits.size() > 2 && digits[digits.size() - 2] == '.') digits.erase(digits.size() - 2, 1);
  const char* end = digits.data() + digits.size();
  const bool is_number = std::from_chars(digits.data(), end, architecture.number).ptr == end;
  if (!is_number || architecture.number < 10 || architecture.number > 999) return std::nullopt;
  return architecture;
}

Architecture parse_architecture(std::string_view text) {
  if (const auto architecture = to_architecture(lower_case(text))) return *architecture;
  throw InputError("--arch must be like sm_86, sm_90a or 8.6, not {}", in_quotes(text));
}

bool suits(ImageKind kind, Architecture code, int gpu) {
  if (code.suffix == 'a') return code.number == gpu;
  if (kind != ImageKind::kCubin && code.suffix != 'f') return code.number <= gpu;
  return cubin_for(gpu, {&code.number, 1}).has_value();
}

}  // namespace spherelab
