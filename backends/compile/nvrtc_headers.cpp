#include "backends/compile/nvrtc_headers.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/compile/embedded.h"
#include "support/files/output_file.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

/// The prelude or NVRTC itself has what device code uses of these.
constexpr std::string_view kBuiltInHeaders =
    "assert.h cassert float.h cfloat limits.h climits math.h cmath stddef.h cstddef stdint.h "
    "cstdint "
    "stdio.h cstdio stdlib.h cstdlib string.h cstring new initializer_list cuda.h cuda_runtime.h "
    "device_launch_parameters.h vector_types.h";

/// These are empty, so they stop only code that uses them. So are the standard ones below, where
/// libcu++ lacks them.
constexpr std::string_view kHostHeaders =
    "atomic cctype cerrno chrono cinttypes condition_variable cstdarg ctime ctype.h deque errno.h "
    "exception filesystem format fstream future inttypes.h iomanip list malloc.h map memory "
    "memory.h mutex omp.h queue random set sstream stack stdarg.h stdbool.h stdexcept string "
    "string_view sys/stat.h sys/time.h sys/types.h thread time.h unistd.h unordered_map "
    "unordered_set vector cuda_runtime_api.h cuda_gl_interop.h cuda_profiler_api.h "
    "device_functions.h math_functions.h strings.h";

constexpr std::string_view kStreamHeaders = "iosfwd iostream istream ostream";

/// Each has a namesake in cuda/std/.
constexpr std::string_view kLibcuxxHeaders =
    "array bit bitset complex concepts functional iterator limits numbers numeric optional ratio "
    "span tuple type_traits utility variant";

/// The prelude's std::abs and its like hide those of cuda::std.
std::string complex_functions() {
  std::string text;
  for (const auto name : split("abs sqrt exp log log10 pow sin cos tan sinh cosh tanh", ' ')) {
    text += fmt::format(
        "template <class T, class... More> auto {0}(const complex<T>& z, const More&... more) "
        "{{ return ::cuda::std::{0}(z, more...); }}\n",
        name);
  }
  return text;
}

std::string from_libcuxx(std::string_view name) {
  return fmt::format(R"(#pragma once
#if __has_include(<cuda/std/{0}>)
#include <cuda/std/{0}>
namespace std {{
using namespace ::cuda::std;
{1}}}
#else
#warning it is empty here: NVRTC needs <cuda/std/{0}> for it, which this CUDA Toolkit does not have
#endif
)",
                     name, name == "complex" ? complex_functions() : "");
}

/// The whole of it has the host's algorithms too.
std::string device_parts_of_cub() {
  std::string text;
  const auto include = [&](std::string_view level, std::string_view parts) {
    for (const auto part : split(parts, ' '))
      text += fmt::format("#include <cub/{0}/{0}_{1}.cuh>\n", level, part);
  };
  include("thread", "load store operators");
  include("warp", "exchange load merge_sort reduce scan store");
  include("block",
          "adjacent_difference discontinuity exchange histogram load merge_sort radix_sort reduce "
          "scan shuffle store");
  return text;
}

template <class Folders>
bool is_in(const Folders& folders, std::string_view file) {
  return std::ranges::any_of(folders, [&](const auto& folder) {
    std::error_code absent;
    return is_regular_file(fs::path(folder) / file, absent);
  });
}

}  // namespace

MemoryHeaders memory_headers(const Unit& unit) {
  MemoryHeaders headers;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name.starts_with("kernels/") || file.name.starts_with("backends/"))
      headers.add(std::string(file.name), std::string(file.bytes));
  }
  for (const auto name : split(kBuiltInHeaders, ' ')) headers.add(std::string(name), "");
  const auto add = [&](std::string_view name, std::string text) {
    if (!is_in(unit.include_folders, name)) headers.add(std::string(name), std::move(text));
  };
  for (const auto name : split(kHostHeaders, ' ')) add(name, "");
  for (const auto name : split(kLibcuxxHeaders, ' ')) add(name, from_libcuxx(name));
  for (const auto name : split(kStreamHeaders, ' '))
    add(name, "#include \"backends/compile/nvrtc_prelude_streams.h\"\n");
  add("algorithm", "#include \"backends/compile/nvrtc_prelude_algorithm.h\"\n");
  add("cub/cub.cuh", device_parts_of_cub());
  return headers;
}

bool uses_toolkit_headers(const Unit& unit, std::span<const fs::path> toolkit) {
  return std::ranges::any_of(unit.other_includes, [&](const std::string& name) {
    if (has_word(split(kBuiltInHeaders, ' '), name) || has_word(split(kHostHeaders, ' '), name))
      return false;
    return name.empty() || has_word(split(kLibcuxxHeaders, ' '), name) || is_in(toolkit, name);
  });
}

std::unique_ptr<TemporaryFolder> move_to_disk_if_needed(MemoryHeaders& headers,
                                                        std::span<const fs::path> toolkit) {
  const auto libcuxx = std::ranges::find_if(
      toolkit, [](const fs::path& folder) { return is_in(std::array{folder}, "cuda/std/limits"); });
  if (libcuxx == toolkit.end() || !exists(*libcuxx / "cuda/std/detail/libcxx/include/cstddef"))
    return nullptr;
  auto folder = std::make_unique<TemporaryFolder>();
  MemoryHeaders kept;
  for (std::size_t i = 0; i < headers.names.size(); ++i) {
    const std::string& name = headers.names[i];
    if (name.find('/') == std::string::npos) {
      write_file(*folder / name, fmt::format("#line 1 \"{}\"\n{}", name, headers.texts[i]));
    } else {
      kept.add(name, headers.texts[i]);
    }
  }
  headers = std::move(kept);
  return folder;
}

std::string without_toolkit_warnings(std::string_view log, std::span<const fs::path> toolkit) {
  std::string kept;
  bool is_dropped = false;
  for (const std::string_view line : split(log, '\n')) {
    const auto is_about = [&](const fs::path& folder) { return line.starts_with(folder.native()); };
    // The lines that go with a message are indented, or in NVRTC 12.0 point to a declaration.
    if (!line.empty() && line[0] != ' ' && line.find("): here") == line.npos)
      is_dropped = line.find("): warning") != line.npos && std::ranges::any_of(toolkit, is_about);
    if (!is_dropped) kept.append(line).push_back('\n');
  }
  return kept;
}

std::string nvrtc_advice(std::string_view log, std::span<const fs::path> toolkit) {
  const auto has = [&](std::string_view part) { return log.find(part) != log.npos; };
  const bool lacks_file = has("open source file");
  if ((lacks_file || has("it is empty here")) && !is_in(toolkit, "cuda/std/limits")) {
    return "The CUDA Toolkit's headers were not found. If the file needs them, install them and "
           "set "
           "CUDA_HOME, or name their folder with -I.\n";
  }
  if (lacks_file) {
    return "If that header is yours, name its folder with -I, and if it is the toolkit's, install "
           "it.\n"
           "NVRTC cannot read the system's; --backend=aot runs nvcc, which can.\n";
  }
  const auto is_toolkits = [&](const fs::path& folder) { return has(folder.native()); };
  constexpr std::array kSignsOfHostCode{"<<<",
                                        " main(",
                                        "\"main\"",
                                        "namespace \"std\" has no member",
                                        "identifier \"cuda",
                                        "dynamic initialization",
                                        "\"stderr\"",
                                        "\"FILE\"",
                                        "\"rand\"",
                                        "\"exit\"",
                                        "\"drand48\""};
  if (std::ranges::any_of(kSignsOfHostCode, has)) {
    return "NVRTC compiles only device code: it has no main, kernel launches, CUDA runtime or host "
           "library.\nPut such code inside #ifndef __CUDACC_RTC__, or use --backend=aot, which "
           "runs "
           "nvcc and takes whole programs.\n";
  }
  if (std::ranges::none_of(toolkit, is_toolkits)) return "";
  return "Some of the toolkit's headers are not written for NVRTC, or for this release of it; "
         "--backend=aot runs nvcc.\n";
}

}  // namespace spherelab
