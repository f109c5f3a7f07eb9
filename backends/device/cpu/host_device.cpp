#include "backends/device/cpu/host_device.h"

#include <tbb/parallel_sort.h>

#include <cstring>
#include <fstream>
#include <new>
#include <utility>

#include "backends/device/cpu/radix_sort.h"
#include "kernels/trace/tree.h"
#include "support/host_memory.h"
#include "support/parallel.h"
#include "support/text/names.h"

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

  std::size_t available_bytes() const override { return available_host_bytes(); }

  Memory allocate(std::size_t bytes) override {
    static constexpr std::align_val_t kAlignment{alignof(kernel::Node)};
    void* const block = operator new(bytes, kAlignment);
    ask_for_huge_pages({static_cast<std::byte*>(block), bytes});
    return {block, [](void* freed) { operator delete(freed, kAlignment); }};
  }

  void write(void* destination, std::span<const std::byte> bytes) override {
    std::memcpy(destination, bytes.data(), bytes.size());
  }

  void read(const void* source, std::span<std::byte> bytes) override {
    std::memcpy(bytes.data(), source, bytes.size());
  }

  void copy(void* destination, const void* source, std::size_t bytes) override {
    std::memcpy(destination, source, bytes);
  }

  bool can_read(const void* address) const override { return address != nullptr; }

  Memory pin(std::span<std::byte> /*bytes*/) override { return {}; }

  Memory adopt(void* state, void (*destroy)(void*)) override { return {state, destroy}; }

  void run(const Step& step, std::uint32_t count) override {
    parallel_for(count, 1U << 13, [&](std::size_t begin, std::size_t end) {
      const kernel::Share share{static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end),
                                1};
      run_on_host(step, share);
    });
  }

  void sort(kernel::Member* members, std::uint32_t count) override {
    tbb::parallel_sort(members, members + count, kernel::MortonOrder{});
  }

  void sort(KeyedValues& items, std::uint32_t count, std::uint32_t bits) override {
    KeyedValues spare{make<std::uint32_t>(count), make<std::uint32_t>(count)};
    radix_sort(items, spare, count, bits);
  }

  void exclusive_scan(std::uint32_t* numbers, std::uint32_t count) override {
    std::uint32_t sum = 0;
    for (std::uint32_t& number : std::span(numbers, count))
      number = std::exchange(sum, sum + number);
  }

  void finish() override {}

 private:
  DeviceInfo info_{processor_name(), 0, ""};
};

}  // namespace

std::shared_ptr<Device> host_device() {
  static const auto kHost = std::make_shared<HostDevice>();
  return kHost;
}

}  // namespace spherelab
