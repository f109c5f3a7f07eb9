#include <gtest/gtest.h>

#include <cmath>

#include "app/viewer/camera.h"
#include "app/viewer/magnifier.h"
#include "tests/support/flags.h"

// Where things are in the viewer's picture.

namespace spherelab::test {
namespace {

TEST(Outline, IsWhereTheSphereIsDrawn) {
  // From twice its radius, a sphere subtends 60 degrees.
  const Settings settings =
      with_flags({}, "--eye=0,0,2 --target=0,0,0 --fov=60 --width=200 --height=100");
  const auto points = outline_of({{0, 0, 0}, 1}, settings);
  ASSERT_FALSE(points.empty());
  for (const kernel::Vec2 point : points)
    EXPECT_NEAR(std::hypot(2 * (point.x - 0.5), point.y - 0.5), 0.5, 1e-6);
  EXPECT_TRUE(outline_of({{0, 0, 0}, 3}, settings).empty());
}

TEST(Magnifier, KeepsThePointUnderTheMouse) {
  Magnifier magnifier;
  magnifier.magnify(4, 0.8, 0.2);
  EXPECT_DOUBLE_EQ(magnifier.left + 0.8 / 4, 0.8);
  magnifier.move(9, -9);
  EXPECT_EQ(std::pair(magnifier.left, magnifier.top), std::pair(0.75, 0.0));
  magnifier.magnify(0, 0.3, 0.3);
  EXPECT_EQ(std::tuple(magnifier.zoom, magnifier.left), std::tuple(1.0, 0.0));
}

}  // namespace
}  // namespace spherelab::test
