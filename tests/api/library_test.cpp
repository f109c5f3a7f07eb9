#include <dlfcn.h>
#include <spherelab/spherelab.h>

#include <nlohmann/json.hpp>

#include "support/image/image_file.h"
#include "support/image/summary.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"
#include "tests/support/scenes.h"

namespace spherelab::test {
namespace {

/// `count` centres, `stride` numbers apart.
template <class Number>
std::vector<Number> lattice(std::size_t count, std::size_t stride, Number step) {
  std::vector<Number> numbers(count * stride, NAN);
  for (std::size_t i = 0; i < count; ++i) {
    const std::array place{i % 4, i / 4 % 4, i / 16};
    for (std::size_t axis = 0; axis < 3; ++axis)
      numbers[i * stride + axis] = step * static_cast<Number>(place[axis]);
  }
  return numbers;
}

SphereScene small_lattice(std::size_t count) {
  SphereScene scene(lattice(count, 3, 1.0f), std::vector{0.4f});
  for (const auto& [key, value] : {std::pair("width", "40"), {"height", "30"}, {"samples", "3"}})
    scene.set(key, value);
  return scene;
}

TEST(Library, ArraysGiveThePictureOfTheSameTable) {
  const Scratch scratch;
  scratch.write("a.csv",
                "x,y,z,radius,red,green,blue\n0,0,0,1,1,0,0\n3,0,1,0.5,0,1,0\n0,2,4,2,0,0,1\n");
  SphereScene scene(std::vector<float>{0, 0, 0, 3, 0, 1, 0, 2, 4}, std::vector<float>{1, 0.5, 2},
                    std::vector<float>{1, 0, 0, 0, 1, 0, 0, 0, 1});
  scene.set("width", "50");
  scene.set("height", "20");
  const Rendering picture = scene.render("cpu");
  EXPECT_EQ(nlohmann::json::parse(
                run(scratch, "render a.csv --size 50x20 --json --backend=cpu").out)["hash"],
            picture.hash());
  EXPECT_EQ(SphereScene::load(scratch.path("a.csv"), "--size=50x20").render("cpu").hash(),
            picture.hash());
  picture.save(scratch.path("b.png"));
  EXPECT_EQ(hash_of(load_image(scratch.path("b.png")).image),
            hash_of(load_image(scratch.path("a.png")).image));
  EXPECT_EQ(std::tuple(picture.width(), picture.height(), picture.variant()),
            std::tuple(50U, 20U, "cpu"));
  EXPECT_EQ(std::pair(picture.pixels()[0], picture.to_8_bits().at(4 * 50 * 20 - 1)),
            std::pair(1.0f, std::uint8_t{255}));
}

TEST(Library, MovingKeepsTheCameraAndAFailedMoveKeepsTheSpheres) {
  SphereScene scene = small_lattice(40);
  const Rendering before = scene.render("cpu");
  scene.move(std::vector(std::size_t{3} * 40, 1000.0f));
  const std::vector<std::uint8_t> bytes = scene.render("cpu").to_8_bits();
  EXPECT_EQ(bytes, std::vector<std::uint8_t>(bytes.size(), 255));
  std::vector<float> wild = lattice(40, 3, 1.0f);
  scene.move(wild);
  wild[0] = 2;
  wild[21] = NAN;
  EXPECT_TRUE(
      refuses<Error>([&] { scene.move(wild); }, "sphere 7: center must be a finite number"));
  EXPECT_EQ(compare(before, scene.render("cpu")).differing, 0);
}

TEST(Library, ALoadedFileBringsItsNotesAndMovesInsideItsCell) {
  const Scratch scratch;
  scratch.write("a.xyz", "2\nLattice=\"4 0 0 0 4 0 0 0 4\"\nC 1 1 1\nO 2 2 2\n");
  SphereScene scene = SphereScene::load(scratch.path("a.xyz"), "--size=40x30 --cell --hide=Zz");
  EXPECT_TRUE(contains(scene.take_notes().at(0), "Zz"));
  EXPECT_TRUE(scene.take_notes().empty());
  EXPECT_EQ(scene.size(), 2);
  const Rendering before = scene.render("cpu");
  scene.move(std::vector<float>{3, 3, 3, 1, 1, 1});
  EXPECT_GT(compare(before, scene.render("cpu")).differing, 0);
}

TEST(Library, EveryMistakeIsAnError) {
  const std::vector<float> three{1, 2, 3};
  SphereScene scene = small_lattice(2);
  const std::vector<std::pair<std::function<void()>, const char*>> mistakes{
      {[&] {
         SphereScene({three.data(), 2}, three);
       },
       "not three for each sphere"},
      {[&] { SphereScene(three, three); }, "3 radii for 1 spheres"},
      {[&] { SphereScene(three, std::vector{0.0f}); }, "sphere 0: radius must not be zero"},
      {[&] { SphereScene::load("weekend", "--samles=1"); }, R"(did you mean "samples"?)"},
      {[&] { SphereScene::load("weekend", "--samples 1"); }, "--samples needs a value"},
      {[&] { scene.set("ortho", "yes"); }, "must be true or false"},
      {[&] { scene.set("color_by", "heat"); }, "unknown column"},
      {[&] { scene.move(three); }, "3 numbers for 2 spheres"},
      {[&] { scene.render("nvrct"); }, R"(did you mean "nvrtc"?)"},
      {[&] { scene.render("cpu").save("/dev/null/a.png"); }, "cannot write"}};
  for (const auto& [mistake, message] : mistakes) EXPECT_TRUE(refuses<Error>(mistake, message));
  scene.use_gpu(9999);
  try {
    scene.move_on_gpu(three.data());
    ADD_FAILURE() << "there is no such GPU";
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), Error::Kind::kUnavailable);
  }
}

using MovingOn = BackendTest;
FOR_EVERY_BACKEND(MovingOn);

TEST_P(MovingOn, AWorldTakesCentresFromItsOwnDevice) {
  const std::shared_ptr<Device> device = registry().device_for(parse_variant(GetParam()));
  const Scene scene = load_scene("cloud:4");
  DeviceScene device_scene(device, scene);
  std::vector<double> numbers = lattice(64, 5, 2.0);
  device_scene.move({device->copy_of(numbers).get(), 5, true}, 64);
  numbers[5UL * 9 + 2] = numbers[5UL * 50] = HUGE_VAL;
  numbers[5UL * 63] = 0;
  EXPECT_TRUE(refuses(
      [&] {
        device_scene.move({device->copy_of(numbers).get(), 5, true}, 64);
      },
      "sphere 9: center must be finite"));
  const Sphere last = device->fetch(device_scene.view().geometry.spheres + 63);
  EXPECT_EQ(std::pair(widen(last.center), last.radius),
            std::pair(Vec3d{6, 6, 6}, scene.spheres[63].radius));
}

TEST(LibraryOnAGpu, CentresInGpuMemoryGiveThePictureOfThoseOnTheHost) {
  REQUIRE_BACKEND("nvrtc");
  const std::shared_ptr<Device> gpu = registry().device_for({"nvrtc", {}});
  for (const std::size_t count : {5U, 300U}) {
    SphereScene on_host = small_lattice(count);
    SphereScene on_gpu = small_lattice(count);
    for (const float step : {1.5f, 0.25f}) {
      on_host.move(lattice(count, 3, step));
      const std::string expected = on_host.render("cpu").hash();
      on_gpu.move_on_gpu(gpu->copy_of(lattice(count, 4, step)).get(), 4);
      for (const char* variant : {"aot", "nvrtc:specialize", "cpu"})
        EXPECT_EQ(on_gpu.render(variant).hash(), expected) << variant;
      on_gpu.move_on_gpu(gpu->copy_of(lattice<double>(count, 3, step)).get());
      EXPECT_EQ(on_gpu.render().hash(), expected);
    }
    EXPECT_TRUE(
        refuses<Error>([&] { on_gpu.move_on_gpu(lattice(count, 3, 1.0f).data()); }, "can read"));
  }
}

TEST(LibraryOnAGpu, LeavesTheCallersContextAsItWas) {
  REQUIRE_BACKEND("aot");
  void* const driver = dlopen("libcuda.so.1", RTLD_LAZY);
  const auto set_context = reinterpret_cast<int (*)(void*)>(dlsym(driver, "cuCtxSetCurrent"));
  const auto get_context = reinterpret_cast<int (*)(void**)>(dlsym(driver, "cuCtxGetCurrent"));
  ASSERT_EQ(set_context(nullptr), 0);
  small_lattice(40).render("aot");
  void* context = driver;
  ASSERT_EQ(get_context(&context), 0);
  EXPECT_EQ(context, nullptr);
}

TEST(Library, RefusesToLeaveBondsBehindOrToIgnoreCameraKeys) {
  const Scratch scratch;
  SphereScene scene =
      SphereScene::load(scratch.write("a.xyz", "2\n\nC 0 0 0\nO 1.2 0 0\n"), "--bonds");
  const std::vector<float> centers(6);
  EXPECT_TRUE(refuses<Error>([&] { scene.move(centers); }, "bonds"));
  EXPECT_TRUE(refuses<Error>([&] { scene.set("key", "view=x"); }, "for movies"));
}

}  // namespace
}  // namespace spherelab::test
