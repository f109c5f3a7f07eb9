#include "backends/session/picture_file.h"
#include "instruments/diff/diff.h"
#include "support/image/image_file.h"
#include "support/image/summary.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

class ImageRead : public testing::Test {
 protected:
  std::string save(const char* name) const {
    save_image(scratch.path(name), image, {});
    return scratch.path(name);
  }
  Image read(std::string_view bytes) const {
    return load_image(scratch.write("given", bytes)).image;
  }

  Scratch scratch;
  Image image = render("cpu", small_scene("weekend", 21, 18, 1)).image;
};

TEST_F(ImageRead, FloatFormatsGiveBackTheBits) {
  EXPECT_EQ(hash_of(load_image(save("a.pfm")).image), hash_of(image));
  EXPECT_EQ(hash_of(load_image(save("a.exr")).image), hash_of(image));
}

TEST_F(ImageRead, EveryFormatOfOnePictureComparesEqual) {
  for (const char* first : {"a.png", "a.ppm", "a.pfm", "a.exr"}) {
    for (const char* second : {"b.png", "b.ppm", "b.pfm", "b.exr"}) {
      EXPECT_TRUE(diff_files(save(first), save(second), {}, {}).identical()) << first << second;
    }
  }
  EXPECT_FALSE(
      diff_files(save("a.png"), save("a.exr"), parse_flag_line("--transfer=2.2"), {}).identical());
  image.at(3, 3) = {0.1f, 0.2f, 0.3f, 0.5f};
  EXPECT_TRUE(diff_files(save("a.exr"), save("a.png"), {}, {}).identical());
}

TEST_F(ImageRead, AlphaCountsOnlyWhereBothFormatsHoldIt) {
  const auto opaque = save("opaque.exr");
  image.at(3, 3).alpha = 0.5f;
  EXPECT_FALSE(diff_files(opaque, save("a.exr"), {}, {}).identical());
  for (const char* name : {"a.pfm", "a.ppm"}) {
    const Diff diff = diff_files(save(name), save("a.exr"), {}, {});
    EXPECT_TRUE(diff.identical()) << name;
    EXPECT_TRUE(contains(diff.notes.at(0), std::string(name) + " cannot hold alpha"));
  }
}

TEST_F(ImageRead, APngSaysHowItWasToneMapped) {
  save_image(scratch.path("a.png"), image, {with_flags({}, "--transfer=linear --exposure=1")});
  EXPECT_TRUE(diff_files(scratch.path("a.png"), save("a.exr"), {}, {}).identical());
}

TEST_F(ImageRead, AnUnknownSettingInAPngIsAnErrorOnlyWhereItCouldMatter) {
  const auto png_by = [&](const char* software) {
    save_display_image(scratch.path("a.png"), develop(image, Settings{}.tone_map()),
                       {{"Software", software}, {"Settings", "--glow=2"}});
    return scratch.path("a.png");
  };
  EXPECT_TRUE(refuses([&] { diff_files(save("a.exr"), png_by("spherelab 9.0"), {}, {}); },
                      "a.png: unknown setting \"glow\""));
  EXPECT_TRUE(diff_files(save("b.png"), png_by("spherelab 9.0"), {}, {}).identical());
  EXPECT_TRUE(diff_files(save("a.exr"), png_by("a camera"), {}, {}).identical());
}

TEST_F(ImageRead, OneStepOfEightBitsIsATolerance) {
  std::string low = "P5 255 1 255 ";
  std::string high = low;
  for (int byte = 0; byte < 255; ++byte) {
    low += static_cast<char>(byte);
    high += static_cast<char>(byte + 1);
  }
  const auto differing = [&](float tolerance) {
    return diff_files(scratch.write("low", low), scratch.write("high", high), {}, {{tolerance, 0}})
        .rows[0]
        .metrics.differing;
  };
  EXPECT_EQ(differing(1.0f / 255), 0);
  EXPECT_EQ(differing(0.00392f), 255);
}

TEST_F(ImageRead, NetpbmAsOthersWriteIt) {
  using std::string_literals::operator""s;
  EXPECT_EQ(read("P6 # made by hand\n1\t1\n255\n\x33\x0a\x20").at(0, 0).green, 10.0f / 255);
  EXPECT_EQ(read("P5\n1 1\n1000\n\x01\xf4").at(0, 0).blue, 0.5);
  EXPECT_EQ(read("Pf\n1 2\n1.0\n\x3f\x80\0\0\x40\0\0\0"s).at(0, 0).red, 2);
}

TEST_F(ImageRead, AFileCutAnywhereIsRefused) {
  for (const char* name : {"a.png", "a.ppm", "a.pfm", "a.exr"}) {
    save(name);
    const std::string bytes = scratch.read(name);
    for (std::size_t size = bytes.size() - 1; size < bytes.size(); size -= size < 400 ? 3 : 97) {
      ASSERT_TRUE(refuses([&] { read(bytes.substr(0, size)); }, size < 8 ? "given: " : "cut off"))
          << name << " at " << size;
    }
  }
}

TEST_F(ImageRead, NonsenseIsRefused) {
  save("a.png");
  std::string damaged = scratch.read("a.png");
  damaged[200] ^= 1;
  EXPECT_TRUE(refuses([&] { read(damaged); }, "a checksum is wrong"));
  EXPECT_TRUE(refuses([&] { read("P6\n30000 30000\n255\nabc"); }, "is cut off"));
  EXPECT_TRUE(refuses([&] { read("P6\n-1 1\n255\nabc"); }, "the width must be"));
  EXPECT_TRUE(refuses([&] { read("GIF89a"); }, "not a PNG, binary PPM, PFM, HDR or EXR"));
}

}  // namespace
}  // namespace spherelab::test
