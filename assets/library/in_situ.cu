// A picture for each step of a simulation whose million positions never leave the GPU.

#include <spherelab/spherelab.h>

#include <chrono>
#include <iostream>

constexpr int kSide = 1000;

__global__ void ripple(float4* positions, float time) {
  const float x = blockIdx.x - kSide / 2.0f;
  const float y = threadIdx.x - kSide / 2.0f;
  positions[blockIdx.x * kSide + threadIdx.x] = {x, y, 12 * sinf(hypotf(x, y) / 20 - time), 0};
}

int main() try {
  spherelab::SphereScene scene(std::vector<float>(3 * kSide * kSide), std::vector{0.7f});
  scene.set("samples", "16");
  float4* positions = nullptr;
  cudaMalloc(&positions, sizeof(float4) * kSide * kSide);

  for (int step = 0; step < 10; ++step) {
    ripple<<<kSide, kSide>>>(positions, 0.3f * step);
    const auto start = std::chrono::steady_clock::now();
    scene.move_on_gpu(reinterpret_cast<const float*>(positions), 4);
    const spherelab::Rendering picture = scene.render();
    const std::chrono::duration<double, std::milli> spent =
        std::chrono::steady_clock::now() - start;
    picture.save("ripple-" + std::to_string(step) + ".png");
    std::cout << "step " << step << ": " << spent.count() << " ms\n";
  }
} catch (const spherelab::Error& error) {
  std::cerr << error.what() << '\n';
  return static_cast<int>(error.kind());
}
