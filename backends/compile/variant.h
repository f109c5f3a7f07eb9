#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backends/compile/math_modes.h"

namespace spherelab {

/// The threads of one CUDA block.
struct BlockSize {
  std::uint32_t width, height;

  bool operator==(const BlockSize&) const = default;
};

/// A user's kernel or shader, but never both. It is trusted code.
struct UserCode {
  std::string kernel, shader;        ///< Paths, or empty.
  std::vector<std::string> defines;  ///< From -D: NAME or NAME=VALUE.
  std::vector<std::string> include_folders;
  std::string launch = {};              ///< The launch file of a kernel with its own signature.
  std::vector<std::string> links = {};  ///< More device code, which is linked with the main file.

  bool is_given() const { return !kernel.empty() || !shader.empty(); }
  const std::string& main_file() const { return kernel.empty() ? shader : kernel; }
  /// As -DNAME=VALUE flags, spelled alike wherever they mean the same.
  std::string macros() const;
  bool operator==(const UserCode&) const = default;
};

struct KernelOptions {
  FloatOptions math;
  bool specialize = false;  ///< Compiles in the SceneTraits.
  std::optional<BlockSize> block;
  std::optional<std::uint32_t> max_registers;
  bool lineinfo = false;
  UserCode user = {};
  bool records = false;  ///< The build that can fill a Recording. No variant's text asks for it.
  std::vector<std::string> flags = {};  ///< For the compiler, as they were given.
  std::string toolkit = {};             ///< The folder of the compilers, or empty for the usual.
  /// The variant's own macros, by name. They go over those of `user`.
  std::map<std::string, std::string> defines = {};

  /// Whether it has options that only a compiler which runs now can honour.
  bool instructs_compiler() const { return !defines.empty() || !flags.empty() || !toolkit.empty(); }

  bool operator==(const KernelOptions&) const = default;
};

/// A backend and its options, such as nvrtc:math=fast.
struct Variant {
  std::string backend;
  KernelOptions options;

  /// The shortest text that `parse_variant` reads back, with a math mode where one fits exactly.
  std::string name() const;

  bool operator==(const Variant&) const = default;
};

/// A variant under the name that the user gave it, which is how reports refer to it.
struct NamedVariant {
  std::string name;
  Variant variant;
  bool is_auto = false;  ///< The user left the backend to `auto`.
};

/// The options in which two variants differ, each of which can be changed by itself: "fmad" and
/// never "math", "define=NAME" for each macro, and "flag=TEXT" for each flag.
std::vector<std::string> differing_options(const KernelOptions& a, const KernelOptions& b);

/// `options`, with the one called `name` taken from `source`. A launch file and links go with their
/// kernel or shader.
KernelOptions with_option_of(KernelOptions options, std::string_view name,
                             const KernelOptions& source);

/// Splits a list of variants at ',', or a variant at ':', but not where a backslash comes before.
std::vector<std::string_view> split_unescaped(std::string_view text, char separator);

/// Reads NAME[:OPTION[=VALUE]]... Whether that backend exists is for the Registry to say.
Variant parse_variant(std::string_view text);

}  // namespace spherelab
