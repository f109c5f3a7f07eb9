#include "backends/compile/nvcc.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "backends/compile/embedded.h"
#include "backends/compile/toolkit.h"
#include "support/build_config.h"
#include "support/errors.h"
#include "support/files/input_file.h"
#include "support/files/output_file.h"
#include "support/files/temporary_folder.h"
#include "support/process/child.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

void replace_all(std::string& text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

std::filesystem::path required_program(const std::string& name, const char* way_out) {
  if (const auto path = find_toolkit_program(name)) return *path;
  throw Unavailable(
      {name + " is not installed",
       fmt::format("It is part of the CUDA Toolkit; put it on PATH or set CUDA_HOME{}.", way_out)});
}

/// nvcc preprocesses even device code with a host compiler, and refuses one newer than itself.
/// Empty leaves the choice to nvcc.
std::string host_compiler() {
  const char* const named = std::getenv("CUDAHOSTCXX");
  if (named != nullptr && *named != '\0') return named;
  const std::string built_with(build::kCudaHostCompiler);
  return access(built_with.c_str(), X_OK) == 0 ? built_with : "";
}

std::string with_host_advice(const std::string& log) {
  const auto has = [&](std::string_view part) { return log.find(part) != std::string::npos; };
  if (!has("unsupported GNU version") && !has("unsupported clang version") &&
      !has("host compiler properties"))
    return log;
  return log +
         "Set CUDAHOSTCXX to a compiler that this nvcc accepts, such as g++-12, or use "
         "--backend=nvrtc, which needs none.\n";
}

}  // namespace

const Nvcc& Nvcc::instance(const std::string& toolkit) {
  if (!toolkit.empty()) {
    return tool_of<Nvcc>(toolkit, [](const ToolkitFolder& folder) {
      return std::make_unique<Nvcc>(folder.program("nvcc"));
    });
  }
  static const Nvcc kInstance(
      required_program("nvcc", ", or use --backend=nvrtc, which does not need it"));
  return kInstance;
}

Nvcc::Nvcc(std::filesystem::path path) : path_(std::move(path)) {
  const std::string banner = run_child({path_, "--version"}, {}).out;
  const std::size_t version = banner.find(", V");
  name_ = "nvcc";
  if (version != std::string::npos) {
    name_ += " " + banner.substr(version + 3, banner.find('\n', version) - version - 3);
  }
}

std::vector<std::string> Nvcc::flags(const Target& target, const KernelOptions& options) {
  std::vector<std::string> flags = compiler_flags(options);
  // PTX gets its limit when it is loaded. Here it would only draw a false warning from nvcc 13.
  if (target.kind == CodeKind::kPtx)
    std::erase_if(flags,
                  [](const std::string& flag) { return flag.starts_with("--maxrregcount"); });
  flags.insert(flags.end(), {target.kind == CodeKind::kCubin ? "--cubin" : "--ptx", "--std=c++17",
                             fmt::format("--gpu-architecture=sm_{}", target.number()),
                             "--ptxas-options=--verbose,--warn-on-double-precision-use"});
  if (const std::string host = host_compiler(); !host.empty()) flags.push_back("-ccbin=" + host);
  return flags;
}

GpuCode Nvcc::compile(const Unit& unit, const std::vector<std::string>& flags) const {
  const TemporaryFolder work;
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.name.starts_with("kernels/")) continue;
    create_directories((work / file.name).parent_path());
    write_file(work / file.name, file.bytes);
  }
  write_file(work / "kernel.cu", unit.text);
  std::vector<std::string> words{path_,     work / "kernel.cu", "-o",         work / "out", "-I",
                                 work / "", "--keep",           "--keep-dir", work / ""};
  words.insert(words.end(), flags.begin(), flags.end());

  // nvcc hands its arguments to a shell, so it gets none of the user's text: only links.
  const auto link_to = [&](std::size_t i) { return work / fmt::format("include-{}", i); };
  for (std::size_t i = 0; i < unit.include_folders.size(); ++i) {
    create_directory_symlink(std::filesystem::absolute(unit.include_folders[i]), link_to(i));
    words.insert(words.end(), {"-I", link_to(i)});
  }
  const ChildResult result = run_child(words, {});
  std::string log = result.out + result.err;
  for (std::size_t i = 0; i < unit.include_folders.size(); ++i) {
    replace_all(log, link_to(i) / "", std::filesystem::path(unit.include_folders[i]) / "");
  }
  replace_all(log, work / "", "");
  if (result.code != 0)
    throw BuildError("the kernel did not compile (nvcc):\n" + with_host_advice(warnings_in(log)));
  const std::string image = read_whole_file(work / "out");
  if (!unit.is_users) return {image, log, "", name_};
  const bool is_ptx = has_word(flags, "--ptx");
  return {image, log, is_ptx ? image : read_whole_file(work / "kernel.ptx"), name_};
}

std::filesystem::path disassembler() { return required_program("nvdisasm", ""); }

std::string disassemble(const std::string& cubin) {
  const TemporaryFolder work;
  write_file(work / "kernel.cubin", cubin);
  const ChildResult result =
      run_child({disassembler(), "--print-code", "--print-line-info", work / "kernel.cubin"}, {});
  if (result.code != 0) throw BuildError("nvdisasm failed:\n" + result.err);
  return result.out;
}

}  // namespace spherelab
