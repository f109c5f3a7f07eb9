#include <cstring>

#include "backends/compile/user_code.h"
#include "backends/device/cpu/host_device.h"
#include "backends/launch/inputs.h"
#include "support/image/display.h"
#include "tests/support/errors.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

constexpr std::string_view kRenderTable = "[render]\nkernel = 'k'\nthreads = 1\n";

class LaunchFiles : public testing::Test {
 protected:
  LaunchFile read(const std::string& text,
                  const std::string& picture = "pixel = 'float rgb'") const {
    return read_launch_file(scratch.write("l.toml", text + "\n[picture]\n" + picture));
  }

  LaunchInputs inputs_of(const LaunchFile& launch) const {
    const DeviceScene on_host(host_device(), scene);
    return {launch, scene.settings, *host_device(), on_host.view()};
  }

  std::string bytes_of(const std::string& contents) const {
    const LaunchFile launch = read(fmt::format("[buffers.b]\n{}\n{}", contents, kRenderTable));
    const LaunchInputs inputs = inputs_of(launch);
    std::string bytes = inputs.bytes_of(launch.buffers[0], {{"picture", 0x1234}});
    EXPECT_EQ(bytes.size(), inputs.size_of(launch.buffers[0]));
    return bytes;
  }

  template <class T>
  std::vector<T> unpacked(const std::string& contents) const {
    const std::string bytes = bytes_of(contents);
    EXPECT_EQ(bytes.size() % sizeof(T), 0);
    std::vector<T> items(bytes.size() / sizeof(T));
    std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
    return items;
  }

  Scratch scratch;
  Scene scene = small_scene("classic", 40, 30, 4);
};

TEST_F(LaunchFiles, FormulasAreArithmeticOnNumbersAndVectors) {
  EXPECT_EQ(unpacked<double>("values = 'double 1 + 2 * 3 - 4, -(1 - 3) / 8, 8 / 2 / 2, 1.5f, 1e2, "
                             "ceil(width / 16), max(samples, sqrt(height * 30)), cos(pi)'"),
            (std::vector<double>{3, 0.25, 2, 1.5, 100, 3, 30, -1}));
  EXPECT_EQ(unpacked<double>("values = 'double eye + 2 * forward, up.y, right.x'"),
            (std::vector<double>{0, 0, -2, 1, 1}));
}

TEST_F(LaunchFiles, AStructIsLaidOutAsTheCompilerDoes) {
  struct Inner {
    double number;
    char letter;
  };
  struct Outer {
    bool flag;
    Inner inner;
    short small;
    alignas(16) float four[4];
    std::uint64_t pointer, nothing;
    int whole;
  };
  const auto items = unpacked<Outer>(
      "values = ['bool 1', ['double 0.1', 'char 65'], 'short -2', 'float4 forward, 7', 'picture', "
      "'null', 'int -width']");
  ASSERT_EQ(items.size(), 1);
  EXPECT_TRUE(items[0].flag);
  EXPECT_EQ(items[0].inner.number, 0.1);
  EXPECT_EQ(items[0].inner.letter, 'A');
  EXPECT_EQ(items[0].small, -2);
  EXPECT_EQ(items[0].four[3], 7);
  EXPECT_EQ(items[0].pointer, 0x1234);
  EXPECT_EQ(items[0].nothing, 0);
  EXPECT_EQ(items[0].whole, -40);
}

TEST_F(LaunchFiles, TypesHaveTheirNamesOfCpp) {
  EXPECT_EQ(unpacked<std::uint32_t>(
                "values = ['unsigned int width', 'uint32_t 2', 'unsigned long long 3']"),
            (std::vector<std::uint32_t>{40, 2, 3, 0}));
  EXPECT_EQ(bytes_of("bytes = 3"), std::string(3, '\0'));
}

TEST_F(LaunchFiles, EachSphereGetsARecord) {
  struct Ball {
    Vec3 center;
    float area;
    Vec3 color, emission;
    int index, is_glass;
  };
  const auto balls = unpacked<Ball>(
      "each_sphere = ['float center, radius * radius, color, emission', 'int index, is_glass']");
  ASSERT_EQ(balls.size(), scene.spheres.size());
  for (std::size_t i = 0; i < balls.size(); ++i) {
    const Material& material = scene.materials[scene.surfaces[i].material];
    EXPECT_EQ(balls[i].center.z, scene.spheres[i].center.z);
    EXPECT_EQ(balls[i].area, scene.spheres[i].radius * scene.spheres[i].radius);
    EXPECT_EQ(balls[i].color.y, scene.surfaces[i].color.y);
    EXPECT_EQ(balls[i].emission.x, material.emission.x);
    EXPECT_EQ(balls[i].index, i);
    EXPECT_EQ(balls[i].is_glass == 1, material.kind == MaterialKind::kGlass);
  }
}

TEST_F(LaunchFiles, ItsSourceAndDataAreBesideItAndAreWatched) {
  scratch.write("data.bin", std::string("a\0b", 3));
  EXPECT_EQ(bytes_of("file = 'data.bin'"), std::string("a\0b", 3));
  read(fmt::format("source = 'k.cu'\n[constants.c]\nfile = 'data.bin'\n{}", kRenderTable));
  const UserCode code =
      registry().completed(parse_variant("nvrtc:launch=" + scratch.path("l.toml"))).options.user;
  EXPECT_EQ(files_of(code).paths,
            (std::vector{scratch.path("k.cu"), scratch.path("l.toml"), scratch.path("data.bin")}));
}

TEST_F(LaunchFiles, OnlyWhatTheSetupUsesMakesItRunAgain) {
  const LaunchFile launch = read(
      "[buffers.b]\neach_sphere = 'float radius'\n[[setup]]\nkernel = 's'\nthreads = 1\n"
      "arguments = ['int seed']\n[render]\nkernel = 'k'\nthreads = 1\narguments = ['float eye']");
  const auto changes = [&](const auto& change) {
    const std::string before = inputs_of(launch).setup_digest();
    change();
    return inputs_of(launch).setup_digest() != before;
  };
  EXPECT_FALSE(changes([&] { scene.settings.camera.eye = {1, 2, 3}; }));
  EXPECT_TRUE(changes([&] { ++scene.settings.render.seed; }));
  EXPECT_TRUE(changes([&] { ++scene.settings.render.width; }));
  EXPECT_TRUE(changes([&] { scene.spheres[1].radius = 0.5f; }));
}

TEST_F(LaunchFiles, AMistakeIsNamedWithItsLine) {
  for (const auto& mistake : std::vector<std::pair<std::string, std::string>>{
           {"values = 'int widht'", "l.toml:2: unknown variable \"widht\""},
           {"values = 'flaot 1'", "unknown type"},
           {"values = 'width'", "such as \"int width\""},
           {"values = 'int width / 3'", "floor() or ceil()"},
           {"values = 'uchar 256'", "gives 256, which is no uchar"},
           {"values = 'float 1 / 0'", "which is no float"},
           {"values = 'float (1 + 2'", "expected \")\" at the end"},
           {"values = 'float 1 2'", "an operator or a comma"},
           {"values = 'float4 eye'", "takes 4 numbers, not 3"},
           {"values = 'float radius'", "only each_sphere has it"},
           {"values = []", "needs a member"},
           {"file = 'absent.bin'", "absent.bin"},
           {"bytes = 4\nfile = 'a'", "needs one of"},
           {"size = 4", "l.toml:2: unknown key"}})
    EXPECT_TRUE(refuses([&] { bytes_of(mistake.first); }, mistake.second));
  const std::string render(kRenderTable);
  read(render);
  EXPECT_TRUE(
      refuses([&] { registry().check(parse_variant("nvrtc:launch=" + scratch.path("l.toml"))); },
              "a launch file needs a kernel"));
  EXPECT_TRUE(refuses([&] { read(""); }, "needs [render]"));
  EXPECT_TRUE(refuses([&] { read("[render]\nkernel = 'k'"); }, "needs either threads"));
  EXPECT_TRUE(refuses([&] { read(render, "pixel = 'float rg'"); }, "a type and its channels"));
  EXPECT_TRUE(
      refuses([&] { inputs_of(read(render, "pixel = 'float y'\nsize = '8x8'")); }, "--size 8x8"));
  scene.settings.render.noise = 0.1;
  EXPECT_TRUE(refuses([&] { inputs_of(read(render)); }, "--noise"));
}

TEST_F(LaunchFiles, APictureIsTakenFromItsOwnLayout) {
  const auto imported = [&](const std::string& picture, const void* numbers, float divisor) {
    Image image(1, 2);
    const kernel::PixelLayout layout = read(std::string(kRenderTable), picture).pixels;
    host_device()->run(kernel::ImportPicture{numbers, layout, divisor, 1, 2, image.pixels.data()},
                       2);
    return image;
  };
  const std::array<double, 6> sums{1, 2, 3, 4, 8, -2};
  const Rgba top =
      imported("pixel = 'double rgb'\norigin = 'bottom'\ntransfer = 2", sums.data(), 2).at(0, 0);
  EXPECT_EQ((std::array{top.red, top.green, top.blue, top.alpha}),
            (std::array<float, 4>{4, 16, -1, 1}));
  for (unsigned char byte = 0; byte < 255; ++byte) {
    const std::array<unsigned char, 8> bytes{0, 0, 0, 0, byte, 7, 255, 51};
    const Rgba8 shown =
        develop(imported("pixel = 'uchar bgra'", bytes.data(), 1), {1, ToneMap::kSrgb}).at(0, 1);
    EXPECT_EQ((std::array{shown.blue, shown.green, shown.red, shown.alpha}),
              (std::array{bytes[4], bytes[5], bytes[6], bytes[7]}));
  }
}

}  // namespace
}  // namespace spherelab::test
