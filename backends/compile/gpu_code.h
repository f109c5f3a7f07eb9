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
};

/// What a compiler made of the kernel.
struct GpuCode {
  std::string image;  ///< A cubin, or PTX text.
  std::string log;
  std::string ptx = {};  ///< What a user's cubin was made from, if the compiler shows it.



  bool operator==(const GpuCode&) const = default;
};

/// The options' register limit, or else the one that the kernel is tuned for.
std::uint32_t register_limit(const KernelOptions& options);

/// The flags that give `options`. nvcc and NVRTC spell them alike.
std::vector<std::string> compiler_flags(const KernelOptions& options);

/// What the verbose report of ptxas says of the entry point; of several, the most that any needs.
struct Resources {
  std::optional<int> registers, stack_bytes, spill_bytes;
  bool uses_doubles;
};

Resources resources_in(std::string_view log);

/// `log` without that report, and with one line for all uses of double precision.
std::string warnings_in(std::string_view log);

/// For NVIDIA's libraries, which count the terminator in a text's size and take C arrays.
std::string without_terminators(std::string text);
std::vector<const char*> c_strings(const std::vector<std::string>& texts);

}  // namespace spherelab
