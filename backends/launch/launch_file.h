#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>

#include "backends/launch/record.h"
#include "kernels/steps/import_picture.h"

namespace spherelab {

/// A formula for a size.
struct Count {
  Formula formula;
  std::string place;  ///< The file, line and key.

  /// Throws an InputError unless it is a whole number in that range.
  std::uint64_t of(const FormulaScope& scope, std::uint64_t least, std::uint64_t most) const;
};

/// What a buffer, or a variable of the module, begins with.
struct Contents {
  std::string name, place;
  std::optional<Count> zeros = {};
  std::string file = {};
  std::optional<Record> record = {};
  bool is_for_each_sphere = false;
};

using Dim3 = std::array<std::uint32_t, 3>;

inline std::uint32_t threads_in(const Dim3& block) { return block[0] * block[1] * block[2]; }

struct CallShape {
  Dim3 grid, block;
  std::uint32_t shared_bytes;
};

struct KernelCall {
  std::string kernel, place;
  std::vector<Record> arguments = {};
  std::vector<Count> extent = {};  ///< Along one to three axes.
  bool counts_blocks = false;      ///< Or else threads, which are rounded up to whole blocks.
  std::optional<Dim3> block = {};
  std::optional<Count> shared_bytes = {};

  // These throw an InputError.
  /// Its own, or the default, unless a variant has `asked` for another.
  Dim3 block_under(std::optional<Dim3> asked) const;
  CallShape shape_for(const FormulaScope& scope, Dim3 threads) const;
};

/// How to run a kernel that has its own signature, as docs/launch-files.md describes it.
struct LaunchFile {
  static constexpr const char* kPicture = "picture";

  std::string source;
  std::size_t heap_bytes = std::size_t{256} << 20;
  kernel::PixelLayout pixels;
  std::optional<Count> divisor;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> size;  ///< If the kernel has it built in.
  std::vector<Contents> buffers, constants;
  std::vector<KernelCall> setup, render, teardown;

  Variables used;
  Variables used_in_setup;  ///< When one of these changes, the buffers are made and set up again.

  bool uses(std::string_view variable) const {
    return std::ranges::count(used, variable, &Variable::name) > 0;
  }
};

/// Paths in it are taken from its folder. Throws an InputError that gives the line.
LaunchFile read_launch_file(const std::filesystem::path& path);

}  // namespace spherelab
