#include "backends/compile/nvcc.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "backends/compile/diagnostics.h"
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

/// A folder with the built-in headers, where nvcc runs. Messages and code do not show its paths.
class Workshop {
 public:
  explicit Workshop(std::filesystem::path nvcc) : nvcc_(std::move(nvcc)) {
    for (const EmbeddedFile& file : embedded_files()) {
      if (!file.name.starts_with("kernels/")) continue;
      create_directories((folder_ / file.name).parent_path());
      write_file(folder_ / file.name, fmt::format("#line 1 \"{}\"\n{}", file.name, file.bytes));
    }
  }

  /// Gives the path of a file there, which stands for the user's `name`.
  std::string add(const std::string& name, std::string_view extension,
                  std::string_view bytes = "") {
    std::string path = folder_ / fmt::format("part{}{}", aliases_.size(), extension);
    write_file(path, bytes);
    aliases_.emplace_back(path, name);
    return path;
  }

  /// Leaves what nvcc made in `output`, and gives its log and PTX.
  GpuCode compile(const Unit& unit, std::vector<std::string> flags, const std::string& output) {
    std::filesystem::path source = add(unit.name, ".cu", unit.text);
    flags.insert(flags.end(),
                 {source, "-o", output, "--keep", "--keep-dir", folder_ / "", "-I", folder_ / ""});
    for (const std::string& folder : unit.include_folders)
      flags.insert(flags.end(), {"-I", harmless(folder)});
    GpuCode code = in_either_standard(unit, flags, [&](const auto& all) {
      return GpuCode{"", run("compile", all)};
    });
    const std::filesystem::path ptx =
        has_word(flags, "--ptx") ? std::filesystem::path(output) : source.replace_extension(".ptx");
    if (exists(ptx)) code.ptx = with_users_names(read_whole_file(ptx));
    return code;
  }

  /// Gives the log.
  std::string run(std::string_view verb, std::vector<std::string> words) const {
    words.insert(words.begin(), nvcc_);
    const ChildResult result = run_child(words, {});
    std::string log = with_users_names(result.out + result.err);
    if (result.code == 0) return log;
    throw BuildError(fmt::format("the kernel did not {} (nvcc):\n{}", verb,
                                 with_host_advice(with_advice(warnings_in(log)))));
  }

 private:
  /// nvcc hands its arguments to a shell, so a folder with an odd name is reached by a link.
  std::string harmless(const std::string& folder) {
    const auto is_plain = [](unsigned char c) {
      return std::isalnum(c) != 0 || std::strchr("/._-+", c) != nullptr;
    };
    const std::filesystem::path whole = std::filesystem::absolute(folder);
    if (std::ranges::all_of(folder, is_plain) && !folder.starts_with('-')) return folder;
    const std::filesystem::path link = folder_ / fmt::format("include{}", aliases_.size());
    create_directory_symlink(whole, link);
    aliases_.emplace_back(link / "", std::filesystem::path(folder) / "");
    return link;
  }

  std::string with_users_names(std::string text) const {
    for (const auto& [path, name] : aliases_) replace_all(text, path, name);
    replace_all(text, (folder_ / "").native(), "");
    return text;
  }

  std::filesystem::path nvcc_;
  TemporaryFolder folder_;
  std::vector<std::pair<std::string, std::string>> aliases_;
};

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
  flags.insert(flags.end(),
               {target.kind == CodeKind::kCubin ? "--cubin" : "--ptx", "--expt-relaxed-constexpr",
                "--extended-lambda", fmt::format("--gpu-architecture=sm_{}", target.number()),
                "--ptxas-options=--verbose,--warn-on-double-precision-use"});
  if (const std::string host = host_compiler(); !host.empty()) flags.push_back("-ccbin=" + host);
  return flags;
}

GpuCode Nvcc::compile(const Unit& unit, const std::vector<std::string>& flags) const {
  Workshop workshop(path_);
  const std::string output = workshop.add(unit.name, ".out");
  GpuCode code = workshop.compile(unit, flags, output);
  code.image = has_word(flags, "--ptx") ? code.ptx : read_whole_file(output);
  if (!unit.is_users) code.ptx.clear();
  return code;
}

GpuCode Nvcc::link(const std::vector<Unit>& units, const std::vector<LinkInput>& inputs,
                   std::vector<std::string> flags) const {
  Workshop workshop(path_);
  std::vector<std::string> words = flags;
  std::ranges::replace(flags, std::string("--cubin"), std::string("--device-c"));
  GpuCode code;
  for (const Unit& unit : units) {
    words.push_back(workshop.add(unit.name, ".o"));
    code.log += workshop.compile(unit, flags, words.back()).log;
  }
  constexpr std::array kExtensions{".ltoir", ".fatbin", ".o", ".ptx", ".cubin"};
  for (const LinkInput& input : inputs)
    words.push_back(workshop.add(input.name, kExtensions.at(static_cast<std::size_t>(input.form)),
                                 input.bytes));
  const std::string output = workshop.add("the linked kernel", ".cubin");
  words.insert(words.end(), {"--device-link", "-o", output});
  code.log += workshop.run("link", words);
  code.image = read_whole_file(output);
  return code;
}

std::filesystem::path disassembler() { return required_program("nvdisasm", ""); }

std::string disassemble(const std::string& cubin) {
  const TemporaryFolder work;
  write_file(work / "kernel.cubin", cubin);
  const ChildResult result = run_child(
      {disassembler(), "--print-code", "--print-line-info-inline", work / "kernel.cubin"}, {});
  if (result.code != 0) throw BuildError("nvdisasm failed:\n" + result.err);
  return result.out;
}

}  // namespace spherelab
