#include <map>
#include <nlohmann/json.hpp>

#include "support/files/line_reader.h"
#include "tests/scenes/reading.h"

// Real files, and what other readers find in them. Their licences keep them out of this project,
// so the test is skipped where they are absent.

namespace spherelab::test {
namespace {

void expect_extent(const Particles& particles, const nlohmann::json& expected) {
  Bounds bounds;
  for (const Sphere& sphere : particles.spheres) bounds.add(widen(sphere.center));
  const auto corner = [&](const char* key) {
    return Vec3d{expected[key][0], expected[key][1], expected[key][2]};
  };
  const double tolerance = 1e-5 * (length(corner("min")) + length(corner("max")));
  EXPECT_LE(length(bounds.low - corner("min")), tolerance);
  EXPECT_LE(length(bounds.high - corner("max")), tolerance);
}

void expect_radii(const Particles& particles, const nlohmann::json& range) {
  const auto [smallest, largest] =
      std::minmax_element(particles.spheres.begin(), particles.spheres.end(),
                          [](const Sphere& a, const Sphere& b) { return a.radius < b.radius; });
  EXPECT_FLOAT_EQ(smallest->radius, range[0].get<float>());
  EXPECT_FLOAT_EQ(largest->radius, range[1].get<float>());
}

void expect_sample(const std::filesystem::path& path, const nlohmann::json& expected) {
  Trajectory frames(path.string(), {});
  const Particles particles = frames.read(0).value();
  std::map<std::string, std::size_t> types;
  for (const std::string& type : each_of(particles.topology.types)) ++types[type];
  const nlohmann::json found{
      {"frames", frames.count()}, {"spheres", particles.spheres.size()}, {"types", types}};
  for (const auto& item : found.items()) {
    EXPECT_EQ(item.value(), expected.value(item.key(), item.value()));
  }
  if (expected.contains("min")) expect_extent(particles, expected);
  if (expected.contains("radius")) expect_radii(particles, expected["radius"]);
}

TEST(Samples, AreReadAsOtherProgramsReadThem) {
  const std::filesystem::path folder = source_path("../shared/samples");
  if (!exists(folder)) GTEST_SKIP() << "no sample files";
  LineReader lines(folder / "expected.jsonl");
  while (const auto line = lines.next()) {
    const auto expected = nlohmann::json::parse(*line);
    const std::string name = expected["file"];
    SCOPED_TRACE(name);
    expect_sample(folder / name, expected);
  }
  EXPECT_GT(lines.tell().lines_before, 0);
}

}  // namespace
}  // namespace spherelab::test
