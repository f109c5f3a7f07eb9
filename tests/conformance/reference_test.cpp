#include <cmath>

#include "support/files/input_file.h"
#include "support/image/display.h"
#include "support/image/summary.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

// Comparisons with other programs' results. The pictures that the scenes' original programs made
// are not part of this project; the tests that need them are skipped where they are absent.

namespace spherelab::test {
namespace {

/// The bytes of a binary PPM's pixels; empty if the file is not there.
std::string reference_bytes(const char* name, std::size_t width, std::size_t height) {
  const std::filesystem::path path = source_path("../shared/references") / name;
  if (!exists(path)) return "";
  const std::string file = InputFile(path).read_rest();
  return file.substr(file.size() - 3 * width * height);
}

int byte_at(const std::string& bytes, std::size_t index) {
  return static_cast<unsigned char>(bytes[index]);
}

TEST(Reference, ClassicMatchesScratchapixel) {
  const std::string expected = reference_bytes("classic.ppm", 640, 480);
  if (expected.empty()) GTEST_SKIP() << "no reference picture";
  const Scene scene = small_scene("classic", 640, 480, 1);
  const std::string bytes =
      rgb_bytes(develop(render("cpu", scene).image, scene.settings.tone_map()));
  int differing = 0;
  for (std::size_t pixel = 0; pixel < bytes.size(); pixel += 3) {
    const auto differs = [&](std::size_t i) {
      return std::abs(byte_at(bytes, i) - byte_at(expected, i)) > 2;
    };
    differing += differs(pixel) || differs(pixel + 1) || differs(pixel + 2) ? 1 : 0;
  }
  EXPECT_LE(differing, 150);
}

TEST(Reference, CornellMatchesSmallptInEveryBlock) {
  const std::string expected = reference_bytes("cornell.ppm", 256, 192);
  if (expected.empty()) GTEST_SKIP() << "no reference picture";
  const Image image = render("cpu", small_scene("cornell", 256, 192, 256)).image;
  const std::array channels{&Rgba::red, &Rgba::green, &Rgba::blue};
  for (std::size_t block = 0; block < 48; ++block) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      double ours = 0;
      double theirs = 0;
      for (std::size_t i = 0; i < 1024; ++i) {
        const std::size_t pixel = (block / 8 * 32 + i / 32) * 256 + block % 8 * 32 + i % 32;
        ours += std::min(image.pixels[pixel].*channels[channel], 1.0f) / 1024;
        theirs += std::pow(byte_at(expected, 3 * pixel + channel) / 255.0, 2.2) / 1024;
      }
      EXPECT_NEAR(ours, theirs, 0.08 * (theirs + 0.02)) << "block " << block;
    }
  }
}

TEST(Reference, WorkloadsHaveTheMeanRadianceOfAnIndependentTracer) {
  const auto mean = [](const char* name) {
    return mean_of(render("cpu", small_scene(name, 480, 270, 8)).image);
  };
  EXPECT_NEAR(mean("weekend") / 0.3875, 1, 0.002);
  EXPECT_NEAR(mean("cloud:100") / 0.6017, 1, 0.002);
}

}  // namespace
}  // namespace spherelab::test
