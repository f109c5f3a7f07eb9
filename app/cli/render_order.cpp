#include "app/cli/render_order.h"

#include "app/cli/shared_flags.h"
#include "app/render/rank.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {

Order::Order(const Arguments& arguments)
    : machine(machine_from(arguments)), backend(arguments.value("backend").value_or("auto")) {
  if (const auto text = arguments.value("frames")) {
    if (arguments.value("frame")) throw InputError("give --frame or --frames, not both");
    frames = blame("--frames", [&] { return parse_frames(*text); });
  }
  if (const auto text = arguments.value("turntable"))
    turn = parse_whole("--turntable", *text, 1, limits::kFrames);
  if (const auto text = arguments.value("shard"))
    shard = blame("--shard", [&] { return parse_shard(*text); });
  if (arguments.is_on("distribute")) {
    const Rank rank = rank_from_environment();
    shard = shard.divided(rank.shard);
    machine.gpu.wraps_around = !arguments.value("device");
    if (machine.gpu.wraps_around) machine.gpu.ordinal = static_cast<int>(rank.on_node);
  }
  const auto given = arguments.value("output");
  output =
      given ? OutputName(*given) : OutputName::after(scene_names_from(arguments), is_sequence());
  check_image_output(output.of(0), arguments);
  if (output.text() == "-" && (shard.count > 1 || arguments.is_on("resume"))) {
    throw InputError("--shard, --distribute and --resume need files, not -o -");
  }
}

}  // namespace spherelab
