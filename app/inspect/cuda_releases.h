#pragma once

#include <string>
#include <string_view>

// What goes with which release of CUDA. Versions are in tenths: 124 is 12.4.

namespace spherelab {

std::string version_text(int tenths);

/// Takes a CUDA version, such as "12.4", or a driver's release, such as "550" or "550.54.15".
/// Throws an InputError.
int parse_driver(std::string_view text);

/// Such as "CUDA 12.4 (release 550)".
std::string driver_text(int cuda);

/// The first that reads this version of PTX.
int cuda_for_ptx(int ptx_version);

/// The first that knows this GPU.
int cuda_for_gpu(int architecture);

}  // namespace spherelab
