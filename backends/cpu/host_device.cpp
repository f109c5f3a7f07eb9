#include "backends/cpu/host_device.h"

#include <cstring>
#include <fstream>
#include <new>

#include "kernels/trace/tree.h"
#include "scenes/text/names.h"

namespace spherelab {
namespace {

std::string processor_name() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return "CPU";
}

class HostDevice final : public Device {
 public:
  const DeviceInfo& info() const override { return info_; }

  Memory allocate(std::size_t bytes) override {
    static constexpr std::align_val_t kAlignment{alignof(kernel::Node)};
    return {operator new(bytes, kAlignment),
            [](void* block) { operator delete(block, kAlignment); }};
  }

  void write(void* destination, std::span<const std::byte> bytes) override {
    std::memcpy(destination, bytes.data(), bytes.size());
  }

  void read(const void* source, std::span<std::byte> bytes) override {
    std::memcpy(bytes.data(), source, bytes.size());
  }

 private:
  DeviceInfo info_{processor_name(), 0, ""};
};

}  // namespace

std::shared_ptr<Device> host_device() {
  static const auto kHost = std::make_shared<HostDevice>();
  return kHost;
}

}  // namespace spherelab
