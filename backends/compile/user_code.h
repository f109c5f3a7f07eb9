#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "backends/compile/traits.h"
#include "backends/compile/variant.h"

// From a user's kernel or shader file to the text that a compiler gets.

namespace spherelab {

/// By the extension. Throws an InputError for one that no backend takes.
bool is_compiled_kernel(const std::filesystem::path& path);

/// The main file, the links, what their #include lines name, and the launch file.
struct UserFiles {
  std::vector<std::string> paths;
  std::string contents;     ///< Of all of them, for a cache's key.
  bool is_complete = true;  ///< False where a macro names an included file.
};

UserFiles files_of(const UserCode& code);

/// What a compiler gets.
struct Unit {
  std::string text;
  bool is_users = false;
  std::vector<std::string> include_folders = {};
};

/// The built-in kernel, with the user's shader if there is one, or else the user's kernel.
/// Throws an InputError if a file cannot be read.
Unit whole_kernel(const KernelOptions& options, const SceneTraits& traits);

/// What `lto` links with its library: an entry point, and the user's shader or word that there is
/// none.
Unit linked_module(const KernelOptions& options, const SceneTraits& traits);

/// `log`, with advice added if it tells of a shader that lacks its function.
std::string with_advice(std::string log);

}  // namespace spherelab
