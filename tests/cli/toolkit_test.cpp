#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "backends/compile/nvrtc.h"
#include "support/build_config.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"
#include "tests/support/user_kernels.h"

// What `doctor` says of real, broken installations.

namespace spherelab::test {
namespace {

namespace fs = std::filesystem;

class BrokenToolkit : public testing::Test {
 protected:
  void SetUp() override { create_directory(toolkit.folder() / "lib64"); }

  void install(const fs::path& file, const std::string& name) const {
    create_symlink(file, toolkit.folder() / "lib64" / name);
  }
  void install_nvrtc() const {
    install(Nvrtc::instance().path(), fmt::format("libnvrtc.so.{}", build::kCudaMajor));
  }
  void install_builtins() const {
    const auto [major, minor] = Nvrtc::instance().version();
    const std::string name = fmt::format("libnvrtc-builtins.so.{}.{}", major, minor);
    install(Nvrtc::instance().path().parent_path() / name, name);
  }

  /// The detail, or the reason and the remedy.
  std::string finding(const std::string& name, std::vector<std::string> environment = {}) const {
    environment.insert(environment.end(),
                       {"SPHERELAB_TOOLKIT=" + toolkit.folder().string(), "CUDA_VISIBLE_DEVICES="});
    const nlohmann::json report =
        nlohmann::json::parse(run(toolkit, "doctor --json", environment).out);
    for (const auto& part : report["machine"]) {
      if (part["name"] == name)
        return part.value("detail", "") + part.value("reason", "") + part.value("remedy", "");
    }
    return "nothing";
  }

  Scratch toolkit;
};

TEST_F(BrokenToolkit, EachMissingPartIsNamed) {
  EXPECT_TRUE(contains(finding("NVRTC"), "NVRTC is missing"));
  EXPECT_TRUE(contains(finding("nvcc"), "nvcc is not installed"));
  install_nvrtc();
  EXPECT_TRUE(contains(finding("NVRTC"), "NVRTC's builtins are missing"));
  install_builtins();
  EXPECT_TRUE(contains(finding("NVRTC"), Nvrtc::instance().name() + "  /"));
  EXPECT_TRUE(contains(finding("nvJitLink"), "nvJitLink is missing"));
}

TEST_F(BrokenToolkit, AnOldLinkerIsNotUsed) {
  install_nvrtc();
  install_builtins();
  install(beside_tests("old_linker.so"), fmt::format("libnvJitLink.so.{}", build::kCudaMajor));
  EXPECT_TRUE(contains(finding("nvJitLink"), "is nvJitLink 11.8, which does not match"));
}

TEST_F(BrokenToolkit, TheStubIsNotTakenForADriver) {
  const fs::path stub = fs::path(build::kCudaLibraryFolder) / "stubs/libcuda.so";
  if (!exists(stub)) GTEST_SKIP() << "this toolkit has no stub";
  install(stub, "libcuda.so.1");
  const char* const old_path = std::getenv("LD_LIBRARY_PATH");
  const std::string path = fmt::format("LD_LIBRARY_PATH={}:{}", toolkit.path("lib64"),
                                       old_path != nullptr ? old_path : "");
  EXPECT_TRUE(contains(finding("driver", {path}), "is the toolkit's stub"));
}

TEST_F(BrokenToolkit, NvccUsesTheHostCompilerOfCudahostcxx) {
  toolkit.write("k.cu", kernel_with(""));
  const std::string compiler =
      toolkit.write("g++", "#!/bin/sh\necho '#error -- unsupported GNU version!' >&2\nexit 1\n");
  fs::permissions(compiler, fs::perms::owner_all);
  const std::string command = "kernel --backend=aot --kernel k.cu";
  EXPECT_EQ(run(toolkit, command).code, 0);  // The cache must not answer for another compiler.
  const Finished refused = run(toolkit, command, {"CUDAHOSTCXX=" + compiler});
  EXPECT_EQ(refused.code, 4);
  EXPECT_TRUE(contains(refused.err, "Set CUDAHOSTCXX to a compiler that this nvcc accepts"));
}

TEST_F(BrokenToolkit, AKernelThatNeedsNvccSaysSo) {
  toolkit.write("k.cu", "");
  const Finished finished = run(toolkit, "kernel --backend=aot --kernel k.cu",
                                {"SPHERELAB_TOOLKIT=" + toolkit.folder().string()});
  EXPECT_EQ(finished.code, 3);
  EXPECT_TRUE(contains(finished.err, "use --backend=nvrtc"));
}

}  // namespace
}  // namespace spherelab::test
