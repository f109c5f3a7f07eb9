// Renders a helix with the best backend, and checks it against the CPU.

#include <spherelab/spherelab.h>

#include <cmath>
#include <iostream>

int main() try {
  std::vector<float> centers;
  for (int i = 0; i < 60; ++i) {
    const float turn = 0.4f * static_cast<float>(i);
    centers.insert(centers.end(), {turn, 2 * std::cos(turn), 2 * std::sin(turn)});
  }
  spherelab::SphereScene scene(centers, std::vector{0.6f});
  scene.set("width", "640");
  scene.set("height", "240");

  const spherelab::Rendering picture = scene.render();
  picture.save("helix.png");
  const auto differing = compare(scene.render("cpu"), picture).differing;
  std::cout << picture.variant() << " differs from cpu in " << differing << " pixels\n";
  return differing == 0 ? 0 : 1;
} catch (const spherelab::Error& error) {
  std::cerr << error.what() << '\n';
  return static_cast<int>(error.kind());
}
