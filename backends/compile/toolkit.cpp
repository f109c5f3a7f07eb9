#include "backends/compile/toolkit.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

#include "support/build_config.h"
#include "support/errors.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> folder_in(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr && *value != '\0' ? std::optional(fs::path(value)) : std::nullopt;
}

}  // namespace

std::optional<SharedLibrary> open_toolkit_library(const std::string& file, std::string& error,
                                                  const fs::path& beside) {
  std::vector<fs::path> places;
  if (const auto only = folder_in("SPHERELAB_TOOLKIT")) {
    places = {*only / "lib64" / file, *only / "lib" / file};
  } else {
    places = {beside / file, file, fs::path(build::kCudaLibraryFolder) / file};
    if (const auto home = folder_in("CUDA_HOME"))
      places.insert(places.end() - 1, {*home / "lib64" / file, *home / "lib" / file});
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
  }
  for (const fs::path& folder : folders) {
    if (!folder.empty() && access((folder / name).c_str(), X_OK) == 0) return folder / name;
  }
  return std::nullopt;
}

void* required_symbol(const SharedLibrary& library, const char* symbol, const std::string& remedy) {
  if (void* const address = library.find<void*>(symbol)) return address;
  throw Unavailable({fmt::format("{} has no {}", library.path().string(), symbol), remedy});
}

}  // namespace spherelab
