#include "backends/compile/toolkit.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <vector>

#include "support/build_config.h"
#include "support/errors.h"
#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> folder_in(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr && *value != '\0' ? std::optional(fs::path(value)) : std::nullopt;
}

/// In order of name. None, if `folder` cannot be read.
std::vector<fs::path> entries_in(const fs::path& folder, std::string_view beginning = "") {
  std::vector<fs::path> entries;
  std::error_code ignored;
  for (fs::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
    if (entry->path().filename().native().starts_with(beginning)) entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

/// Each may have bin and lib.
std::vector<fs::path> wheel_prefixes() {
  std::vector<fs::path> prefixes;
  const std::string listed = folder_in("SPHERELAB_NVIDIA_WHEELS").value_or("");
  for (const std::string_view folder : split(listed, ':'))
    std::ranges::copy(entries_in(folder), std::back_inserter(prefixes));
  return prefixes;
}

}  // namespace

std::optional<SharedLibrary> open_toolkit_library(const std::string& file, std::string& error,
                                                  const fs::path& beside) {
  std::vector<fs::path> places;
  if (const auto only = folder_in("SPHERELAB_TOOLKIT")) {
    places = {*only / "lib64" / file, *only / "lib" / file};
  } else {
    if (!beside.empty()) places.push_back(beside / file);
    for (const fs::path& prefix : wheel_prefixes()) {
      if (std::error_code absent; exists(prefix / "lib" / file, absent))
        places.push_back(prefix / "lib" / file);
    }
    places.emplace_back(file);
    if (const auto home = folder_in("CUDA_HOME"))
      places.insert(places.end(), {*home / "lib64" / file, *home / "lib" / file});
    places.push_back(fs::path(build::kCudaLibraryFolder) / file);
  }
  for (const fs::path& place : places) {
    std::string reason;
    if (const auto library = SharedLibrary::open(place, reason)) return library;
    if (error.empty()) error = reason;
  }
  return std::nullopt;
}

std::optional<fs::path> find_toolkit_program(const std::string& name) {
  std::vector<fs::path> folders;
  if (const auto only = folder_in("SPHERELAB_TOOLKIT")) {
    folders = {*only / "bin"};
  } else {
    const std::string path = folder_in("PATH").value_or("");
    for (const std::string_view folder : split(path, ':')) folders.emplace_back(folder);
    if (const auto home = folder_in("CUDA_HOME")) folders.push_back(*home / "bin");
    folders.emplace_back(build::kCudaProgramFolder);
    for (const fs::path& prefix : wheel_prefixes()) folders.push_back(prefix / "bin");
  }
  for (const fs::path& folder : folders) {
    if (!folder.empty() && access((folder / name).c_str(), X_OK) == 0) return folder / name;
  }
  return std::nullopt;
}

std::vector<fs::path> toolkit_include_folders(const fs::path& library, int major) {
  std::vector<fs::path> roots{library.parent_path()};
  if (const auto only = folder_in("SPHERELAB_TOOLKIT")) {
    roots = {*only};
  } else {
    if (const auto home = folder_in("CUDA_HOME")) roots.push_back(*home);
    roots.emplace_back(build::kCudaProgramFolder);
  }
  std::vector<fs::path> folders;
  for (const fs::path& root : roots) {
    std::error_code absent;
    const auto has_runtime = [&](const fs::path& folder) {
      return exists(folder / "cuda_runtime.h", absent);
    };
    if (major != build::kCudaMajor && std::ranges::any_of(folders, has_runtime)) break;
    if (!is_directory(root, absent)) continue;
    for (const fs::path& folder : ToolkitFolder(root).include_folders()) {
      if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
    }
  }
  return folders;
}

ToolkitFolder::ToolkitFolder(const fs::path& root) : root_(root) {
  std::error_code error;
  fs::path top = canonical(root, error);
  if (error || !is_directory(top))
    throw InputError("toolkit={}: there is no such folder", root.string());
  prefixes_ = {top};
  if (top.filename() == "lib" || top.filename() == "lib64" || top.filename() == "bin")
    prefixes_.push_back(top = top.parent_path());
  // pip gives each package a folder of its own, under one called nvidia.
  std::vector<fs::path> parents{top / "targets", top / "nvidia"};
  for (const fs::path& folder : {top, top.parent_path()}) {
    if (folder.filename() == "nvidia") parents.push_back(folder);
  }
  for (const fs::path& python : entries_in(top / "lib", "python"))
    parents.push_back(python / "site-packages/nvidia");
  for (const fs::path& parent : parents) {
    for (const fs::path& prefix : entries_in(parent)) prefixes_.push_back(prefix);
  }
}

SharedLibrary ToolkitFolder::open(const std::string& stem) const {
  std::string error = "there is none";
  for (const fs::path& prefix : prefixes_) {
    for (const char* folder : {"lib64", "lib", "."}) {
      const std::vector<fs::path> files = entries_in(prefix / folder, stem + ".so.");
      if (files.empty()) continue;
      if (const auto library = SharedLibrary::open(files.back(), error)) return *library;
    }
  }
  throw Unavailable(
      {fmt::format("toolkit={} gives no {}.so ({})", root_.string(), stem, error),
       "Name the root of a CUDA Toolkit, or a conda or pip environment that has it."});
}

fs::path ToolkitFolder::program(const std::string& name) const {
  for (const fs::path& prefix : prefixes_) {
    if (access((prefix / "bin" / name).c_str(), X_OK) == 0) return prefix / "bin" / name;
  }
  throw Unavailable({fmt::format("toolkit={} has no bin/{}", root_.string(), name),
                     "Name the root of a CUDA Toolkit, or a conda environment that has it."});
}

std::vector<fs::path> ToolkitFolder::include_folders() const {
  std::vector<fs::path> folders;
  for (const fs::path& prefix : prefixes_) {
    // CUDA 13 moved libcu++, CUB and Thrust.
    for (const char* folder : {"include", "include/cccl"}) {
      std::error_code absent;
      if (is_directory(prefix / folder, absent)) folders.push_back(canonical(prefix / folder));
    }
  }
  return folders;
}

void* required_symbol(const SharedLibrary& library, const char* symbol, const std::string& remedy) {
  if (void* const address = library.find<void*>(symbol)) return address;
  throw Unavailable({fmt::format("{} has no {}", library.path().string(), symbol), remedy});
}

}  // namespace spherelab
