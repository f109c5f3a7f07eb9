#include "scenes/host_memory.h"

#include <cstdint>
#include <fstream>
#include <string>

namespace spherelab {

std::size_t available_host_bytes() {
  std::ifstream facts("/proc/meminfo");
  for (std::string word; facts >> word;) {
    std::size_t kibibytes = 0;
    if (word == "MemAvailable:" && facts >> kibibytes) return kibibytes * 1024;
  }
  return SIZE_MAX;
}

}  // namespace spherelab
