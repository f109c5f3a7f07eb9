#pragma once

#include <cstddef>
#include <string>

namespace spherelab {

/// The part of Open Image Denoise 2's C interface that is used. Its header is not needed to build.
struct Oidn {
  using Device = struct OidnDevice*;
  using Buffer = struct OidnBuffer*;
  using Filter = struct OidnFilter*;
  using Monitor = bool (*)(void* user, double fraction);

  static constexpr int kDefaultDevice = 0, kCpuDevice = 1;
  static constexpr int kFloat3 = 3;

  /// Opened on first use: from $SPHERELAB_OIDN or not at all if that is set, else by the system's
  /// search, else from $CONDA_PREFIX. It starts no device. Throws Unavailable.
  static const Oidn& get();

  std::string path;

  Device (*new_device)(int type);
  void (*set_device_bool)(Device, const char* name, bool value);
  void (*set_device_int)(Device, const char* name, int value);
  int (*get_device_int)(Device, const char* name);
  int (*get_device_error)(Device, const char** message);
  void (*commit_device)(Device);
  void (*release_device)(Device);

  Buffer (*new_buffer)(Device, std::size_t bytes);
  void (*write_buffer)(Buffer, std::size_t offset, std::size_t bytes, const void* source);
  void (*read_buffer)(Buffer, std::size_t offset, std::size_t bytes, void* destination);
  void (*release_buffer)(Buffer);

  Filter (*new_filter)(Device, const char* type);
  void (*set_filter_image)(Filter, const char* name, Buffer, int format, std::size_t width,
                           std::size_t height, std::size_t offset, std::size_t pixel_stride,
                           std::size_t row_stride);
  void (*set_filter_bool)(Filter, const char* name, bool value);
  void (*set_filter_monitor)(Filter, Monitor, void* user);
  void (*commit_filter)(Filter);
  void (*execute_filter)(Filter);
  void (*release_filter)(Filter);
};

}  // namespace spherelab
