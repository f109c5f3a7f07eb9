#pragma once

#include <string>

namespace spherelab::test {

/// A kernel that runs `body`, which may change `value`, and then gives each pixel that value.
inline std::string kernel_with(const std::string& body, const std::string& before = "") {
  return "#include \"kernels/entry.h\"\n" + before + R"(
extern "C" __global__ void spherelab_render(const spherelab::kernel::RenderParams params) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= params.film.width || row >= params.batch.row_count) return;
  float value = 0.25f;
  )" + body +
         R"(
  params.film.pixels[(params.batch.first_row + row) * params.film.width + x] = {value, value, value, 1};
}
)";
}

constexpr const char* kIllegalAddress = "*reinterpret_cast<volatile float*>(64) = 1;";

/// A clock ends it after some ten seconds, so that it cannot hang a GPU.
constexpr const char* kEndlessLoop =
    "for (const long long start = clock64(); clock64() - start < 20'000'000'000;) {}";

}  // namespace spherelab::test
