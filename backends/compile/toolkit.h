#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "support/process/shared_library.h"

// Finds the parts of the CUDA Toolkit that are used at run time. Where $SPHERELAB_TOOLKIT is set,
// they come from that folder or not at all. Otherwise the system's search comes first, then
// $CUDA_HOME, then the toolkit that this program was built with. The Python package lists pip's
// folders called nvidia in $SPHERELAB_NVIDIA_WHEELS. Their libraries come before all others, since
// PyTorch or CuPy will load them too, and their programs after.

namespace spherelab {

/// `beside` is tried first. On failure, `error` says why.
std::optional<SharedLibrary> open_toolkit_library(const std::string& file, std::string& error,
                                                  const std::filesystem::path& beside = {});

std::optional<std::filesystem::path> find_toolkit_program(const std::string& name);

/// Where the headers are that go with the NVRTC at `library`: its own first, then the usual ones.
/// Those of two `major` versions do not mix.
std::vector<std::filesystem::path> toolkit_include_folders(const std::filesystem::path& library,
                                                           int major);

/// A toolkit that a variant names: its root, a conda environment, or where pip put its wheels.
class ToolkitFolder {
 public:
  /// Throws an InputError if there is no such folder.
  explicit ToolkitFolder(const std::filesystem::path& root);

  /// Such as "libnvrtc", of the newest major version there. Throws Unavailable.
  SharedLibrary open(const std::string& stem) const;
  /// Throws Unavailable.
  std::filesystem::path program(const std::string& name) const;
  std::vector<std::filesystem::path> include_folders() const;

 private:
  std::filesystem::path root_;
  std::vector<std::filesystem::path> prefixes_;  ///< Each may have bin, lib and include.
};

/// The one `Tool` of the folder, which is made by `open` on first use and lasts.
template <class Tool, class Open>
const Tool& tool_of(const std::string& folder, const Open& open) {
  static std::mutex mutex;
  static std::map<std::string, std::unique_ptr<const Tool>> tools;
  const std::scoped_lock lock(mutex);
  std::unique_ptr<const Tool>& tool = tools[folder];
  if (!tool) tool = open(ToolkitFolder(folder));
  return *tool;
}

/// A function of a library that is opened at run time. Throws Unavailable, with `remedy`.
void* required_symbol(const SharedLibrary& library, const char* symbol, const std::string& remedy);

}  // namespace spherelab
