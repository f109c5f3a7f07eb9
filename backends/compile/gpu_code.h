#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backends/compile/traits.h"
#include "backends/compile/variant.h"

namespace spherelab {

enum class CodeKind { kPtx, kCubin, kLtoIr };

struct Target {
  CodeKind kind;
  int architecture;
  char suffix = '\0';  ///< The letter of sm_90a or sm_100f.

  /// Such as "90a".
  std::string number() const {
    return std::to_string(architecture) + (suffix != '\0' ? std::string{suffix} : "");
  }
};

/// What a compiler made of the kernel.
struct GpuCode {
  std::string image;  ///< A cubin, or PTX text.
  std::string log;
  /// For users' code that was compiled here: the PTX that `image` is, or was made from.
  std::string ptx = {};
  std::string compiler = {};  ///< Such as "NVRTC 13.0".

  bool operator==(const GpuCode&) const = default;
};

/// The options' register limit. Without one, the built-in kernel has the limit that it is tuned
/// for, and a user's has none unless its block would then not fit on a multiprocessor.
std::optional<std::uint32_t> register_limit(const KernelOptions& options);

/// The flags that give `options`. nvcc and NVRTC spell them alike.
std::vector<std::string> compiler_flags(const KernelOptions& options);

inline bool is_for_ptxas(std::string_view flag) {
  return flag.starts_with("-Xptxas") || flag.starts_with("--ptxas-options");
}

/// What the verbose report of ptxas says of the entry point; of several, the most that any needs.
struct Resources {
  std::optional<int> registers, stack_bytes, spill_bytes;
  bool uses_doubles;
};

Resources resources_in(std::string_view log);

/// `log` without that report.
std::string warnings_in(std::string_view log);

/// For NVIDIA's libraries, which count the terminator in a text's size and take C arrays.
std::string without_terminators(std::string text);
std::vector<const char*> c_strings(const std::vector<std::string>& texts);

}  // namespace spherelab
