#include "backends/registry/cuda_findings.h"

#include <fmt/core.h>

#include <array>

#include "backends/compile/jit_link.h"
#include "backends/compile/nvcc.h"
#include "backends/compile/nvrtc.h"

namespace spherelab {
namespace {

Finding look_for(const std::string& name, const std::function<std::string()>& describe) {
  try {
    return {name, describe(), std::nullopt};
  } catch (const Unavailable& error) {
    return {name, "", error.obstacle()};
  } catch (const std::exception& error) {
    return {name, "", Obstacle{error.what(), "Reinstall it."}};
  }
}

std::string describe_gpu(const Driver& driver, int ordinal) {
  const CUdevice device = driver.device_at(ordinal);
  driver.require_supported(device);
  std::array<char, 32> address{};
  std::size_t bytes = 0;
  driver.check(driver.get_pci_address(address.data(), address.size(), device),
               "giving its address");
  driver.check(driver.get_total_memory(&bytes, device), "measuring its memory");
  return fmt::format("{}, sm_{}, {:.0f} GiB, at PCI {}", driver.name_of(device),
                     driver.architecture_of(device), static_cast<double>(bytes) / 0x1p30,
                     address.data());
}

}  // namespace

std::vector<Finding> check_driver(const std::function<Driver()>& load) {
  Driver driver;
  int count = 0;
  std::vector<Finding> findings{look_for("driver", [&] {
    driver = load();
    driver.start();
    driver.check(driver.count_devices(&count), "counting devices");
    return fmt::format("{}  {}", driver.description(), driver.path);
  })};
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    findings.push_back(
        look_for(fmt::format("GPU {}", ordinal), [&] { return describe_gpu(driver, ordinal); }));
  }
  return findings;
}

std::vector<Finding> check_toolkit() {
  const auto part = [](const auto& instance) {
    return fmt::format("{}  {}", instance.name(), instance.path().string());
  };
  return {look_for("NVRTC", [&] { return part(Nvrtc::instance()); }),
          look_for("nvJitLink", [&] { return part(JitLink::instance()); }),
          look_for("nvcc", [&] { return part(Nvcc::instance()); }),
          look_for("nvdisasm", [] { return disassembler().string(); })};
}

}  // namespace spherelab
