#include "app/cli/render_order.h"

#include "app/cli/shared_flags.h"
#include "app/render/rank.h"
#include "support/failure.h"
#include "support/files/output_file.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

constexpr const char* kUsualFps = "30";

void check_for_video(const Settings& settings, const std::string& name) {
  if (settings.render.background.kind == BackgroundKind::kTransparent) {
    throw InputError(
        "{} cannot be transparent; give a --background, or write pictures with -o "
        "NAME%04d.png",
        name);
  }
  if (settings.finish.layers.any())
    throw InputError("{} cannot hold layers; write -o NAME%04d.exr, or give --layers=none", name);
}

void note_idle_keys(const std::vector<CameraKey>& keys, const Schedule& schedule,
                    const Console& console) {
  if (keys.empty()) return;
  if (keys.size() == 1) return console.note("one camera key stands still; a second moves it");
  const MovieTime time = schedule.job(0).time;
  if (schedule.size() == 1) {
    return console.note(fmt::format(
        "this is the camera of frame {}; -o NAME.mp4 or --pictures N makes the movie", time.now));
  }
  const auto is_late = [&](const CameraKey& key) { return key.frame > time.last; };
  if (const auto late = std::ranges::find_if(keys, is_late); late != keys.end()) {
    console.note(fmt::format("the movie ends at frame {}, before the camera key of frame {}",
                             time.last, *late->frame));
  }
}

}  // namespace

Order::Order(const Arguments& arguments)
    : names_a_frame(arguments.value("frame")),
      machine(machine_from(arguments)),
      backend(arguments.value("backend").value_or("auto")) {
  if (const auto text = arguments.value("frames")) {
    if (names_a_frame) throw InputError("give --frame or --frames, not both");
    frames = blame("--frames", [&] { return parse_frames(*text); });
  }
  if (const auto text = arguments.value("turntable"))
    pacing.turn = parse_whole("--turntable", *text, 1, limits::kFrames);
  if (const auto text = arguments.value("pictures"))
    pacing.pictures = parse_whole("--pictures", *text, 1, limits::kFrames);
  if (const auto text = arguments.value("shard"))
    shard = blame("--shard", [&] { return parse_shard(*text); });
  if (arguments.is_on("distribute")) {
    const Rank rank = rank_from_environment();
    shard = shard.divided(rank.shard);
    machine.gpu.wraps_around = !arguments.value("device");
    if (machine.gpu.wraps_around) machine.gpu.ordinal = static_cast<int>(rank.on_node);
  }
  choose_output(arguments);
}

void Order::choose_output(const Arguments& arguments) {
  const auto given = arguments.value("output");
  const bool is_in_parts = shard.count > 1 || arguments.is_on("resume");
  const auto fps = arguments.value("fps");
  if (given && is_video(*given)) {
    if (is_in_parts) {
      throw InputError(
          "--shard, --distribute and --resume need a file for each picture, and {} is one for all; "
          "write -o NAME%04d.png, and join those with ffmpeg afterwards",
          *given);
    }
    output = OutputName::exactly(*given);
    require_writable(*given);
    video.emplace(
        *given, checked_range("--fps", parse_number("--fps", fps.value_or(kUsualFps)), 0.01, 1000));
    return;
  }
  output =
      given ? OutputName(*given) : OutputName::after(scene_names_from(arguments), is_sequence());
  if (const auto failure = attempt([&] { format = format_of(output.of(0)); }))
    throw InputError("{}; a movie ends in {}", failure->message, video_extensions());
  if (fps) throw InputError("--fps is only for a movie, such as -o run.mp4");
  check_image_output(output.of(0), arguments);
  if (output.text() == "-" && is_in_parts)
    throw InputError("--shard, --distribute and --resume need files, not -o -");
}

/// Camera keys over one frame make a movie by themselves.
Pacing Order::pacing_for(Sequence& sequence, bool is_one_frame) const {
  const std::vector<CameraKey>& keys = sequence.declared_settings().camera.keys;
  if (keys.size() < 2 || !is_sequence() || pacing.turn || pacing.pictures) return pacing;
  const bool is_still = sequence.count() == 1;
  if (!is_still && !(is_one_frame && video)) return pacing;
  if (is_still && frames && (frames->first.value_or(0) != 0 || frames->end || frames->step > 1)) {
    throw InputError("{} has one frame; --pictures N says how many pictures its camera keys take",
                     sequence.name());
  }
  return {std::nullopt, pictures_along(keys)};
}

Schedule Order::schedule_for(Sequence& sequence, const Console& console) const {
  const Settings& declared = sequence.declared_settings();
  if (video) check_for_video(declared, output.of(0));
  const std::int64_t only = declared.data.frame;
  const bool is_chosen = names_a_frame || only != 0;
  const bool is_one_frame = !frames && (is_chosen || pacing.turn || !is_sequence());
  if (is_one_frame && !names_a_frame &&
      (video ? sequence.seek(1) : !is_sequence() && sequence.is_series())) {
    console.note(fmt::format("this is frame {} of a series; --frames all renders every one", only));
  }
  const Schedule schedule(sequence,
                          is_one_frame ? FrameSlice{only, only + 1} : frames.value_or(FrameSlice{}),
                          pacing_for(sequence, is_one_frame));
  const std::vector<CameraKey>& keys = declared.camera.keys;
  if ((video || pacing.pictures) && schedule.span().first == schedule.span().last && !pacing.turn &&
      keys.size() < 2) {
    throw InputError(
        "nothing would move, since there is one frame; give --turntable N, or --key twice or more");
  }
  if (schedule.size() > 1 && !video && output.text() != "-" && !output.is_numbered()) {
    throw InputError("{} pictures cannot share the name {}; put %04d in it", schedule.size(),
                     output.text());
  }
  note_idle_keys(keys, schedule, console);
  return schedule;
}

}  // namespace spherelab
