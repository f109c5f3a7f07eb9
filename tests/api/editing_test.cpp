#include <spherelab/spherelab.h>

#include <nlohmann/json.hpp>

#include "tests/support/errors.h"
#include "tests/support/program.h"

namespace spherelab::test {
namespace {

const SettingTexts kThumbnail{{"size", "40x30"}, {"samples", "2"}};

SettingTexts small_and(SettingTexts more) {
  more.insert(more.end(), kThumbnail.begin(), kThumbnail.end());
  return more;
}

nlohmann::json report_of(const Scratch& scratch, const std::string& command) {
  return nlohmann::json::parse(run(scratch, command + " --size 40x30 --samples 2 --json").out);
}

class LibraryArrays : public testing::Test {
 protected:
  LibraryArrays() {
    scratch_.write("a.xyz",
                   "3\nProperties=species:S:1:pos:R:3:heat:R:1\nO 0 0 0 5\nH 1 0 0 7\nH 0 0 1 9\n");
    arrays_.centers = ParticleArrays::Centers{centers_.data(), 3, true};
    arrays_.types = {{"O", "H"}, {0, 1, 1}};
    arrays_.columns = {{"heat", {5, 7, 9}}};
  }

  std::string hash_with(const std::string& flags) const {
    return report_of(scratch_, "render a.xyz --backend=cpu " + flags)["hash"];
  }

  Scratch scratch_;
  std::vector<double> centers_{0, 0, 0, 1, 0, 0, 0, 0, 1};
  ParticleArrays arrays_;
};

TEST_F(LibraryArrays, AreStyledAsTheirFileIs) {
  SphereScene scene = SphereScene::from_arrays(arrays_, kThumbnail);
  EXPECT_EQ(scene.render("cpu").hash(), hash_with(""));
  scene.configure(small_and({{"bonds", "true"}, {"color_by", "heat"}}));
  EXPECT_EQ(scene.render("cpu").hash(), hash_with("--bonds --color-by heat"));
  scene.configure(small_and({{"select", "heat>6"}}));
  EXPECT_EQ(scene.render("cpu").hash(), hash_with("--select heat>6"));
  EXPECT_EQ(scene.particle_count(), 3);
}

TEST_F(LibraryArrays, TheSizeIsSetLikeAnyOtherSetting) {
  SphereScene scene = SphereScene::from_arrays(arrays_, {{"samples", "2"}});
  scene.set("size", "40x30");
  EXPECT_EQ(scene.render("cpu").hash(), hash_with(""));
  scene.set("size", "8x6");
  EXPECT_EQ(scene.render("cpu").width(), 8);
}

TEST_F(LibraryArrays, AFailureLeavesTheSceneAsItWas) {
  SphereScene scene = SphereScene::from_arrays(arrays_, kThumbnail);
  const std::string before = scene.render("cpu").hash();
  EXPECT_TRUE(refuses<Error>([&] { scene.configure({{"color_by", "haet"}}); }, "heat"));
  arrays_.types.indices.pop_back();
  EXPECT_TRUE(refuses<Error>([&] { scene.update(arrays_); }, "2 types for 3"));
  EXPECT_EQ(scene.render("cpu").hash(), before);
}

TEST_F(LibraryArrays, ReportsAreThoseOfTheCommands) {
  SphereScene scene = SphereScene::from_arrays(arrays_, kThumbnail);
  const Rendering first = scene.render("cpu");
  scene.set("seed", "2");
  const Rendering second = scene.render("cpu");
  const auto differences = nlohmann::json::parse(diff_pictures(first, second).json);
  EXPECT_EQ(differences["identical"], false);
  EXPECT_EQ(differences["results"][0]["differing"], compare(first, second).differing);
  const auto times = nlohmann::json::parse(scene.bench({"cpu"}, {0.001}).json);
  EXPECT_EQ(times["results"][0]["hash"], second.hash());
}

TEST_F(LibraryArrays, WhatAProgressScopeThrowsEndsTheCall) {
  struct Stop {};
  SphereScene scene = SphereScene::from_arrays(arrays_, kThumbnail);
  {
    const ProgressScope scope([](const std::string&, double) { throw Stop(); });
    EXPECT_THROW(scene.render("cpu"), Stop);
  }
  EXPECT_EQ(scene.render("cpu").hash(), hash_with(""));
}

TEST(Library, OpensASeriesAndChoosesItsFrames) {
  const Scratch scratch;
  const std::vector files{scratch.write("a1.xyz", "2\n\nC 0 0 0\nO 2 0 0\n"),
                          scratch.write("a2.xyz", "2\n\nC 0 0 0\nO 0 1 3\n")};
  SphereScene scene = SphereScene::open(files, small_and({{"frame", "-1"}}));
  EXPECT_EQ(scene.frame_count(), 2);
  EXPECT_EQ(scene.render("cpu").hash(), report_of(scratch, "render a2.xyz --backend=cpu")["hash"]);
}

}  // namespace
}  // namespace spherelab::test
