#include "backends/session/oidn.h"

#include <cstdlib>
#include <vector>

#include "backends/compile/toolkit.h"
#include "support/errors.h"

namespace spherelab {
namespace {

constexpr const char* kOidnFile = "libOpenImageDenoise.so.2";
constexpr const char* kOidnRemedy =
    "For --denoise, install release 2, such as conda-forge's openimagedenoise, and set "
    "SPHERELAB_OIDN to its folder. In a checkout, scripts/fetch-denoiser does that.";

std::vector<std::filesystem::path> places_of_oidn() {
  const auto path_in = [](const char* variable) {
    const char* const value = std::getenv(variable);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  std::error_code absent;
  if (const auto only = path_in("SPHERELAB_OIDN"); !only.empty()) {
    if (!is_directory(only, absent)) return {absolute(only)};
    return {exists(only / kOidnFile, absent) ? only / kOidnFile : only / "lib" / kOidnFile};
  }
  const auto conda = path_in("CONDA_PREFIX");
  if (conda.empty()) return {kOidnFile};
  return {kOidnFile, conda / "lib" / kOidnFile};
}

SharedLibrary open_oidn() {
  std::string error;
  for (const std::filesystem::path& place : places_of_oidn()) {
    if (const auto library = SharedLibrary::open(place, error)) return *library;
  }
  throw Unavailable({"Open Image Denoise cannot be loaded: " + error, kOidnRemedy});
}

Oidn load_oidn() {
  const SharedLibrary library = open_oidn();
  const auto bind = [&]<class Function>(Function& function, const char* symbol) {
    function = reinterpret_cast<Function>(required_symbol(library, symbol, kOidnRemedy));
  };
  Oidn oidn{};
  oidn.path = library.path();
  bind(oidn.new_device, "oidnNewDevice");
  bind(oidn.set_device_bool, "oidnSetDeviceBool");
  bind(oidn.set_device_int, "oidnSetDeviceInt");
  bind(oidn.get_device_int, "oidnGetDeviceInt");
  bind(oidn.get_device_error, "oidnGetDeviceError");
  bind(oidn.commit_device, "oidnCommitDevice");
  bind(oidn.release_device, "oidnReleaseDevice");
  bind(oidn.new_buffer, "oidnNewBuffer");
  bind(oidn.write_buffer, "oidnWriteBuffer");
  bind(oidn.read_buffer, "oidnReadBuffer");
  bind(oidn.release_buffer, "oidnReleaseBuffer");
  bind(oidn.new_filter, "oidnNewFilter");
  bind(oidn.set_filter_image, "oidnSetFilterImage");
  bind(oidn.set_filter_bool, "oidnSetFilterBool");
  bind(oidn.set_filter_monitor, "oidnSetFilterProgressMonitorFunction");
  bind(oidn.commit_filter, "oidnCommitFilter");
  bind(oidn.execute_filter, "oidnExecuteFilter");
  bind(oidn.release_filter, "oidnReleaseFilter");
  return oidn;
}

}  // namespace

const Oidn& Oidn::get() {
  static const Oidn kLoaded = load_oidn();
  return kLoaded;
}

}  // namespace spherelab
