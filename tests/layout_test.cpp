#include <fstream>

#include "support/text/names.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

namespace fs = std::filesystem;

/// A folder may include from itself, and from the rows above it.
const std::vector<std::vector<std::string_view>> kLayers{
    {"kernels"},
    {"support"},
    {"support/text"},
    {"support/files", "support/report"},

    {"support/image", "support/process"},
    {"scenes/model"},
    {"scenes/particles", "scenes/builtins"},
    {"scenes/select"},
    {"scenes/formats", "scenes/style"},
    {"scenes/settings"},
    {"scenes/load"},
    {"backends/device"},
    {"backends/code"},
    {"backends/launch"},
    {"backends/device/cpu", "backends/device/cuda", "backends/accel", "backends/compile"},
    {"backends"},
    {"backends/gpu", "backends/cpu", "backends/plugin"},
    {"backends/aot", "backends/ptx", "backends/nvrtc"},
    {"backends/lto"},
    {"backends/registry"},
    {"backends/session"},
    {"instruments/diff", "instruments/bench"},
    {"app/render", "app/doctor", "app/inspect"},
    {"app/worker"},
    {"app/viewer"},
    {"app/cli"},
    {"app/window"},
    {"api"}};

/// A library's headers, by how their names begin, and the folders that may include them.
const std::vector<std::pair<std::string_view, std::vector<std::string_view>>> kHomes{
    {"cuda", {"backends/device/cuda/", "backends/compile/", "backends/gpu/", "backends/aot/"}},
    {"nv", {"backends/device/cuda/", "backends/compile/"}},
    {"stb_", {"support/image/"}},
    {"Imf", {"support/image/"}},
    {"cxxopts", {"app/cli/"}},
    {"imgui", {"app/window/"}},
    {"GLFW", {"app/window/"}},
    {"toml++", {"scenes/load/", "backends/launch/"}},
    {"tao/", {"scenes/select/", "scenes/formats/"}},
    {"gemmi", {"scenes/"}},
    {"iostream", {}}};

std::string folder_of(std::string_view file) {
  if (file.starts_with("kernels/")) return "kernels";
  return file.starts_with("spherelab/") || file.starts_with("api/") ? "api"
                                                                    : fs::path(file).parent_path();
}

std::optional<std::size_t> layer_of(std::string_view folder) {
  for (std::size_t layer = 0; layer < kLayers.size(); ++layer) {
    if (has_word(kLayers[layer], folder)) return layer;
  }
  return std::nullopt;
}

bool may_include(std::string_view file, char bracket, std::string_view header) {
  const std::string from = folder_of(file);
  if (!layer_of(from)) return false;
  if (bracket == '"') {
    const std::string to = folder_of(header);
    if (from == "api" && to.starts_with("app")) return false;
    return to == from || (layer_of(to) && layer_of(to) < layer_of(from));
  }
  for (const auto& [library, homes] : kHomes) {
    if (!header.starts_with(library)) continue;
    return std::any_of(homes.begin(), homes.end(),
                       [&](std::string_view home) { return file.starts_with(home); });
  }
  return from != "kernels";
}

TEST(Layout, DependenciesRunOneWay) {
  const fs::path root = source_path("");
  int includes = 0;
  for (const char* top :
       {"kernels", "support", "scenes", "backends", "instruments", "app", "api"}) {
    for (const fs::path& path : fs::recursive_directory_iterator(root / top)) {
      if (!is_regular_file(path)) continue;
      const std::string file = path.lexically_relative(root);
      std::ifstream text(path);
      for (std::string line; std::getline(text, line);) {
        constexpr std::string_view kDirective = "#include ";
        if (!line.starts_with(kDirective)) continue;
        ++includes;
        EXPECT_TRUE(may_include(file, line[kDirective.size()], line.substr(kDirective.size() + 1)))
            << file << ": " << line;
      }
    }
  }
  EXPECT_GT(includes, 500);
}

TEST(Layout, AnIncludeThatRunsTheWrongWayIsCaught) {
  EXPECT_FALSE(may_include("scenes/load/a.h", '"', "backends/kernel.h"));
  EXPECT_FALSE(may_include("scenes/particles/a.h", '"', "scenes/formats/format.h"));
  EXPECT_FALSE(may_include("backends/aot/a.h", '"', "backends/nvrtc/nvrtc_backend.h"));
  EXPECT_FALSE(may_include("api/a.h", '"', "app/render/schedule.h"));
  EXPECT_FALSE(may_include("scenes/unlisted/a.h", '<', "vector"));
  EXPECT_FALSE(may_include("kernels/a.h", '<', "cmath"));
}

}  // namespace
}  // namespace spherelab::test
