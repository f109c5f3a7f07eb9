#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "backends/compile/user_code.h"
#include "support/files/temporary_folder.h"

// What stands in for the host's headers when NVRTC compiles a user's file.

namespace spherelab {

/// Headers that NVRTC is given from memory.
struct MemoryHeaders {
  std::vector<std::string> names, texts;

  void add(std::string name, std::string text) {
    names.push_back(std::move(name));
    texts.push_back(std::move(text));
  }
};

constexpr std::string_view kNvrtcPrelude = "backends/compile/nvrtc_prelude.h";

/// kernels/, the prelude, and the standard headers that the user's folders do not have.
MemoryHeaders memory_headers(const Unit& unit);

/// Whether it includes any header in the `toolkit`'s folders, by its name or a standard one.
bool uses_toolkit_headers(const Unit& unit, std::span<const std::filesystem::path> toolkit);

/// NVRTC prefers a header in memory to one beside the including file, and older releases of libcu++
/// include their own "cstddef" and the like. For those, this moves the standard headers to a
/// folder.
std::unique_ptr<TemporaryFolder> move_to_disk_if_needed(
    MemoryHeaders& headers, std::span<const std::filesystem::path> toolkit);

/// `log` without warnings about the toolkit's own headers, as a compiler treats system headers.
std::string without_toolkit_warnings(std::string_view log,
                                     std::span<const std::filesystem::path> toolkit);

/// Why NVRTC may have failed where nvcc would not, and the way out. May be empty.
std::string nvrtc_advice(std::string_view log, std::span<const std::filesystem::path> toolkit);

}  // namespace spherelab
