#pragma once

#include <algorithm>
#include <utility>

namespace spherelab {

/// Which part of the picture fills the window. Positions are shares of the whole, from the top
/// left.
struct Magnifier {
  static constexpr double kMostZoom = 128;

  double zoom = 1;
  double left = 0, top = 0;

  /// The picture's point under the window's (x, y) stays there.
  void magnify(double factor, double x, double y) {
    const double before = std::exchange(zoom, std::clamp(zoom * factor, 1.0, kMostZoom));
    move(x / before - x / zoom, y / before - y / zoom);
  }

  void center_on(double x, double y) { move(x - 0.5 / zoom - left, y - 0.5 / zoom - top); }

  void move(double right, double down) {
    left = std::clamp(left + right, 0.0, 1 - 1 / zoom);
    top = std::clamp(top + down, 0.0, 1 - 1 / zoom);
  }
};

}  // namespace spherelab
