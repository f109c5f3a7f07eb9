#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "support/process/shared_library.h"

// Finds the parts of the CUDA Toolkit that are used at run time. Where $SPHERELAB_TOOLKIT is set,
// they come from that folder or not at all. Otherwise the system's search comes first, then
// $CUDA_HOME, then the toolkit that this program was built with.

namespace spherelab {

/// `beside` is tried first. On failure, `error` says why.
std::optional<SharedLibrary> open_toolkit_library(const std::string& file, std::string& error,
                                                  const std::filesystem::path& beside = {});

std::optional<std::filesystem::path> find_toolkit_program(const std::string& name);

/// A function of a library that is opened at run time. Throws Unavailable, with `remedy`.
void* required_symbol(const SharedLibrary& library, const char* symbol, const std::string& remedy);

}  // namespace spherelab
