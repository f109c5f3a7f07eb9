#include "backends/cpu/host_device.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <mutex>
#include <new>

#include "kernels/trace/tree.h"
#include "scenes/parallel.h"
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

  Memory pin(std::span<std::byte> /*bytes*/) override { return {}; }

  void develop(const kernel::DevelopParams& params) override {
    std::mutex mutex;
    parallel_for(std::size_t{params.width} * params.height, 1U << 14,
                 [&](std::size_t begin, std::size_t end) {
                   kernel::Comparison piece{};
                   for (std::size_t i = begin; i < end; ++i) {
                     const kernel::uint64 rank =
                         develop_pixel(params, static_cast<kernel::uint32>(i));
                     piece = {piece.differing + (rank != 0 ? 1 : 0), std::max(piece.worst, rank)};
                   }
                   if (piece.differing == 0) return;
                   const std::scoped_lock lock(mutex);
                   kernel::Comparison& whole = *params.comparison;
                   whole = {whole.differing + piece.differing, std::max(whole.worst, piece.worst)};
                 });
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
