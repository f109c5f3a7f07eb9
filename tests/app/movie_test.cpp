#include <gtest/gtest.h>
#include <xxhash.h>

#include <random>
#include <set>

#include "app/render/frame_feed.h"
#include "app/render/picture_writer.h"
#include "app/render/resume.h"
#include "backends/device/cpu/host_device.h"
#include "backends/session/picture_file.h"
#include "support/image/png.h"
#include "support/image/summary.h"
#include "tests/support/falling.h"
#include "tests/support/flags.h"
#include "tests/support/scratch.h"

// The parts that keep a movie going while a frame is rendered.

namespace spherelab::test {
namespace {

Image speckled_image(std::uint32_t width, std::uint32_t height, std::uint32_t seed) {
  std::mt19937 engine(seed);
  const auto light = [&] { return static_cast<float>(engine() % 1000) / 999; };
  Image image(width, height);
  for (Rgba& pixel : image.pixels) pixel = {light(), light(), light(), 1};
  return image;
}

TEST(PinnedLoans, ABufferIsLentAgainOnlyWhenItsLastHolderLetsGo) {
  PinnedBuffers buffers(host_device(), 2, 100);
  PinnedBuffers::Loan first = buffers.borrow();
  const PinnedBuffers::Loan second = buffers.borrow();
  EXPECT_NE(first, second);
  std::byte* const start = first.get();
  auto third = std::async(std::launch::async, [&] {
    const PinnedBuffers::Loan loan = buffers.borrow();
    return std::pair(loan.get(), *loan);
  });
  EXPECT_EQ(third.wait_for(std::chrono::milliseconds(20)), std::future_status::timeout);
  *first = std::byte{7};
  first.reset();
  EXPECT_EQ(third.get(), std::pair(start, std::byte{7}));
}

TEST(FrameFeeding, StagesEveryFrameInOneBuffer) {
  const Scratch scratch;
  Sequence sequence({scratch.write("run.dump", falling_frames(6))});
  const Settings settings = sequence.begin({0, 5}).settings;
  FrameFeed feed(sequence, settings, {1, 2, 4}, host_device());
  std::set<const void*> places;
  for (const int frame : {1, 2, 4}) {
    const StagedScene staged = feed.next();
    const SphereArrays arrays = staged.arrays();
    places.insert(arrays.spheres.data());
    EXPECT_NE(arrays.spheres.data(), staged.scene.spheres.data());
    ASSERT_EQ(arrays.spheres.size(), 20);
    EXPECT_EQ(arrays.spheres.back().center.z, static_cast<float>(2 - frame));
    EXPECT_EQ(arrays.surfaces.back().color.x, staged.scene.surfaces.back().color.x);
  }
  EXPECT_EQ(places.size(), 1);
}

TEST(EarlierPictures, AreComparedByWhatSettingsAndMacrosMean) {
  const Scratch scratch;
  const std::string shader = scratch.write("s.cu", "");
  Sequence sequence({"classic"});
  Scene scene;
  scene.settings = with_flags({}, "--size=2x2");
  const auto is_kept = [&](const char* recorded, const std::vector<std::string>& defines) {
    save_display_image(scratch.path("a.png"), DisplayImage(2, 2),
                       {{"Scene", "classic"},
                        {"Variant", "nvrtc:shader=" + shader},
                        {"Settings", recorded},
                        {"Macros", "-DA=1 -DB=2"}});
    KernelOptions options;
    options.user = {"", shader, defines, {}};
    std::vector<FrameJob> jobs(1);
    drop_finished(jobs,
                  {sequence,
                   scene,
                   options,
                   {options, {}, ImageFormat::kPng},
                   OutputName(scratch.path("a.png"))},
                  {});
    return jobs.empty();
  };
  EXPECT_TRUE(is_kept("--height=2.0 --width=2", {"B=2", "A"}));
  EXPECT_FALSE(is_kept("--height=2 --width=2", {"B=3", "A"}));
  EXPECT_FALSE(is_kept("--height=2 --width=2 --seed=1", {"B=2", "A"}));
  EXPECT_FALSE(is_kept("--height=2 --width=2 --glow=1", {"B=2", "A"}));
}

TEST(Summaries, AreTheHashAndTheMeanOfAllThePixels) {
  for (const std::uint32_t width : {1U, 15U, 1024U, 5001U}) {
    const Image image = speckled_image(width, 1, width);
    const Summary summary = summary_of(image.pixels);
    EXPECT_EQ(summary.hash,
              fmt::format("{:016x}", XXH3_64bits(image.pixels.data(), sizeof(Rgba) * width)));
    double sum = 0;
    for (const Rgba& pixel : image.pixels) sum += double{pixel.red} + pixel.green + pixel.blue;
    EXPECT_EQ(summary.mean, sum / (3.0 * width));
  }
}

TEST(PngEncoding, KeepsEveryByteEvenIfOnlyTheLastPixelHasAlpha) {
  DisplayImage display = develop(speckled_image(37, 11, 1), {1, 1});
  for (const auto& [alpha, color_type] : {std::pair(255, 2), {254, 6}}) {
    display.pixels.back() = {0, 0, 0, static_cast<unsigned char>(alpha)};
    const std::string png = encode_png(display);
    EXPECT_EQ(png[25], color_type);
    const DisplayImage decoded = develop(decode_png(png), {1, 1});
    EXPECT_TRUE(rgb_bytes(decoded) == rgb_bytes(display));
    EXPECT_EQ(decoded.pixels.back().alpha, alpha);
  }
}

TEST(PictureWriting, PicturesThatShareBuffersStayTheirOwn) {
  constexpr std::uint32_t kCount = 40;
  const Scratch scratch;
  Settings settings;
  settings.render.width = 160;
  settings.render.height = 90;
  const Legend legend{"speed", ColorScale(ColorMap::kViridis, {0, 1}), {}};
  Film film(host_device(), settings.render.width, settings.render.height);
  PictureWriter writer(host_device(), settings, ImageFormat::kPng, kCount);
  for (std::uint32_t i = 0; i < kCount; ++i) {
    const Image image = speckled_image(settings.render.width, settings.render.height, i);
    std::copy(image.pixels.begin(), image.pixels.end(), film.view(false).pixels);
    writer.add(film, scratch.path(fmt::format("{}.png", i)), {settings, {legend}});
  }
  const std::vector<WrittenPicture> written = writer.finish();
  ASSERT_EQ(written.size(), kCount);
  for (std::uint32_t i = 0; i < kCount; ++i) {
    const Image image = speckled_image(settings.render.width, settings.render.height, i);
    EXPECT_EQ(written[i].hash, hash_of(image));
    save_image(scratch.path("alone.png"), image, {settings, {legend}});
    EXPECT_EQ(hash_of(load_image(written[i].output).image),
              hash_of(load_image(scratch.path("alone.png")).image));
  }
}

}  // namespace
}  // namespace spherelab::test
