#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "backends/code/image_info.h"

namespace spherelab {

/// Of its kernels, only the names are filled in.
struct FoundImage : ImageInfo {
  std::uint64_t bytes = 0;
  bool is_zstd = false;
  bool is_opaque = false;  ///< Its kernels are not known.
};

/// Images of the same code, of which the driver loads one. Mostly, that is a translation unit.
struct CodeUnit {
  enum class Role {
    kLoaded,       ///< By the CUDA runtime; or it is the whole file.
    kRelocatable,  ///< An input of the device linker.
    kData,         ///< It lies among the program's data, and the program decides what to load.
  };

  Role role;
  std::string name;  ///< An archive's member or a source file, or empty.
  std::vector<FoundImage> images;

  std::set<std::string> kernels() const;
};

struct DeviceCode {
  std::string format;  ///< Such as "shared library".
  std::vector<CodeUnit> units = {};
  bool has_host_code = false;
  /// Its host code was compiled with -rdc=true, and asks for what only nvcc -dlink defines.
  bool awaits_device_link = false;
  /// The kernels whose host stubs a shared library exports, if it has a CUDA runtime of its own.
  std::vector<std::string> stranded_stubs = {};
};

/// In an executable, a library, an object, a fatbin, a cubin or PTX. Nothing in it is run. Throws
/// an InputError that names the file.
DeviceCode find_device_code(const std::filesystem::path& path);

}  // namespace spherelab
