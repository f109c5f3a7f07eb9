#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "backends/compile/link_input.h"
#include "backends/compile/user_code.h"

namespace spherelab {

/// The toolkit's compiler, run as a child for a user's kernel. It needs no GPU.
class Nvcc {
 public:
  /// The usual one, or that in `toolkit`. Throws Unavailable.
  static const Nvcc& instance(const std::string& toolkit = "");

  explicit Nvcc(std::filesystem::path path);

  /// Such as "nvcc 13.0.88".
  const std::string& name() const { return name_; }
  const std::filesystem::path& path() const { return path_; }

  static std::vector<std::string> flags(const Target& target, const KernelOptions& options);

  /// Throws a BuildError that carries the compiler's messages.
  GpuCode compile(const Unit& unit, const std::vector<std::string>& flags) const;

  /// Compiles each unit with -dc, and joins them and `inputs` with -dlink, for flags that ask for a
  /// cubin. No PTX stands for the whole. Throws a BuildError.
  GpuCode link(const std::vector<Unit>& units, const std::vector<LinkInput>& inputs,
               std::vector<std::string> flags) const;

 private:
  std::filesystem::path path_;
  std::string name_;
};

/// The SASS of a cubin, from the toolkit's nvdisasm. Throws Unavailable.
std::string disassemble(const std::string& cubin);
std::filesystem::path disassembler();

}  // namespace spherelab
