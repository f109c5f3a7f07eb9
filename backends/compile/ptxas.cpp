#include "backends/compile/ptxas.h"

#include <fmt/core.h>

#include "backends/code/skim_ptx.h"
#include "backends/compile/toolkit.h"
#include "support/errors.h"
#include "support/files/input_file.h"
#include "support/files/output_file.h"
#include "support/files/temporary_folder.h"
#include "support/process/child.h"

namespace spherelab {
namespace {

std::filesystem::path find_ptxas(const std::string& toolkit) {
  if (!toolkit.empty()) return ToolkitFolder(toolkit).program("ptxas");
  if (const auto path = find_toolkit_program("ptxas")) return *path;
  throw Unavailable({"ptxas is not installed",
                     "It is part of the CUDA Toolkit; put it on PATH or set CUDA_HOME. spherelab "
                     "inspect reads PTX without it."});
}

}  // namespace

GpuCode assemble(const std::string& ptx, const std::string& name, const Target& target,
                 const KernelOptions& options) {
  const TemporaryFolder work;
  const std::string input = work / "kernel.ptx";
  write_file(input, ptx);
  std::vector<std::string> words{
      find_ptxas(options.toolkit),       input, "-o", work / "out", "--verbose",
      "--gpu-name=sm_" + target.number()};
  if (const auto limit = register_limit(options))
    words.push_back(fmt::format("--maxrregcount={}", *limit));
  if (!skim_ptx(ptx).unresolved.empty()) words.emplace_back("--compile-only");

  const ChildResult result = run_child(words, {});
  std::string log = result.out + result.err;
  for (auto at = log.find(input); at != log.npos; at = log.find(input, at + name.size()))
    log.replace(at, input.size(), name);
  if (result.code != 0)
    throw BuildError(fmt::format("{} did not assemble (ptxas):\n{}", name, warnings_in(log)));
  return {read_whole_file(work / "out"), log, ptx};
}

}  // namespace spherelab
