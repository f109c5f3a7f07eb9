#include "support/image/radiance.h"

#include <array>
#include <tuple>

#include "tests/support/errors.h"

namespace spherelab::test {
namespace {

using namespace std::string_literals;

const std::string kHeader = "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n";

/// Red repeats, green is listed, and blue is both.
const std::string kRowOfRuns =
    "\2\2\0\x08"s + "\x88\x80" + "\x08\1\2\3\4\5\6\7\x08" + "\x87\0\1\x40"s + "\x88\x81";

TEST(Radiance, ReadsRunsAndPlainRows) {
  std::string plain;
  for (int i = 0; i < 8; ++i) plain += "\x80\x40\0\x8a"s;
  const Image image = decode_radiance(kHeader + "-Y 2 +X 8\n" + kRowOfRuns + plain);
  EXPECT_EQ(std::tuple(image.width, image.height), std::tuple(8U, 2U));
  const auto rgba = [](const Rgba& pixel) {
    return std::array{pixel.red, pixel.green, pixel.blue, pixel.alpha};
  };
  EXPECT_EQ(rgba(image.at(1, 0)), (std::array{1.0f, 2.0f / 128, 0.0f, 1.0f}));
  EXPECT_EQ(rgba(image.at(7, 0)), (std::array{1.0f, 8.0f / 128, 0.5f, 1.0f}));
  EXPECT_EQ(rgba(image.at(3, 1)), (std::array{512.0f, 256.0f, 0.0f, 1.0f}));
  EXPECT_EQ(decode_radiance("#?RGBE\r\n\r\n+Y 2 +X 8\r\n" + kRowOfRuns + plain).at(3, 0).red, 512);
}

TEST(Radiance, NamesWhatIsWrong) {
  const auto laid_out = [](const char* layout) { return kHeader + layout + kRowOfRuns; };
  const std::string whole = laid_out("-Y 1 +X 8\n");
  for (std::size_t size = 2; size < whole.size(); ++size)
    EXPECT_TRUE(refuses([&] { decode_radiance(whole.substr(0, size)); }, "")) << size;
  for (const auto& [bytes, cause] : {std::pair(whole.substr(0, whole.size() - 1), "cut off"),
                                     {laid_out("-Y 30000 +X 8000\n"), "cut off"},
                                     {laid_out("-Y 1 +X 9\n"), "wrong length"},
                                     {kHeader + "-Y 1 +X 8\n\2\2\0\x08\x89\1"s, "damaged"},
                                     {laid_out("+X 8 -Y 1\n"), "rows run"},
                                     {"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n"s, "only RGBE"}}) {
    EXPECT_TRUE(refuses([&text = bytes] { decode_radiance(text); }, cause));
  }
}

}  // namespace
}  // namespace spherelab::test
