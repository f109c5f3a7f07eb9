#include "app/cli/shared_flags.h"
#include "app/inspect/cuda_releases.h"
#include "app/inspect/inspection.h"
#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// What the flags leave open is this machine's, if it has a GPU.
Platform platform_from(const Arguments& arguments) {
  const auto arch = arguments.value("arch");
  const auto driver = arguments.value("driver");
  const auto device = arguments.value("device");
  if (arch && device) throw InputError("--arch and --device both name the GPU; give one");
  const std::optional gpu = arch ? std::optional(parse_architecture(*arch).number) : std::nullopt;
  const std::optional cuda = driver ? std::optional(parse_driver(*driver)) : std::nullopt;
  if (gpu && cuda) return {gpu, "", cuda};

  Platform local;
  try {
    local =
        local_platform(static_cast<int>(parse_whole("--device", device.value_or("0"), 0, 1023)));
  } catch (const Unavailable&) {
    if (device) throw;
  }
  if (gpu) return {gpu, "", local.cuda, local.jit_obstacle};
  return cuda ? Platform{local.gpu, local.gpu_name, cuda} : local;
}

ExitCode run_inspect(const Arguments& arguments, const Console& /*console*/) {
  if (arguments.operands().empty())
    throw InputError("name a program, library, object, fatbin, cubin or PTX file to inspect");
  const std::string& file = arguments.operands().front();
  Inspection inspection{file, {}, platform_from(arguments), {}};
  inspection.code = find_device_code(file);
  inspection.verdict = check_loading(inspection.code, inspection.platform);
  print(arguments.is_on("json") ? inspection_json(inspection) : inspection_text(inspection));
  return ExitCode::kDone;
}

}  // namespace

Subcommand inspect_command() {
  return {
      "inspect",
      "FILE",
      1,
      "List the device code in a program or library, and say whether it loads",
      {{"Flags",
        {{"arch", "sm_NN", "On which GPU (default this machine's)"},
         {"driver", "VERSION", "With which driver: 12.4 or 550.54 (default this machine's)"},
         {"device", "N", "Which of this machine's GPUs, in CUDA's order (default 0)"},
         json_flag()}}},
      {{"inspect ./my-program", "Its kernels, and whether they load here"},
       {"inspect libmine.so --arch sm_86 --driver 535", "Whether they load on another machine"}},
      run_inspect};
}

}  // namespace spherelab
