#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

namespace spherelab {

/// A block of one device's memory, which keeps that device open.
using Memory = std::shared_ptr<void>;

struct DeviceInfo {
  std::string name;
  int architecture = 0;  ///< 90 for sm_90; 0 for the CPU.
  std::string driver;    ///< The newest CUDA version that the driver serves.
};

/// Where rays are traced: the host, or one GPU. Backends on one device share worlds and films.
class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceInfo& info() const = 0;

  /// Uninitialised, and aligned for every type of the kernel.
  virtual Memory allocate(std::size_t bytes) = 0;
  virtual void write(void* destination, std::span<const std::byte> bytes) = 0;
  virtual void read(const void* source, std::span<std::byte> bytes) = 0;
};

}  // namespace spherelab
