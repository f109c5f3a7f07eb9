#include <fstream>

#include "tests/support/errors.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

namespace fs = std::filesystem;

/// Each may use those before it.
constexpr std::array<std::string_view, 5> kLayers{"kernels/", "scenes/", "backends/", "app/",
                                                  "api/"};

/// A library's headers, by how their names begin, and the folders that may include them.
const std::vector<std::pair<std::string_view, std::vector<std::string_view>>> kHomes{
    {"cuda", {"backends/cuda/", "backends/compile/"}},
    {"nv", {"backends/cuda/", "backends/compile/"}},
    {"stb_", {"app/image/"}},
    {"cxxopts", {"app/cli/"}},
    {"imgui", {"app/viewer/window/"}},
    {"GLFW", {"app/viewer/window/"}},
    {"toml++", {"scenes/formats/"}},
    {"gemmi", {"scenes/"}},
    {"iostream", {}}};

bool may_include(std::size_t layer, std::string_view file, char bracket, std::string_view header) {
  const auto begins = [](std::string_view text) {
    return [text](std::string_view start) { return text.starts_with(start); };
  };
  if (bracket == '"') {
    return std::any_of(kLayers.begin(), kLayers.begin() + layer + 1, begins(header)) ||
           (file.starts_with("api/") && header.starts_with("spherelab/"));
  }
  for (const auto& [library, homes] : kHomes) {
    if (header.starts_with(library)) return std::any_of(homes.begin(), homes.end(), begins(file));
  }
  return layer > 0;
}

TEST(Layout, DependenciesRunOneWay) {
  const fs::path root = source_path("");
  int includes = 0;
  for (std::size_t layer = 0; layer < kLayers.size(); ++layer) {
    for (const fs::path& path : fs::recursive_directory_iterator(root / kLayers[layer])) {
      if (!is_regular_file(path)) continue;
      const std::string file = path.lexically_relative(root);
      std::ifstream text(path);
      for (std::string line; std::getline(text, line);) {
        constexpr std::string_view kDirective = "#include ";
        if (!line.starts_with(kDirective)) continue;
        ++includes;
        EXPECT_TRUE(
            may_include(layer, file, line[kDirective.size()], line.substr(kDirective.size() + 1)))
            << file << ": " << line;
      }
    }
  }
  EXPECT_GT(includes, 500);
  EXPECT_FALSE(may_include(1, "scenes/a.h", '"', "backends/world.h"));
  EXPECT_FALSE(may_include(0, "kernels/a.h", '<', "cmath"));
}

}  // namespace
}  // namespace spherelab::test
