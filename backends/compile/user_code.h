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

bool is_linked_source(const std::filesystem::path& path);

/// The main file, the links, what their #include lines name, and the launch file.
struct UserFiles {
  std::vector<std::string> paths;
  std::string contents;     ///< Of all of them, for a cache's key.
  bool is_complete = true;  ///< False where a macro names an included file.
  /// What they include that is not the user's. One that a macro names is empty.
  std::vector<std::string> other_includes = {};
};

UserFiles files_of(const UserCode& code);

/// Without the launch file and its data, which no compiler reads.
UserFiles compiled_files_of(UserCode code);

/// What a compiler gets.
struct Unit {
  std::string text;
  bool is_users = false;
  std::vector<std::string> include_folders = {};
  std::string name = "the built-in kernel";  ///< For messages.
  std::vector<std::string> other_includes =
      {};  ///< As in UserFiles, of all that is linked together.
};

/// The built-in kernel, with the user's shader if there is one, or else the user's kernel.
/// Throws an InputError if a file cannot be read.
Unit whole_kernel(const KernelOptions& options, const SceneTraits& traits);

/// A source file that is linked with the main one.
Unit linked_source(const std::string& file, const KernelOptions& options,
                   const SceneTraits& traits);

/// What `lto` links with its library: an entry point, and the user's shader or word that there is
/// none.
Unit linked_module(const KernelOptions& options, const SceneTraits& traits);

}  // namespace spherelab
