#include "scenes/load/framing.h"
#include "tests/support/errors.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

constexpr std::string_view kBall = "[[spheres]]\ncenter = [0, 0, 0]\nradius = 1\n";

TEST(Toml, ReadsEveryKeyOfVersion1) {
  const Scene scene = load_scene(source_path("tests/scenes/version_1.toml").string());
  const Settings& settings = scene.settings;
  EXPECT_EQ(settings.camera.eye, (Vec3d{1, 2, 3.5}));
  EXPECT_EQ(settings.camera.target, (Vec3d{0, 1, 0}));
  EXPECT_EQ(settings.camera.up, (Vec3d{0, 0, 1}));
  EXPECT_EQ(std::tuple(settings.camera.fov, settings.camera.lens_radius,
                       settings.camera.focus_distance, settings.camera.near, settings.camera.ortho),
            std::tuple(20, 0.05, 10, 0.5, true));
  EXPECT_EQ(settings.render.integrator, Integrator::kAmbientOcclusion);
  EXPECT_EQ(std::tuple(settings.render.width, settings.render.height, settings.render.samples,
                       settings.render.depth, settings.render.seed),
            std::tuple(320U, 200U, 5U, 7U, 4294967295U));
  EXPECT_EQ(
      std::tuple(settings.render.ao_distance, settings.display.gamma, settings.display.exposure),
      std::tuple(8, 2.2, -1));
  EXPECT_EQ(widen(settings.render.background.color), (Vec3d{0.25, 0.5, 2}));

  ASSERT_EQ(scene.spheres.size(), 5);
  const auto material = [&](std::size_t i) { return scene.materials[scene.surfaces[i].material]; };
  EXPECT_EQ(widen(material(0).emission), (Vec3d{12, 11, 10}));
  EXPECT_EQ(std::tuple(material(1).kind, material(1).fuzz),
            std::tuple(MaterialKind::kMetal, 0.25f));
  EXPECT_EQ(widen(scene.surfaces[1].color), (Vec3d{1, 0.5, 0}));
  EXPECT_EQ(std::tuple(material(2).kind, material(2).ior, material(2).transparency),
            std::tuple(MaterialKind::kGlass, 1.25f, 0.5f));
  EXPECT_EQ(scene.spheres[2].radius, -2);
  EXPECT_EQ(widen(scene.surfaces[2].color), (Vec3d{0, 0, 1}));
  EXPECT_EQ(material(4).kind, MaterialKind::kMetal);
  EXPECT_EQ(widen(scene.spheres[4].center), (Vec3d{4, 5, 6}));
}

TEST(Toml, HasTheDocumentedDefaults) {
  const Scratch scratch;
  const Scene scene = load_scene(scratch.write("a.toml", kBall));
  const Settings& settings = scene.settings;
  EXPECT_EQ(std::tuple(settings.render.width, settings.render.height, settings.render.samples,
                       settings.render.depth, settings.camera.fov),
            std::tuple(1920U, 1080U, 64U, 50U, 30));
  EXPECT_EQ(settings.render.integrator, Integrator::kPath);
  EXPECT_EQ(settings.render.background.kind, BackgroundKind::kSky);
  EXPECT_EQ(scene.surfaces[0].color.y, 0.8f);
  EXPECT_EQ(scene.materials[scene.surfaces[0].material].kind, MaterialKind::kDiffuse);
}

TEST(Toml, Version1KeepsItsKeysForParticles) {
  const Scene scene = load_scene(source_path("tests/scenes/version_1_particles.toml"));
  EXPECT_EQ(normalize(*scene.settings.camera.eye - *scene.settings.camera.target),
            (Vec3d{0, -1, 0}));
  EXPECT_EQ(scene.type_counts, (std::map<std::string, std::size_t>{{"Cu", 1}, {"Zr", 1}}));
  EXPECT_EQ(widen(scene.spheres[0].center), (Vec3d{0, 0, 1}));
  EXPECT_EQ(std::pair(scene.spheres[0].radius, scene.spheres[1].radius), std::pair(1.0f, 0.5f));
  EXPECT_EQ(widen(scene.surfaces[1].color), widen(linear_color(0xf0f921)));
  EXPECT_FALSE(scene.legend);
  EXPECT_TRUE(contains(flags_for(scene.settings), "--colors='Cu=#102030'"));
}

TEST(Toml, NamesTheFileTheLineAndTheCause) {
  const Scratch scratch;
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"[camera]\n\nfvo = 3", R"(a.toml:3: unknown key "fvo" (did you mean "fov"?))"},
           {"[rendr]", R"(a.toml:1: unknown key "rendr" (did you mean "render"?))"},
           {"version = 2\nnovelty = 1", "a.toml:1: version 2 needs a newer spherelab"},
           {"version = 0.5", "a.toml:1: version must be a whole number"},
           {"[camera]\neye = [0, nan, 0]", "a.toml:2: eye must be a finite number, not nan"},
           {"[camera]\neye = [0, 0]", "a.toml:2: eye must be three numbers, not \"0,0\""},
           {"[camera]\nup = [0, 0, 0]", "a.toml:2: up must not be 0,0,0"},
           {"[camera]\nfov = 180", "a.toml:2: fov must be from"},
           {"[camera]\nfov = \"wide\"", R"(a.toml:2: fov must be a number, not "wide")"},
           {"[camera]\neye = [1, 1, 1]\ntarget = [1, 1, 1]",
            "a.toml:1: eye and target are the same"},
           {"camera = 3", "a.toml:1: camera must be a table"},
           {"[render]\nsamples = 0", "a.toml:2: samples must be a whole number from 1"},
           {"[render]\nwidth = 5000000000", "a.toml:2: width must be a whole number"},
           {"[render]\nintegrator = \"pth\"", R"(did you mean "path"?)"},
           {"[render]\nbackground = [1, -1, 1]", "a.toml:2: background must be from 0"},
           {"[materials.a]\ntype = \"plastic\"", "expected diffuse, metal or glass"},
           {"[materials.a]\ncolor = [255, 0, 0]", "a.toml:2: color must be from 0 to 1, not 255"},
           {"[materials.a]\nior = inf", "a.toml:2: ior must be a finite number"},
           {"[materials.glass]\n" + std::string(kBall) + "material = \"glas\"",
            R"(a.toml:5: unknown material "glas" (did you mean "glass"?))"},
           {"\n[[spheres]]\nradius = 1", "a.toml:2: this sphere has no center"},
           {"[[spheres]]\ncenter = [0, 0, 0]\nradius = 0", "a.toml:3: radius must not be zero"},
           {"[[spheres]]\ncenter = [1e39, 0, 0]\nradius = 1", "a.toml:2: center must be from"},
           {"[spheres]", "a.toml:1: begin each with [[spheres]]"},
           {"[[files]]\npath = \"none.csv\"", "a.toml:2: cannot read"},
           {"[[files]]\npath = \"./a.toml\"", "a.toml includes itself"},
           {"\n\n[camera", "a.toml:3: "},
           {"# nothing", "a.toml is empty"}}) {
    EXPECT_TRUE(
        refuses([&, &bytes = text] { load_scene(scratch.write("a.toml", bytes)); }, message));
  }
}

TEST(Toml, SaysWhatWillNotShowAsWritten) {
  const Scratch scratch;
  const Scene scene = load_scene(scratch.write(
      "a.toml", "[materials.a]\nior = 1.3\n[[spheres]]\ncenter = [100000001, 0, 0]\nradius = 1"));
  ASSERT_EQ(scene.notes.size(), 2);
  EXPECT_TRUE(contains(scene.notes[0], R"(a.toml:2: ior does nothing without type = "glass")"));
  EXPECT_TRUE(contains(scene.notes[1], "moved some by 1;"));
}

TEST(Toml, IncludesAreRelativeToTheFileAndBringOnlySpheres) {
  const Scratch scratch;
  scratch.write("parts/ball.toml", "[render]\nsamples = 3\n" + std::string(kBall));
  scratch.write("parts/both.toml",
                "[[files]]\npath = \"ball.toml\"\n[[files]]\npath = \"ball.toml\"");
  const Scene scene =
      load_scene(scratch.write("top.toml", "[[files]]\npath = \"parts/both.toml\""));
  EXPECT_EQ(scene.spheres.size(), 2);
  EXPECT_EQ(scene.settings.render.samples, 64);
}

TEST(Toml, EveryExampleLoads) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("assets/scenes"))) {
    if (entry.path().extension() == ".hdr") continue;
    Scene scene = load_scene(entry.path().string());
    complete_settings(scene);
    EXPECT_FALSE(scene.spheres.empty()) << entry.path();
    EXPECT_EQ(scene.notes, std::vector<std::string>{}) << entry.path();
    ++count;
  }
  EXPECT_GE(count, 3);
}

}  // namespace
}  // namespace spherelab::test
