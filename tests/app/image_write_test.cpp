#include <stb_image.h>

#include <cstring>

#include "backends/session/picture_file.h"
#include "support/image/image_file.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/scratch.h"

// Written files, as other code reads them.

namespace spherelab::test {
namespace {

class ImageWrite : public testing::Test {
 protected:
  std::string save(const char* name, const char* scene = "") const {
    save_image(scratch.path(name), image, {with_flags({}, "--transfer=linear"), {}, scene, "text"});
    return scratch.read(name);
  }

  std::vector<int> decode_png() const {
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
        stbi_load(scratch.path("a.png").c_str(), &width, &height, &channels, 0), stbi_image_free);
    return {bytes.get(), bytes.get() + std::ptrdiff_t{width} * height * channels};
  }

  void SetUp() override { image.pixels = {{1, 0.2f, 0, 1}, {0.1f, 0.2f, 7, 0.5f}}; }

  Scratch scratch;
  Image image{1, 2};
};

TEST_F(ImageWrite, PngHasStraightAlphaOnlyWhenItIsNeeded) {
  const std::string png = save("a.png", "b\u00e4lle.csv");
  EXPECT_EQ(decode_png(), (std::vector{255, 51, 0, 255, 51, 102, 255, 128}));
  EXPECT_TRUE(contains(png, std::string("\0\0\0\x0ctEXtVariant\0text", 20)));
  EXPECT_TRUE(contains(png, std::string("iTXtScene\0\0\0\0\0b\u00e4lle", 20)));
  image.pixels[1].alpha = 1;
  save("a.png");
  EXPECT_EQ(decode_png(), (std::vector{255, 51, 0, 26, 51, 255}));
}

TEST_F(ImageWrite, PpmIsOverBlack) {
  EXPECT_EQ(save("a.PPM"), std::string("P6\n1 2\n255\n\xff\x33\0\x1a\x33\xff", 17));
}

TEST_F(ImageWrite, PfmRunsFromTheBottom) {
  const std::string pfm = save("a.pfm");
  ASSERT_EQ(pfm.size(), 12 + 24);
  EXPECT_EQ(pfm.substr(0, 12), "PF\n1 2\n-1.0\n");
  std::vector<float> values(6);
  std::memcpy(values.data(), &pfm[12], 24);
  EXPECT_EQ(values, (std::vector<float>{0.1f, 0.2f, 7, 1, 0.2f, 0}));
}

TEST_F(ImageWrite, PngSaysWhatItsTransferIs) {
  using std::string_literals::operator""s;
  const auto png_with = [&](const char* flags) {
    save_image(scratch.path("a.png"), image, {with_flags({}, flags)});
    return scratch.read("a.png");
  };
  const std::string srgb = "\0\0\0\1sRGB\0"s;
  EXPECT_TRUE(contains(png_with(""), srgb));
  EXPECT_TRUE(contains(png_with("--transfer=linear --aov=normal"), srgb));
  EXPECT_TRUE(contains(png_with("--transfer=linear"), "gAMA\0\1\x86\xa0"s));  // 100,000.
  EXPECT_TRUE(contains(png_with("--transfer=2.2"), "gAMA\0\0\xb1\x8f"s));     // 45,455.
  EXPECT_FALSE(contains(png_with("--transfer=2.2"), srgb));
}

}  // namespace
}  // namespace spherelab::test
