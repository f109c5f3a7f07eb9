#pragma once

#include <fmt/core.h>

#include <string>

namespace spherelab::test {

/// Frame `step` of a LAMMPS dump in which particles fall and gain speed. Step 0 has none.
inline std::string falling_frame(int step) {
  const int count = step == 0 ? 0 : 20;
  std::string text = fmt::format(
      "ITEM: TIMESTEP\n{}\nITEM: NUMBER OF ATOMS\n{}\nITEM: BOX BOUNDS pp pp pp\n0 5\n0 5\n-30 5\n"
      "ITEM: ATOMS type x y z speed\n",
      step, count);
  for (int i = 0; i < count; ++i) {
    text +=
        fmt::format("{} {} {} {} {}\n", 1 + i % 2, i % 3, i / 3 % 3, i / 9 - step, step + i % 2);
  }
  return text;
}

inline std::string falling_frames(int count) {
  std::string text;
  for (int step = 0; step < count; ++step) text += falling_frame(step);
  return text;
}

}  // namespace spherelab::test
