#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <spherelab/spherelab.h>

#include <nlohmann/json.hpp>

#include "app/render/picture_record.h"
#include "support/image/exr.h"
#include "support/image/summary.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"

// --layers and --denoise, as users meet them.

namespace spherelab::test {
namespace {

using nlohmann::json;

std::string channels_in(const std::string& path) {
  const Imf::InputFile file(path.c_str());
  const Imf::ChannelList& channels = file.header().channels();
  std::string names;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel)
    names += channel.name() + std::string(channel.channel().type == Imf::UINT ? ":uint " : " ");
  return names;
}

template <class Number>
std::vector<Number> channel_of(const std::string& path, const char* name) {
  Imf::InputFile file(path.c_str());
  const Imath::Box2i window = file.header().dataWindow();
  std::vector<Number> values(static_cast<std::size_t>((window.max.x + 1) * (window.max.y + 1)));
  Imf::FrameBuffer buffer;
  buffer.insert(name, Imf::Slice::Make(std::is_integral_v<Number> ? Imf::UINT : Imf::FLOAT,
                                       values.data(), window));
  file.setFrameBuffer(buffer);
  file.readPixels(0, window.max.y);
  return values;
}

class FinishFlags : public testing::Test {
 protected:
  static constexpr const char* kRender = "render weekend --size=32x18 --samples=2 --backend=cpu ";

  json render(const std::string& words) const {
    const Finished finished = run(scratch, kRender + words + " --json");
    EXPECT_EQ(finished.code, 0) << words << finished.err;
    return json::parse(finished.out);
  }

  testing::AssertionResult fails(const std::string& words, int code, std::string_view part,
                                 const std::vector<std::string>& environment = {}) const {
    const Finished finished = run(scratch, words, environment);
    EXPECT_EQ(finished.code, code) << words;
    return contains(finished.err, part);
  }

  json denoiser_finding(const std::vector<std::string>& environment) const {
    const json report = json::parse(run(scratch, "doctor --json", environment).out);
    return *std::ranges::find(report["machine"], "denoiser",
                              [](const json& part) { return part["name"].get<std::string>(); });
  }

  Scratch scratch;
};

TEST_F(FinishFlags, LayersJoinTheColourWhichDiffStillReads) {
  const json plain = render("-o plain.exr");
  EXPECT_EQ(json({plain["denoised"], plain["denoiser"], plain["layers"]}).dump(),
            "[false,null,[]]");
  EXPECT_EQ(render("-o all.exr --layers normal,depth,albedo,index")["hash"], plain["hash"]);
  EXPECT_EQ(channels_in(scratch.path("all.exr")),
            "B G R albedo.B albedo.G albedo.R depth.Z index.id:uint normal.X normal.Y normal.Z ");
  EXPECT_EQ(run(scratch, "diff plain.exr all.exr").code, 0);
  EXPECT_EQ(render("-o two.exr --layers index,normal")["layers"].dump(), R"(["normal","index"])");
  EXPECT_EQ(channels_in(scratch.path("two.exr")),
            "B G R index.id:uint normal.X normal.Y normal.Z ");
}

TEST_F(FinishFlags, AnIndexIsExactPastWhatAFloatHolds) {
  ImageLayers layers;
  layers.index = {99'999'999, UINT32_MAX};
  const std::string path = scratch.write("a.exr", encode_exr(Image(1, 2), {}, layers));
  EXPECT_EQ(channel_of<std::uint32_t>(path, "index.id"), layers.index);
}

TEST_F(FinishFlags, TheLibraryHasTheLayersOfTheProgram) {
  render("-o a.exr --layers normal,depth,albedo,index");
  const std::string path = scratch.path("a.exr");
  SphereScene scene = SphereScene::load("weekend", "--size=32x18 --samples=2");
  EXPECT_EQ(scene.render("cpu").depths(), nullptr);
  scene.set("layers", "normal,depth,albedo,index");
  const Rendering picture = scene.render("cpu");
  constexpr std::size_t kCount = std::size_t{32} * 18;
  EXPECT_EQ(channel_of<float>(path, "depth.Z"),
            std::vector(picture.depths(), picture.depths() + kCount));
  EXPECT_EQ(channel_of<std::uint32_t>(path, "index.id"),
            std::vector(picture.indices(), picture.indices() + kCount));
  EXPECT_EQ(channel_of<float>(path, "normal.Y").back(), picture.normals()[3 * kCount - 2]);
  EXPECT_EQ(channel_of<float>(path, "albedo.B").back(), picture.albedos()[3 * kCount - 1]);
  picture.save(scratch.path("b.exr"));
  EXPECT_EQ(channels_in(scratch.path("b.exr")), channels_in(path));
  EXPECT_TRUE(refuses<Error>([&] { picture.save(scratch.path("b.png")); }, "only an EXR file"));
}

TEST_F(FinishFlags, WhatCannotBeHonouredIsRefused) {
  const std::string start = kRender;
  for (const char* output : {"", "-o a.png", "-o a.pfm", "-o -"})
    EXPECT_TRUE(fails(start + "--layers depth " + output, 2, "only an EXR file holds layers"));
  EXPECT_TRUE(fails(start + "--layers normals -o a.exr", 2, R"(did you mean "normal"?)"));
  EXPECT_TRUE(fails(start + "--denoise --aov depth", 2, "--denoise is for light"));
  for (const std::string command : {"diff", "bench", "info", "kernel"}) {
    EXPECT_TRUE(fails(command + " weekend --denoise", 2, "--denoise is only for render and view"));
    EXPECT_TRUE(fails(command + " weekend --layers=depth", 2, "--layers is only for render"));
  }
  EXPECT_EQ(scratch.names(), std::vector<std::string>{});
}

TEST_F(FinishFlags, ASceneFilesAreOverriddenOrLeftOutWithANote) {
  scratch.write("a.toml",
                "[render]\ndenoise = true\nlayers = [\"depth\", \"index\"]\nwidth = 8\nheight = 8\n"
                "[[spheres]]\ncenter = [0, 0, 0]\nradius = 1\n");
  const std::vector<std::string> bare{"SPHERELAB_OIDN=" + scratch.path("absent")};
  EXPECT_TRUE(fails("diff a.toml --backend=cpu,cpu", 0, "leaving out the scene's denoise", bare));
  const std::string start = "render a.toml --backend=cpu --denoise=false ";
  EXPECT_TRUE(fails(start + "--layers=none", 0, "wrote a.png", bare));
  EXPECT_TRUE(fails(start + "-o a.exr", 0, "wrote a.exr", bare));
  EXPECT_EQ(channels_in(scratch.path("a.exr")), "B G R depth.Z index.id:uint ");
}

TEST_F(FinishFlags, WithoutTheLibraryDenoisingIsUnavailableAndDoctorHasTheRemedy) {
  const std::string words = kRender + std::string("--denoise");
  const std::vector<std::string> absent{"SPHERELAB_OIDN=" + scratch.folder().string(),
                                        "CUDA_VISIBLE_DEVICES="};
  EXPECT_TRUE(fails(words, 3, "conda-forge's openimagedenoise", absent));
  EXPECT_TRUE(
      fails(words, 3, "has no oidnNewDevice", {"SPHERELAB_OIDN=" + beside_tests("serial.so")}));
  EXPECT_EQ(scratch.names(), std::vector<std::string>{});
  EXPECT_TRUE(contains(denoiser_finding(absent).value("remedy", ""), "SPHERELAB_OIDN"));
}

TEST_F(FinishFlags, EveryOutputIsDenoisedAndSaysSo) {
  REQUIRE_DENOISER();
  const json report = render("--denoise -o a.exr --layers albedo");
  const std::string denoiser = report["denoiser"];
  EXPECT_TRUE(report["denoised"] == true && report["timing_ms"].contains("denoise"));
  EXPECT_EQ(report["hash"], hash_of(load_image(scratch.path("a.exr")).image));
  EXPECT_TRUE(fails(kRender + std::string("--denoise --turntable 2 -o f%d.png"), 0,
                    denoiser + ", so it is biased and not bit-exact"));
  for (const char* name : {"a.exr", "f0.png", "f1.png"}) {
    const Metadata record = read_record(scratch.path(name));
    EXPECT_EQ(text_under("Denoiser", record), denoiser);
    EXPECT_TRUE(contains(text_under("Settings", record).value(), "--denoise=true"));
  }
  EXPECT_TRUE(contains(denoiser_finding({}).value("detail", ""), denoiser));

  SphereScene scene = SphereScene::load("weekend", "--size=32x18 --samples=2");
  const Rendering noisy = scene.render("cpu");
  scene.set("denoise", "true");
  const Rendering clean = scene.render("cpu");
  EXPECT_EQ(std::pair(noisy.denoiser(), clean.denoiser()), std::pair(std::string(), denoiser));
  EXPECT_GT(compare(noisy, clean).differing, 500);
  clean.save(scratch.path("b.png"));
  EXPECT_EQ(run(scratch, "diff b.png f0.png --tolerance 0.005").code, 0);
}

TEST_F(FinishFlags, DenoisingKeepsATransparentBackgroundEmpty) {
  REQUIRE_DENOISER();
  render("--background transparent -o noisy.exr");
  render("--background transparent -o clean.exr --denoise");
  const std::vector<float> alpha = channel_of<float>(scratch.path("clean.exr"), "A");
  const std::vector<float> blue = channel_of<float>(scratch.path("clean.exr"), "B");
  EXPECT_EQ(alpha, channel_of<float>(scratch.path("noisy.exr"), "A"));
  EXPECT_GT(std::ranges::count(alpha, 0.0f), 20);
  for (std::size_t i = 0; i < alpha.size(); ++i) EXPECT_TRUE(alpha[i] > 0 || blue[i] == 0) << i;
}

TEST_F(FinishFlags, ResumingNoticesBoth) {
  const auto reason = [&](const std::string& words) {
    const json report = render("-o a.exr --resume " + words);
    return report["skipped"] == 1 ? "kept" : report["redone"].dump();
  };
  EXPECT_EQ(reason(""), "[]");
  EXPECT_TRUE(contains(reason("--layers depth,index"), "have changed: --layers"));
  EXPECT_EQ(reason("--layers index,depth"), "kept");
  EXPECT_TRUE(contains(reason(""), "have changed: --layers"));
  REQUIRE_DENOISER();
  EXPECT_TRUE(contains(reason("--denoise"), "have changed: --denoise"));
  EXPECT_EQ(reason("--denoise"), "kept");
  EXPECT_TRUE(contains(reason(""), "have changed: --denoise"));
}

}  // namespace
}  // namespace spherelab::test
