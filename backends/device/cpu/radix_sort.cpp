#include "backends/device/cpu/radix_sort.h"

#include <array>
#include <utility>
#include <vector>

#include "support/parallel.h"

namespace spherelab {

void radix_sort(KeyedValues& items, KeyedValues& spare, std::uint32_t count, std::uint32_t bits) {
  constexpr std::uint32_t kDigitBits = 8;
  constexpr std::uint32_t kDigits = 1U << kDigitBits;
  constexpr std::size_t kRun = 1U << 17;
  std::vector<std::array<std::uint32_t, kDigits>> places(count / kRun + 1);

  for (std::uint32_t shift = 0; shift < bits; shift += kDigitBits) {
    const std::uint32_t* const keys = items.keys.get();
    const std::uint32_t* const values = items.values.get();
    const auto for_each_item = [&](const auto& visit) {
      parallel_for(places.size(), 1, [&, shift](std::size_t run, std::size_t /*end*/) {
        const std::size_t end = std::min<std::size_t>((run + 1) * kRun, count);
        std::uint32_t* const own = places[run].data();
        for (std::size_t i = run * kRun; i < end; ++i) visit(i, own[(keys[i] >> shift) % kDigits]);
      });
    };

    for (auto& run : places) run.fill(0);
    for_each_item([](std::size_t /*i*/, std::uint32_t& place) { ++place; });
    std::uint32_t sum = 0;
    for (std::uint32_t digit = 0; digit < kDigits; ++digit) {
      for (auto& run : places) sum += std::exchange(run[digit], sum);
    }
    for_each_item([=, to_keys = spare.keys.get(), to_values = spare.values.get()](
                      std::size_t i, std::uint32_t& place) {
      const std::uint32_t at = place++;
      to_keys[at] = keys[i];
      to_values[at] = values[i];
    });
    std::swap(items, spare);
  }
}

}  // namespace spherelab
